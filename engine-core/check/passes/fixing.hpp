#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "check/passes/checker.hpp"
#include "system/job.hpp"

// A fix is made only if it is sound: it removes its finding, and adds no other.
namespace oz::check {

struct FixResult {
  edit::Operation operation;  // for edit::apply; refused when the world has changed since
  std::size_t fixed = 0;
  std::size_t left = 0;  // findings whose fixes were not made
  std::string whyLeft;   // of the first of those
  bool triedRoutes = true;
  std::string description;  // from fixOne: of the fix that it chose
};

// For the end of a sentence about the fixes that were made: what was left undone.
std::string leftText(const FixResult& result);

// Makes the first sound fix of each finding of these rules, until there is none. Without rules it
// takes every error and warning that needs no routes.
FixResult fixRules(const World& world, std::span<const std::string_view> rules,
                   JobControl& control);
FixResult fixRules(const World& world, std::span<const std::string_view> rules);

// The first of these fixes of the finding that is sound. It outlasts edits of other lines.
FixResult fixOne(const World& world, const FindingPtr& finding,
                 std::span<const std::size_t> choices, JobControl& control);

// The fixes that have been tried, and whether they were sound.
struct TriedFixes {
  std::unordered_map<std::string, bool> isSound;

  // The places among the finding's fixes of those to show.
  std::vector<std::size_t> offered(const Finding& finding) const;
};

// In a larger world, trials follow routes only for the rules about routes, and no fix is tried
// before it is asked for. Either would take minutes.
inline constexpr std::size_t kMostItemsToTryInFull = 2000;

struct TrialScope {
  Routes routes = Routes::Skip;
  Severity mildest = Severity::Info;
  bool everyChoice = false;  // else a finding's fixes are tried until the first on offer is sound
};
TriedFixes tryFixes(const World& world, TrialScope scope, const JobControl& control);

// The findings with only the fixes that are on offer.
FindingList withOfferedFixes(FindingList findings, const TriedFixes& tried);

// Mends what the game would misread in text from a wiki, a chat or a word processor: the encoding,
// line ends, `\` continuations, keywords, minus signs and decimal commas. Other bytes stay.
std::string mendPastedText(std::string_view text);

}  // namespace oz::check
