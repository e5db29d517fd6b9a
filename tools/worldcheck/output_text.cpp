#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "output.hpp"

namespace oz::worldcheck {
namespace {

using check::Finding;
using check::Severity;

constexpr std::size_t kListedRepeats = 8;

std::string placeOf(const Outcome& outcome, const Finding& finding) {
  const int line = outcome.lineOf(finding);
  return printable(outcome.fileOf(finding)) + (line > 0 ? fmt::format(":{}", line) : "");
}

std::string repeatsOf(const Outcome& outcome, const check::Row& row, bool verbose) {
  const auto repeats = std::span{row.findings}.subspan(1);
  std::vector<std::string> places;
  bool inOneFile = true;
  for (const Finding* finding : repeats)
    inOneFile = inOneFile && finding->place.file == row.first().place.file;
  for (const Finding* finding :
       repeats.first(verbose ? repeats.size() : std::min(repeats.size(), kListedRepeats))) {
    places.push_back(inOneFile ? std::to_string(outcome.lineOf(*finding))
                               : placeOf(outcome, *finding));
  }
  if (places.size() < repeats.size()) places.emplace_back("...");
  const std::string_view where = !inOneFile ? "at" : (repeats.size() == 1 ? "on line" : "on lines");
  return fmt::format("    and {} more like it, {} {}\n", repeats.size(), where, join(places, ", "));
}

std::string rowText(const Outcome& outcome, const check::Row& row, bool verbose) {
  const Finding& finding = row.first();
  std::string text =
      fmt::format("{}: {}: {} [{}]\n", placeOf(outcome, finding), severityName(finding.severity),
                  printable(finding.message), finding.rule);
  if (finding.at && !finding.shapes.empty()) {
    text += fmt::format("    at {} {} {}\n", formatRounded(finding.at->x, 2),
                        formatRounded(finding.at->y, 2), formatRounded(finding.at->z, 2));
  }
  if (row.findings.size() > 1) text += repeatsOf(outcome, row, verbose);
  if (!finding.fixes.empty()) {
    text += fmt::format("    --fix {}: {}\n", finding.rule,
                        printable(finding.fixes.front().description));
  }
  return text;
}

std::string githubData(std::string_view text) {
  return replaceAll(printable(text), "%", "%25");
}

std::string githubProperty(std::string_view text) {
  return replaceAll(replaceAll(githubData(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string asText(const Outcome& outcome, const Options& options) {
  std::string text = fmt::format("=== worldcheck: {} ===\n  parsed {} primitives\n",
                                 printable(outcome.path), outcome.primitives);
  if (options.classic) {
    for (const check::FindingPtr& finding : outcome.findings)
      text += rowText(outcome, {{finding.get()}}, false);
  } else {
    for (const check::Row& row : check::foldFindings(outcome.findings)) {
      if (options.verbose || row.first().severity != Severity::Info)
        text += rowText(outcome, row, options.verbose);
    }
  }
  const check::Counts counts = outcome.counts();
  const std::string totals =
      fmt::format("{} error(s), {} warning(s)", counts.errors, counts.warnings);
  // The game's validator ends so on a world that does not load.
  if (outcome.primitives == 0) return text + totals + "\n";
  text += fmt::format("  headroom traps: {} ({} with under {}u of room to jump)\n",
                      outcome.headroomTraps, options.classic ? "samples" : "places",
                      formatRounded(outcome.clearance, 2));
  if (outcome.ruling) text += fmt::format("  {}\n", printable(outcome.ruling->text()));
  for (const std::string& remark : outcome.remarks) text += fmt::format("  {}\n", remark);
  if (counts.infos > 0 && !options.verbose)
    text += fmt::format("  {} not shown; add --verbose\n", counted(counts.infos, "info"));
  return text + fmt::format("=== {} ===\n", totals);
}

std::string asText(const check::Campaign& campaign, const Outcome& own, const Options& options) {
  std::string text = fmt::format("=== worldcheck: the campaign of {} ===\n", printable(own.path));
  for (const check::Row& row : check::foldFindings(own.findings))
    text += rowText(own, row, options.verbose);
  std::vector<const check::CampaignWorld*> inOrder;
  for (const check::CampaignWorld& world : campaign.worlds) inOrder.push_back(&world);
  std::ranges::sort(inOrder, {}, [](const check::CampaignWorld* world) {
    return std::tuple{!world->isLedTo, world->column, world->row};
  });
  for (const check::CampaignWorld* world : inOrder) {
    const nav::Ruling ruling = world->ruling();
    text += fmt::format("  {}: {}\n", printable(world->name),
                        ruling.isEnd ? "an end" : nav::verdictName(ruling.verdict));
  }
  return text + fmt::format("=== {} ===\n", printable(campaign.ruling.text()));
}

std::string asGithubCommands(const Outcome& outcome, const Options& options) {
  std::string text;
  for (const check::FindingPtr& finding : outcome.findings) {
    const bool isInfo = finding->severity == Severity::Info;
    if (isInfo && !options.verbose) continue;
    const int line = outcome.lineOf(*finding);
    text += fmt::format(
        "::{} file={},{}title={}::{}\n", isInfo ? "notice" : severityName(finding->severity),
        githubProperty(outcome.fileOf(*finding)), line > 0 ? fmt::format("line={},", line) : "",
        finding->rule, githubData(finding->message));
  }
  return text;
}

}  // namespace oz::worldcheck
