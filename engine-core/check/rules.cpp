#include "check/rules.hpp"

#include <fmt/core.h>

#include "check/notes.hpp"
#include "check/rule_rows.hpp"

namespace oz::check {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kOtherNames{{
    {"tiling", "moire"},
    {"tiling", "uv-busy"},
    {"extra-start", "spawn-multiple"},
    {"unnamed-zone", "zone-unnamed"},
    {"texture-missing", "asset-missing"},
}};

std::vector<RuleFamily> allFamilies() {
  std::vector<RuleFamily> families = spaceRuleFamilies();
  families.insert(families.begin() + 1, {"Routes", routeRuleTable()});
  for (const auto& more : {formatRuleFamilies(), fileRuleFamilies()}) {
    families.insert(families.end(), more.begin(), more.end());
  }
  return families;
}

}  // namespace

std::span<const RuleFamily> ruleFamilies() {
  static const std::vector<RuleFamily> families = allFamilies();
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
