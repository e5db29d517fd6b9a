#include "actions/keys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/kits/kit.hpp"
#include "state/play_test.hpp"
#include "tools/pointer_input.hpp"

namespace oz::editor {
namespace {

bool isLatinLetter(std::string_view name) {
  return name.size() == 1 && name[0] >= 'A' && name[0] <= 'Z';
}

bool isAscii(std::string_view name) {
  return std::all_of(name.begin(), name.end(),
                     [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string withModifiers(const KeyPress& press, std::string_view key) {
  return fmt::format("{}{}{}{}", press.ctrl ? "Ctrl+" : "", press.alt ? "Alt+" : "",
                     press.shift ? "Shift+" : "", key);
}

// In the play-test the letters move the player, and only what makes sense there is left.
bool worksInPlay(const Action& action) {
  return action.inPlay || action.alsoInPlay || action.needs == Needs::PlayTest;
}

bool worksInEditor(const Action& action) {
  return !action.inPlay;
}

bool meansNothingToAField(const KeyPress& press) {
  constexpr std::array<std::string_view, 13> kFieldKeys{
      "A",     "C",    "V",   "X",         "Y",      "Z",     "Left",
      "Right", "Home", "End", "Backspace", "Delete", "Insert"};
  const bool isFunctionKey =
      press.name.size() > 1 && press.name[0] == 'F' && isDigit(press.name[1]);
  const std::string& key = isAscii(press.name) ? press.name : press.position;
  // AltGr types characters, and arrives as Ctrl and Alt on Windows.
  return isFunctionKey ||
         (press.ctrl && !press.alt &&
          std::find(kFieldKeys.begin(), kFieldKeys.end(), key) == kFieldKeys.end());
}

const Command* commandForChord(const Editor& editor, const std::string& chord) {
  const Command* unavailable = nullptr;
  for (const Command& command : commands()) {
    if (!(isPlaying(editor) ? worksInPlay(*command.action) : worksInEditor(*command.action)))
      continue;
    const std::vector<std::string> chords = chordsOf(editor.settings, command);
    if (std::find(chords.begin(), chords.end(), chord) == chords.end()) continue;
    if (isAvailable(editor, command)) return &command;
    if (!unavailable) unavailable = &command;
  }
  return unavailable;
}

std::string tableCell(std::string_view text) {
  return replaceAll(text, "|", "\\|");
}

}  // namespace

std::span<const Command> commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> list;
    for (const Action& action : actionTable()) {
      for (const Entry& entry : action.entries) {
        const std::string line{trim(fmt::format("{} {}", action.name, entry.values))};
        list.push_back({&action, &entry, line, *splitWords(line)});
      }
    }
    return list;
  }();
  return all;
}

const Command* findCommand(std::string_view line) {
  for (const Command& command : commands()) {
    if (command.line == line) return &command;
  }
  return nullptr;
}

bool isAvailable(const Editor& editor, const Command& command) {
  return checkAvailable(editor, *command.action).has_value();
}

bool isChecked(const Editor& editor, const Command& command) {
  if (!command.action->isChecked) return false;
  const Result<Call> call = parseCall(*command.action, command.words);
  return call && command.action->isChecked(editor, *call);
}

std::string chordOf(const KeyPress& press) {
  return withModifiers(press,
                       isAscii(press.name) && !press.name.empty() ? press.name : press.position);
}

std::vector<std::string> chordsOf(const Settings& settings, const Command& command) {
  const auto own = settings.keys.find(command.line);
  const std::vector<std::string_view> chords =
      splitAtSpaces(own == settings.keys.end() ? command.entry->keys : own->second);
  return {chords.begin(), chords.end()};
}

std::string keyText(const Settings& settings, const Command& command) {
  const std::vector<std::string> chords = chordsOf(settings, command);
  return chords.empty() ? "" : chords.front();
}

void rebind(Settings& settings, const Command& command, const std::optional<std::string>& chord) {
  if (chord && *chord != command.entry->keys) {
    settings.keys[command.line] = *chord;
  } else {
    settings.keys.erase(command.line);
  }
}

std::vector<const Command*> conflictsOf(const Settings& settings, const Command& command) {
  const std::vector<std::string> own = chordsOf(settings, command);
  std::vector<const Command*> conflicts;
  for (const Command& other : commands()) {
    const bool meetInPlay = worksInPlay(*other.action) && worksInPlay(*command.action);
    const bool meetInEditor = worksInEditor(*other.action) && worksInEditor(*command.action);
    if (&other == &command || own.empty() || !(meetInPlay || meetInEditor)) continue;
    const std::vector<std::string> theirs = chordsOf(settings, other);
    if (std::find_first_of(own.begin(), own.end(), theirs.begin(), theirs.end()) != own.end())
      conflicts.push_back(&other);
  }
  return conflicts;
}

const Command* commandForKey(const Editor& editor, const KeyPress& press, bool inField) {
  if (inField && !meansNothingToAField(press)) return nullptr;
  KeyPress meant = press;
  // Shift sprints and Ctrl crouches, so in play they are no part of a key.
  if (isPlaying(editor)) meant.shift = meant.ctrl = false;
  if (const Command* command = commandForChord(editor, chordOf(meant))) return command;
  // Brackets and digits need AltGr or Shift on many layouts, so their positions work too.
  if (isLatinLetter(press.name) || isLatinLetter(press.position)) return nullptr;
  return commandForChord(editor, withModifiers(meant, press.position));
}

void pressKey(Editor& editor, const KeyPress& press) {
  if (editor.tools.drag) {
    if (press.name == "Enter") return releasePointer(editor);
    if (press.name == "Backspace") return eraseInDrag(editor);
    // These are about to arrive as the text of an exact value.
    constexpr std::string_view kTypedKeys = "0123456789.,-";
    const auto types = [&](const std::string& key) {
      return key.size() == 1 && kTypedKeys.find(key[0]) != kTypedKeys.npos;
    };
    if (types(press.name) || types(press.position) || press.name == "Space") return;
  }
  const Command* command = commandForKey(editor, press, false);
  if (command && isAvailable(editor, *command)) trigger(editor, command->words);
}

std::string keyListing() {
  std::string table = "| Key | Does | When |\n|---|---|---|\n";
  for (const Command& command : commands()) {
    if (command.entry->keys.empty()) continue;
    const Action& action = *command.action;
    std::string_view when = worksInPlay(action) ? "playing or paused" : "editing";
    if (action.inPlay) when = "playing";
    if (action.alsoInPlay) when = "editing or playing";
    table += fmt::format("| `{}` | {} | {} |\n", replaceAll(command.entry->keys, " ", "`, `"),
                         replaceAll(command.entry->label, "…", ""), when);
  }
  return table;
}

std::string kitListing() {
  std::string text;
  for (const edit::KitSpec& kit : edit::kitTable()) {
    text += fmt::format("### {}\n\n{}\n\n| Option | Default | Takes | Means |\n|---|---|---|---|\n",
                        kit.name, kit.points);
    for (const edit::KitOption& option : kit.options) {
      const std::string range =
          option.most > option.least ? fmt::format("{} to {}", option.least, option.most) : "";
      text += fmt::format("| `{}` | {} | {} | {} |\n", option.key, tableCell(option.fallback),
                          option.choices.empty() ? range : tableCell(option.choices),
                          tableCell(option.help.empty() ? option.label : option.help));
    }
    text += "\n";
  }
  return text;
}

std::string actionListing() {
  std::string table = "| Action | Does |\n|---|---|\n";
  for (const Action& action : actionTable())
    table += fmt::format("| `{}` | {} |\n", tableCell(usageOf(action)), tableCell(action.help));
  return table;
}

}  // namespace oz::editor
