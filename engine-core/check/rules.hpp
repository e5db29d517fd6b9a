#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "check/finding.hpp"

namespace oz::check {

// A row of the rule table. A test keeps docs/checks.md equal to it.
struct Rule {
  std::string_view id;
  Severity severity = Severity::Warning;  // the highest that its findings have
  std::string_view title;
  std::string_view explanation;  // what the game does, then what to write
};

inline constexpr Severity kError = Severity::Error;
inline constexpr Severity kWarning = Severity::Warning;
inline constexpr Severity kInfo = Severity::Info;

// Each file of rules begins with its rows. ruleFamilies() puts them in order.
using Rules = std::initializer_list<Rule>;
extern const Rules kStepRules, kHeadroomRules, kLadderRules;
extern const Rules kAccessRules, kProgressRules, kEdgeRules, kSlotRules, kOutdoorRules,
    kViewCostRules;
extern const Rules kCollisionRules;
extern const Rules kSpawnRules, kPlacementRules, kPatrolRules;
extern const Rules kZoneRules;
extern const Rules kTilingRules, kFightRules, kLookRules;
extern const Rules kWholeWorldRules, kTextRules, kAllowRules, kTokenRules, kStrayTokenRules;
extern const Rules kValueRules, kNumberRules;
extern const Rules kSurfaceRules;
extern const Rules kEntityRules;
extern const Rules kAssetRules, kModelRules, kReferenceRules;
extern const Rules kScriptRules, kScriptLineRules, kScriptBranchRules, kScriptFlowRules;
extern const Rules kScriptEventRules, kScriptTargetRules, kGameplayRules, kNpcFileRules;
extern const Rules kCheckerRules, kCampaignRules;
extern const Rules kModelAuditRules, kPerfAuditRules, kRefsAuditRules;

struct RuleFamily {
  std::string_view name;
  std::vector<Rule> rules;
};

std::span<const RuleFamily> ruleFamilies();

const Rule* findRule(std::string_view id);

// The rules that report a cause which goes by another name elsewhere: `tiling` is moire and
// uv-busy. For a rule's own id, that rule; for an unknown name, none.
std::vector<const Rule*> rulesNamed(std::string_view name);

// The id that the name is a slip for.
std::optional<std::string_view> nearestRule(std::string_view name);

// The tables of docs/checks.md.
std::string rulesAsMarkdown();

// Whether it says that the game cannot read a word, or find what that names. The checks then cannot
// either, so mending it may bring faults to light that were there all along.
bool isMisreading(std::string_view rule);

// Whether it says that a player cannot finish, or can get stuck.
bool isBlocker(std::string_view rule);

// Whether its findings come only from a pass that follows routes.
bool needsRoutes(std::string_view rule);

}  // namespace oz::check
