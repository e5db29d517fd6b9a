#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "assets/scripts.hpp"
#include "check/finding.hpp"
#include "format/numbers.hpp"
#include "world/world.hpp"

namespace oz::check {

// Writes the findings about one line. A finding's cause is its message, unless the rule sets one.
class LineFindings {
 public:
  // Without a line, they are about the world as a whole.
  LineFindings(const World& world, ItemId id, std::vector<Finding>& findings);

  const World& world() const { return world_; }
  const Assets& assets() const { return world_.assets(); }
  const Profile& profile() const { return world_.profile(); }
  const LinePtr& line() const { return line_; }
  const std::string& text() const { return line_->text; }
  // These two are for a line that holds a statement.
  const Item& item() const { return *item_; }
  const Statement& statement() const { return *line_->statement; }

  // The reference holds until the next finding.
  Finding& add(std::string_view rule, Severity severity, std::string message);
  Finding& error(std::string_view rule, std::string message);
  Finding& warn(std::string_view rule, std::string message);
  Finding& info(std::string_view rule, std::string message);

  // These give the latest finding a fix, which counts as measured from its line and its `other`.
  // One that would change nothing is left out. One that changes a single word shows which word a
  // finding with no columns is about.
  void fix(std::string description, std::string newText);
  void fix(std::string description, const Result<std::string>& newText);
  void fix(std::string description, const Patch& patch);
  void offer(Fix fix, std::span<const ItemId> alsoMeasuredFrom = {});

  // The latest finding is about this token alone.
  void pointAt(const Token& token) { findings_.back().place.columns = {token.begin, token.end}; }
  // The same, about the last word or value that is this text.
  void pointAt(std::string_view value);

  std::size_t count() const { return findings_.size() - first_; }
  // A cause is known already, so its effects need no findings of their own.
  bool hasWarned() const;

 private:
  const World& world_;
  LinePtr line_;
  const Item* item_;
  std::vector<Finding>& findings_;
  std::size_t first_;
};

// The fix is refused once one of these has changed.
void addMeasuredFrom(Fix& fix, const World& world, std::span<const ItemId> ids);

inline Severity warningIf(bool serious) {
  return serious ? Severity::Warning : Severity::Info;
}

// A measurement, for a message.
std::string measure(double length);

// The world's own text, cut to a length that suits a message.
std::string excerpt(std::string_view text);

// The name that the word is a slip for: equal but for letter case, or a letter or two off.
std::optional<std::string_view> nearestName(std::string_view word,
                                            std::span<const std::string_view> names);

}  // namespace oz::check
