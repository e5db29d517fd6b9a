#pragma once

#include <string>
#include <vector>

#include "check/passes/fixing.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz::test {

// A floor and a spawn: two lines.
inline const std::string kYard = std::string{kFloor} + "playerstart 15 15 0 0\n";

// Without the rules that need routes, which have tests of their own.
inline std::vector<check::FindingPtr> findingsOf(const World& world, std::string_view rule = {}) {
  std::vector<check::FindingPtr> findings = check::checkWorld(world, check::Routes::Skip)->findings;
  std::erase_if(findings, [&](const check::FindingPtr& finding) {
    return !rule.empty() && finding->rule != rule;
  });
  return findings;
}

// Each error and warning as "line rule", with commas between.
inline std::string complaintsOf(const World& world) {
  std::string list;
  for (const check::FindingPtr& finding : findingsOf(world)) {
    if (finding->severity == check::Severity::Info) continue;
    list +=
        (list.empty() ? "" : ", ") + std::to_string(world.lineNumber(finding->place.item)) + " ";
    list += finding->rule;
  }
  return list;
}

inline std::string complaintsOf(std::string_view text) {
  return complaintsOf(worldOf(text));
}

inline edit::Change changeOf(const World& world, const edit::Operation& operation) {
  const Result<edit::Change> change = edit::apply(world, operation);
  INFO((change ? "" : change.error().message));
  REQUIRE(change.has_value());
  return *change;
}

// Without a trial.
inline edit::Change changeOf(const World& world, const check::Fix& fix) {
  return changeOf(world, [&](edit::Change& draft, const World& now) {
    return edit::repair(draft, now, fix.repair);
  });
}

inline std::string textAfter(const World& world, const check::Fix& fix) {
  return changeOf(world, fix).document.text();
}

inline std::string withAllFixed(const World& world, std::string_view rule) {
  return changeOf(world, check::fixRules(world, std::array{rule}).operation).document.text();
}

}  // namespace oz::test
