#pragma once

#include <string>
#include <vector>

#include "check/passes/checker.hpp"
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

inline std::string textAfter(const World& world, const check::Fix& fix) {
  Document document = world.document();
  REQUIRE(applyPatch(document, fix.patch).has_value());
  return document.text();
}

}  // namespace oz::test
