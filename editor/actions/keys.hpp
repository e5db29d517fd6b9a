#pragma once

#include <optional>
#include <string>
#include <vector>

#include "actions/action.hpp"

// Key bindings. Commands go by the letter on the key; movement, elsewhere, by its position.
namespace oz::editor {

// An entry of the table, with its action.
struct Command {
  const Action* action = nullptr;
  const Entry* entry = nullptr;
  std::string line;  // "view game": its name in the settings
  Words words;
};

std::span<const Command> commands();
const Command* findCommand(std::string_view line);
bool isAvailable(const Editor& editor, const Command& command);
bool isChecked(const Editor& editor, const Command& command);

struct KeyPress {
  std::string name;      // in the user's layout: "Z", "F5", "Я"
  std::string position;  // what that key is called on a US keyboard
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
};

// "Ctrl+Shift+Z". A letter that is not Latin goes by its position.
std::string chordOf(const KeyPress& press);

std::vector<std::string> chordsOf(const Settings& settings, const Command& command);
// The first of them, for a menu or a tooltip.
std::string keyText(const Settings& settings, const Command& command);
// An empty chord removes the key; none brings back the default.
void rebind(Settings& settings, const Command& command, const std::optional<std::string>& chord);
// The other commands that one of its keys would also run.
std::vector<const Command*> conflictsOf(const Settings& settings, const Command& command);

// While a field has the keyboard, only keys that mean nothing to a field count.
const Command* commandForKey(const Editor& editor, const KeyPress& press, bool inField);
// A key that no field or dialog took.
void pressKey(Editor& editor, const KeyPress& press);

// Markdown tables, for the manual.
std::string keyListing();
std::string actionListing();
// Every kit, with the meaning, default and limits of each option.
std::string kitListing();

}  // namespace oz::editor
