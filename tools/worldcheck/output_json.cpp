#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"
#include "format/numbers.hpp"
#include "output.hpp"

namespace oz::worldcheck {
namespace {

using check::Finding;
using Json = nlohmann::ordered_json;

std::string dumped(const Json& json) {
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

// As the validator prints it: a tie goes to the even digit.
double asPrinted(float value, int decimals) {
  return exactNumber(fmt::format("{:.{}f}", value, decimals)).value_or(0) + 0.0;
}

Json findingJson(const Outcome& outcome, const Finding& finding) {
  Json json{{"check", finding.rule}, {"severity", severityName(finding.severity)}};
  if (!finding.place.file.empty()) json["file"] = outcome.fileOf(finding);
  if (const int line = outcome.lineOf(finding); line > 0) json["line"] = line;
  if (const auto& at = finding.at)
    json["at"] = {roundedTo(at->x, 3), roundedTo(at->y, 3), roundedTo(at->z, 3)};
  json["message"] = finding.message;
  if (!finding.fixes.empty()) json["fix"] = finding.fixes.front().description;
  return json;
}

Json worldJson(const Outcome& outcome, bool classic) {
  const check::Counts counts = outcome.counts();
  Json json{{"path", outcome.path},
            {"primitives", outcome.primitives},
            {"errors", counts.errors},
            {"warnings", counts.warnings},
            {"headroom_traps", outcome.headroomTraps}};
  Json traps = Json::array();
  Json findings = Json::array();
  for (const check::FindingPtr& finding : outcome.findings) {
    if (classic && finding->rule == "headroom-trap") {
      traps.push_back({asPrinted(finding->at->x, 1), asPrinted(finding->at->y, 1),
                       asPrinted(finding->at->z, 2)});
    } else {
      findings.push_back(findingJson(outcome, *finding));
    }
  }
  if (outcome.ruling) {
    json["verdict"] = nav::verdictName(outcome.ruling->verdict);
    json["reason"] = outcome.ruling->reason;
  }
  if (classic) json["traps"] = std::move(traps);
  json["findings"] = std::move(findings);
  if (const auto& perf = outcome.perf) {
    json["perf"] = {{"brushes", perf->brushes},      {"per_face", perf->perFace},
                    {"draw_calls", perf->drawCalls}, {"lights", perf->lights},
                    {"meshes", perf->meshes},        {"particle_demand", perf->particleDemand}};
  }
  return json;
}

std::string uriOf(const std::string& path) {
  const bool absolute = pathFromText(path).is_absolute();
  std::string uri = absolute ? (path.starts_with('/') ? "file://" : "file:///") : "";
  for (const char c : pathText(pathFromText(path).lexically_normal())) {
    const bool plain = isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                       std::string_view{"/-._~"}.find(c) != std::string_view::npos ||
                       (absolute && c == ':');
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string_view sarifLevel(check::Severity severity) {
  return severity == check::Severity::Info ? "note" : severityName(severity);
}

// In a SARIF message, brackets make links and braces make placeholders.
std::string sarifText(std::string_view message) {
  std::string text;
  for (const char c : message) {
    if (c == '[' || c == ']') text += '\\';
    if (c == '{' || c == '}') text += c;
    text += c;
  }
  return text;
}

Json sarifRule(const check::Rule& rule) {
  return {
      {"id", rule.id},
      {"shortDescription", {{"text", rule.title}}},
      {"fullDescription", {{"text", rule.explanation}}},
      {"help",
       {{"text",
         fmt::format(
             "{} To accept it on one statement, put this line above that: # worldcheck: allow {}",
             rule.explanation, rule.id)}}},
      {"defaultConfiguration", {{"level", sarifLevel(rule.severity)}}}};
}

// GitHub takes no result without a region, so one about a whole file gets its first line.
Json sarifRegion(const Outcome& outcome, const Finding& finding) {
  const int line = std::max(outcome.lineOf(finding), 1);
  Json region{{"startLine", line}, {"startColumn", 1}, {"endLine", line}};
  if (finding.place.file.empty() && std::cmp_less_equal(line, outcome.document.size())) {
    const std::string_view text = outcome.document[line - 1].text;
    const Columns columns = finding.place.columns;
    region["startColumn"] = codePoints(text.substr(0, columns.begin)).size() + 1;
    region["endColumn"] =
        codePoints(columns.empty() ? text : text.substr(0, columns.end)).size() + 1;
  }
  return region;
}

}  // namespace

std::string asJson(std::span<const Outcome> outcomes, const Options& options) {
  Json worlds = Json::array();
  for (const Outcome& outcome : outcomes) worlds.push_back(worldJson(outcome, options.classic));
  Json json;
  json["worlds"] = std::move(worlds);
  return dumped(json);
}

std::string asJson(const check::Campaign& campaign, std::span<const Outcome> outcomes) {
  Json json;
  json["worlds"] = Json::array();
  for (const Outcome& outcome : outcomes.first(outcomes.size() - 1))
    json["worlds"].push_back(worldJson(outcome, false));
  Json& whole = json["campaign"] = worldJson(outcomes.back(), false);
  whole.erase("primitives");
  whole.erase("headroom_traps");
  whole["chains"] = campaign.chains;
  whole["orphans"] = Json::array();
  for (const check::CampaignWorld& world : campaign.worlds) {
    if (!world.isLedTo) whole["orphans"].push_back(world.name);
  }
  return dumped(json);
}

std::string asSarif(std::span<const Outcome> outcomes) {
  Json rules = Json::array();
  Json results = Json::array();
  std::map<std::string_view, std::size_t> ruleIndex;
  for (const Outcome& outcome : outcomes) {
    for (const check::FindingPtr& finding : outcome.findings) {
      const auto [entry, isNew] = ruleIndex.try_emplace(finding->rule, rules.size());
      if (isNew) rules.push_back(sarifRule(*check::findRule(finding->rule)));
      Json location;
      location["physicalLocation"]["artifactLocation"]["uri"] = uriOf(outcome.fileOf(*finding));
      location["physicalLocation"]["region"] = sarifRegion(outcome, *finding);
      results.push_back({{"ruleId", finding->rule},
                         {"ruleIndex", entry->second},
                         {"level", sarifLevel(finding->severity)},
                         {"message", {{"text", sarifText(finding->message)}}},
                         {"locations", Json::array({location})}});
    }
  }
  Json sarif{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  Json& run = sarif["runs"][0];
  run["tool"]["driver"] = {
      {"name", "worldcheck"}, {"version", OZ_VERSION}, {"rules", std::move(rules)}};
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  return dumped(sarif);
}

}  // namespace oz::worldcheck
