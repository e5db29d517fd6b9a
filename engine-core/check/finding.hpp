#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/math.hpp"
#include "edit/operations/repairs.hpp"

namespace oz::check {

enum class Severity : std::uint8_t { Error, Warning, Info };

std::string_view severityName(Severity severity);  // "error", "warning", "info"

// What a rule proposes. It is made only once a trial has shown it to be sound: see fixing.hpp.
struct Fix {
  std::string description;  // imperative: "Lower the top to 0.9"
  edit::Repair repair;
  bool isFallback = false;  // offered only when all before it would do harm
};

// One thing to fix. It holds ids and no line numbers of the world, also in its texts, so it stays
// true when lines are inserted above it.
struct Finding {
  std::string_view rule;  // an id of the rule table, as a string literal
  Severity severity = Severity::Warning;
  Place place;          // another file is named by its absolute path
  std::string message;  // may hold the world's own bytes: show it through printable()
  std::string label;    // for the viewport: "rise 1.05"
  std::optional<Vec3> at;
  // What to draw. A box that is flat on one axis is a rectangle, and on two an edge.
  std::vector<Aabb> shapes;
  std::string cause;            // findings of one rule, severity and cause fold into one row
  std::vector<Fix> fixes;       // the best first
  ItemId other = ItemId::None;  // a second item concerned: the floor of a step or a trap
};
using FindingPtr = std::shared_ptr<const Finding>;

// Repeats of one cause, in their given order.
struct Row {
  std::vector<const Finding*> findings;  // never empty

  const Finding& first() const { return *findings.front(); }
};

// Errors come first, then warnings, then infos; within each, what stops the player, and then by
// first occurrence.
std::vector<Row> foldFindings(std::span<const FindingPtr> findings);

// Whether `# worldcheck: allow` above the item names the rule. For ItemId::None it may stand above
// any line.
bool isAllowed(const Document& document, ItemId item, std::string_view rule);

// Whether that comment stands above the finding's line in a script.
bool isAllowedInScript(const World& world, const Finding& finding);

// Silences the finding: adds the comment, or its rule to the comment that is there.
Patch allowPatch(const Document& document, const Finding& finding);
// The same, in the script that the finding is in if that can hold it.
edit::Repair allowRepair(const World& world, const Finding& finding);

}  // namespace oz::check
