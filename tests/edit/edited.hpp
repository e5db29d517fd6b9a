#pragma once

#include <initializer_list>
#include <string>

#include "edit/change.hpp"
#include "support/worlds.hpp"

namespace oz::test {

inline edit::Change draftOf(const World& world, std::initializer_list<int> selectedLines) {
  edit::Change draft{world.document()};
  for (const int line : selectedLines) draft.selection.push_back(world.document()[line - 1].id);
  return draft;
}

// The text after the edit, or "error: " and its message.
inline std::string edited(std::string_view text, std::initializer_list<int> selectedLines,
                          const edit::Operation& change) {
  const World world = worldOf(text);
  const auto done = edit::apply(world, change, draftOf(world, selectedLines).selection);
  return done ? done->document.text() : "error: " + done.error().message;
}

}  // namespace oz::test
