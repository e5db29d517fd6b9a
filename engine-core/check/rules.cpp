#include "check/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/line_findings.hpp"

namespace oz::check {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kOtherNames{{
    {"tiling", "moire"},
    {"tiling", "uv-busy"},
    {"extra-start", "spawn-multiple"},
    {"unnamed-zone", "zone-unnamed"},
    {"texture-missing", "asset-missing"},
}};

constexpr auto kMisreadings = std::to_array<std::string_view>({"utf16",
                                                               "bom",
                                                               "cr-only",
                                                               "continuation",
                                                               "unknown-keyword",
                                                               "false-comment",
                                                               "allow-ignored",
                                                               "odd-character",
                                                               "comment-number",
                                                               "comment-key",
                                                               "comment-sky",
                                                               "spaced-value",
                                                               "open-quote",
                                                               "quotes-kept",
                                                               "repeated-key",
                                                               "line-cut",
                                                               "unknown-key",
                                                               "number-skipped",
                                                               "respawn-key",
                                                               "door-keys",
                                                               "number-suffix",
                                                               "bad-value",
                                                               "flags-not-decimal",
                                                               "flags-too-big",
                                                               "too-few-numbers",
                                                               "spawn-args",
                                                               "mesh-args",
                                                               "trigger-flags",
                                                               "slot-as-path",
                                                               "unknown-type",
                                                               "zone-unnamed",
                                                               "asset-missing",
                                                               "asset-case",
                                                               "asset-absolute",
                                                               "sky-path",
                                                               "dangling-name",
                                                               "script-lost",
                                                               "script-value",
                                                               "script-key",
                                                               "script-command",
                                                               "script-arguments",
                                                               "script-branch",
                                                               "script-condition",
                                                               "script-event",
                                                               "script-name",
                                                               "script-crash",
                                                               "npc-definition"});

constexpr auto kBlockers = std::to_array<std::string_view>(
    {"spawn-none", "spawn-buried", "spawn-void", "unreachable", "exit-blocked", "lethal-way",
     "teleport-target", "portal-arrival", "arrival-trapped", "no-way-back", "softlock",
     "world-leak", "floor-slot", "objective-short", "objective-conflict", "not-proved",
     "campaign-broken"});

constexpr std::string_view kRouteFamily = "Routes";

RuleFamily familyOf(std::string_view name, std::initializer_list<Rules> files) {
  RuleFamily made{name};
  for (const Rules rows : files) made.rules.insert(made.rules.end(), rows);
  return made;
}

}  // namespace

std::span<const RuleFamily> ruleFamilies() {
  static const std::vector<RuleFamily> families{
      familyOf("Movement", {kStepRules, kHeadroomRules, kLadderRules}),
      familyOf(kRouteFamily, {kAccessRules, kProgressRules, kEdgeRules, kSlotRules, kOutdoorRules,
                              kViewCostRules}),
      familyOf("Collision", {kCollisionRules}),
      familyOf("Placement", {kSpawnRules, kPlacementRules, kPatrolRules}),
      familyOf("Zones", {kZoneRules}),
      familyOf("Looks", {kTilingRules, kFightRules, kLookRules}),
      familyOf("Text", {kWholeWorldRules, kTextRules, kAllowRules, kTokenRules, kStrayTokenRules}),
      familyOf("Numbers", {kValueRules, kNumberRules}),
      familyOf("Surface keys", {kSurfaceRules}),
      familyOf("Entities", {kEntityRules}),
      familyOf("Files and names", {kAssetRules, kModelRules, kReferenceRules}),
      familyOf("Scripts and gameplay",
               {kScriptRules, kScriptLineRules, kScriptBranchRules, kScriptFlowRules,
                kScriptEventRules, kScriptTargetRules, kGameplayRules, kNpcFileRules}),
      familyOf("The checks themselves", {kCheckerRules}),
      familyOf("The campaign", {kCampaignRules}),
      familyOf("Opt-in audits", {kModelAuditRules, kPerfAuditRules, kRefsAuditRules}),
  };
  return families;
}

const Rule* findRule(std::string_view id) {
  for (const RuleFamily& family : ruleFamilies()) {
    for (const Rule& rule : family.rules) {
      if (rule.id == id) return &rule;
    }
  }
  return nullptr;
}

bool isMisreading(std::string_view rule) {
  return isAmong(kMisreadings, rule);
}

bool isBlocker(std::string_view rule) {
  return isAmong(kBlockers, rule);
}

bool needsRoutes(std::string_view rule) {
  const auto routes = std::ranges::find(ruleFamilies(), kRouteFamily, &RuleFamily::name);
  return std::ranges::find(routes->rules, rule, &Rule::id) != routes->rules.end();
}

std::vector<const Rule*> rulesNamed(std::string_view name) {
  if (const Rule* rule = findRule(name)) return {rule};
  std::vector<const Rule*> rules;
  for (const auto& [other, id] : kOtherNames) {
    if (other == name) rules.push_back(findRule(id));
  }
  return rules;
}

std::optional<std::string_view> nearestRule(std::string_view name) {
  std::vector<std::string_view> ids;
  for (const RuleFamily& family : ruleFamilies()) {
    for (const Rule& rule : family.rules) ids.push_back(rule.id);
  }
  return nearestName(name, ids);
}

std::string rulesAsMarkdown() {
  std::string text;
  for (const RuleFamily& family : ruleFamilies()) {
    text +=
        fmt::format("{}### {}\n\n| Id | At most | Finding | Cause and cure |\n|---|---|---|---|\n",
                    text.empty() ? "" : "\n", family.name);
    for (const Rule& rule : family.rules) {
      text += fmt::format("| `{}` | {} | {} | {} |\n", rule.id, severityName(rule.severity),
                          rule.title, rule.explanation);
    }
  }
  return text;
}

}  // namespace oz::check
