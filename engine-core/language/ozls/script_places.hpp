#pragma once

#include "language/dialects.hpp"

namespace oz::language::ozls {

// The part of a script that a byte lies in.
struct ScriptPlace {
  enum class Block : std::uint8_t { Top, Body, Stats, Actions, Action };

  Block block = Block::Top;
  const ScriptAction* action = nullptr;
  const ScriptCommand* command = nullptr;  // the action's, on that line
};
ScriptPlace placeOf(const Text& text, Point point);

// A key of the body or of stats, for help and completion.
struct KeyHelp {
  std::string_view types;  // of scripts, with spaces between
  std::string_view key;
  std::string_view help;
  std::string_view example;  // of a value
};
std::vector<KeyHelp> keysOf(std::string_view type, ScriptPlace::Block block);

// Of the command's argument that a caret is in or before, from 1; 0 in its own word.
std::size_t wordAtCaret(const ScriptCommand& command, std::size_t offset);
// What to say of an argument whose name does not say it all.
std::string_view helpOfArgument(const ArgumentSpec& argument);

}  // namespace oz::language::ozls
