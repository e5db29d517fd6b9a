#include "state/findings/triage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "assets/sources/git_files.hpp"
#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "check/passes/new_findings.hpp"
#include "state/followers.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kMissingFile = "asset-missing";

// The gravest first.
constexpr std::array<std::string_view, 16> kStopsPlayer{
    "world-empty",    "spawn-none",       "spawn-buried",  "spawn-void",
    "portal-arrival", "unreachable",      "no-way-back",   "objective-short",
    "world-leak",     "beyond-collision", "terrain-cliff", "jump-too-weak",
    "ladder-short",   "step-rise",        "tread-short",   "headroom-trap"};

constexpr std::size_t kUrgencies = kStopsPlayer.size() + 4;

std::size_t urgencyOf(const check::Finding& finding) {
  const std::size_t rest = kStopsPlayer.size();
  if (finding.severity == check::Severity::Info) return rest + 3;
  if (finding.rule == kMissingFile) return rest + 2;
  const auto place = static_cast<std::size_t>(std::ranges::find(kStopsPlayer, finding.rule) -
                                              kStopsPlayer.begin());
  return place < rest || finding.severity == check::Severity::Error ? place : rest + 1;
}

bool isWanted(const Editor& editor, const check::Finding& finding) {
  const std::string_view filter = trim(editor.problemFilter);
  const std::array bySeverity{editor.triage.showsErrors, editor.triage.showsWarnings,
                              editor.settings.showInfos || !filter.empty()};
  return bySeverity[static_cast<std::size_t>(finding.severity)] &&
         (filter.empty() || containsIgnoringCase(finding.rule, filter) ||
          containsIgnoringCase(finding.message, filter));
}

// The commit's own findings are kept for as long as it is HEAD.
Result<NewFindings> compareWithHead(NewFindings known, const check::ReportPtr& report,
                                    const JobControl& control) {
  const WorldPlace& place = report->world.assets().place();
  const Result<Path> top = place.file.empty() ? Result<Path>{Error{}} : gitTop(place.folder);
  if (!top) return Error{"This world is not in a git repository, so nothing is new since HEAD"};
  const std::string commit{
      trim(runGit(*top, {"rev-parse", "--verify", "--quiet", "HEAD"}).value_or(""))};
  if (commit != known.commit) {
    const Result<GitTree> tree = readGitCommit(*top, commit);
    if (!tree) return tree.error();
    const Result<World> old = loadWorld(place.file, place.root, tree->files);
    known = {.commit = commit,
             .ofCommit = old ? check::checkWorld(*old, control.cancelled()) : nullptr};
  }
  known.report = report;
  known.findings = report->findings;
  if (const check::ReportPtr& old = known.ofCommit)
    known.findings = check::findingsNotIn({old->world.document(), old->findings},
                                          {report->world.document(), report->findings});
  return known;
}

}  // namespace

std::vector<check::FindingPtr> shownFindings(const Editor& editor, const check::Report& report) {
  std::array<std::vector<const check::FindingPtr*>, kUrgencies> byUrgency;
  for (const check::FindingPtr& finding :
       editor.triage.onlyNew ? editor.followers->sinceHead.findings : report.findings) {
    if (isWanted(editor, *finding)) byUrgency[urgencyOf(*finding)].push_back(&finding);
  }
  std::vector<check::FindingPtr> shown;
  for (const std::vector<const check::FindingPtr*>& findings : byUrgency) {
    for (const check::FindingPtr* finding : findings) shown.push_back(*finding);
  }
  return shown;
}

std::string foldKeyOf(const check::Finding& finding) {
  return fmt::format("{} {} {}", finding.rule, static_cast<int>(finding.severity),
                     finding.rule == kMissingFile ? "" : finding.cause);
}

std::vector<check::Row> foldedRows(std::span<const check::FindingPtr> findings) {
  std::vector<check::Row> rows;
  std::map<std::string, std::size_t> places;
  for (const check::FindingPtr& finding : findings) {
    const std::size_t place =
        finding->cause.empty() ? rows.size()
                               : places.try_emplace(foldKeyOf(*finding), rows.size()).first->second;
    if (place == rows.size()) rows.emplace_back();
    rows[place].findings.push_back(finding.get());
  }
  return rows;
}

std::string summaryOf(const check::Row& row) {
  if (row.findings.size() == 1) return {};
  std::set<std::string_view> causes;
  for (const check::Finding* finding : row.findings) causes.insert(finding->cause);
  if (causes.size() == 1) return {};
  return fmt::format("{} files are not at hand. Is the game's art in this game root?",
                     causes.size());
}

Result<void> followNewFindings(Editor& editor, bool wait) {
  Followers& followers = *editor.followers;
  if (!editor.triage.onlyNew) {
    followers.comparing.cancel();
    followers.sinceHead.report = nullptr;
    followers.sinceHead.findings.clear();
    return {};
  }
  const check::ReportPtr report = wait ? currentReport(editor) : latestReport(editor);
  if (report && report->stage == check::Stage::Global && report != followers.sinceHead.report &&
      !followers.comparing.isBusy()) {
    followers.comparing.add(
        [known = followers.sinceHead, report](JobControl& control) {
          return compareWithHead(known, report, control);
        },
        editor.host.wake);
  }
  auto done = wait ? followers.comparing.waitFor() : followers.comparing.takeIfDone();
  if (!done) return {};
  editor.triage.onlyNew = done->has_value();
  if (!*done) return done->error();
  followers.sinceHead = **std::move(done);
  return {};
}

}  // namespace oz::editor
