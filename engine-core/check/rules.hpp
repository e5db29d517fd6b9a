#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "check/finding.hpp"

namespace oz::check {

// A row of the rule table. A test keeps docs/checks.md equal to it.
struct Rule {
  std::string_view id;
  Severity severity = Severity::Warning;  // the highest that its findings have
  std::string_view title;
  std::string_view explanation;  // what the game does, then what to write
};

struct RuleFamily {
  std::string_view name;
  std::span<const Rule> rules;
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

// The rules that need routes.
std::span<const Rule> routeRuleTable();

}  // namespace oz::check
