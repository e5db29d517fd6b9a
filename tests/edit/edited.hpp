#pragma once

#include <functional>
#include <initializer_list>
#include <string>

#include "edit/history.hpp"
#include "support/worlds.hpp"

namespace oz::test {

using EditFunction = std::function<Result<void>(edit::Change&, const World&)>;

inline edit::Change draftOf(const World& world, std::initializer_list<int> selectedLines) {
  edit::Change draft{world.document()};
  for (const int line : selectedLines) draft.selection.push_back(world.document()[line - 1].id);
  return draft;
}

// The text after the edit, or "error: " and its message.
inline std::string edited(std::string_view text, std::initializer_list<int> selectedLines,
                          const EditFunction& change) {
  const World world = worldOf(text);
  edit::Change draft = draftOf(world, selectedLines);
  const Result<void> done = change(draft, world);
  return done ? draft.document.text() : "error: " + done.error().message;
}

}  // namespace oz::test
