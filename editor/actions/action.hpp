#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "state/editor.hpp"

// The action table. Menus, keys, the palette, scripts and the manual's lists all come from it.
namespace oz::editor {

using Words = std::vector<std::string>;

struct Parameter {
  enum class Type : std::uint8_t { Number, Whole, Text, Choice };

  std::string_view name;  // "DX"; "[YAW]" for a last one that may be left out; "x|y|z" for a choice
  Type type = Type::Number;
  std::string_view label;  // in the dialog that asks for it
};

Parameter numberParameter(std::string_view name, std::string_view label = {});
Parameter wholeParameter(std::string_view name, std::string_view label = {});
Parameter textParameter(std::string_view name, std::string_view label = {});
Parameter choiceParameter(std::string_view values, std::string_view label = {});

// An action's name and values, which fit its parameters.
struct Call {
  Words words;
  std::vector<double> values;  // of numbers; of a choice, its place
  bool mayDiscard = false;     // the user has agreed to lose unsaved work
  bool isForced = false;       // and to replace files

  bool has(std::size_t index) const { return index < values.size(); }
  double number(std::size_t index) const { return values.at(index); }
  int whole(std::size_t index) const { return static_cast<int>(values.at(index)); }
  const std::string& text(std::size_t index) const { return words.at(index + 1); }
  DVec3 point(std::size_t first) const {
    return {number(first), number(first + 1), number(first + 2)};
  }
};

// What must hold for an action to be available.
enum class Needs : std::uint8_t { Nothing, World, Editing, Selection, PlayTest };

// One way to reach an action: a menu item, with its key.
struct Entry {
  std::string_view values;  // given to the action: "game"
  std::string_view menu;    // "View" or "Arrange/Align"; a leading "-" draws a line above it
  std::string_view label;
  std::string_view keys;  // the default: "Ctrl+S"; alternatives are parted by a space
  std::string_view icon;
};

struct Action {
  std::string_view name;
  std::string_view help;
  std::vector<Parameter> parameters;
  bool optional = false;  // it also runs with no values at all
  Needs needs = Needs::Editing;

  // One of these two. An edit is one undo step, and can be previewed while its values are typed.
  Result<void> (*run)(Editor&, const Call&) = nullptr;
  Result<void> (*edit)(Change&, const World&, const Call&) = nullptr;

  bool (*isPossible)(const Editor&) = nullptr;
  bool (*isChecked)(const Editor&, const Call&) = nullptr;
  Words (*suggest)(const Editor&) = nullptr;  // the values that its dialog opens with
  bool keepsDrag = false;                     // any other action cancels a drag first
  bool alerts = false;                        // its failure must be read, so it gets a dialog
  bool forces = false;                        // it takes --force, to replace files
  bool inPlay = false;                        // its keys work in the play-test, and only there
  bool alsoInPlay = false;                    // they work there and in the editor
  bool takesPoints = false;                   // a Z may be "~", for the terrain's height there
  std::vector<Entry> entries;
};

std::span<const Action> actionTable();
const Action* findAction(std::string_view name);

// "move DX DY DZ".
std::string usageOf(const Action& action);
// Words are parted by spaces; double quotes hold one together.
Result<Words> splitWords(std::string_view line);
Result<Call> parseCall(const Action& action, Words words);
// Why not, if the action cannot run now.
Result<void> checkAvailable(const Editor& editor, const Action& action);

Result<void> perform(Editor& editor, Words words, bool mayDiscard = false);
Result<void> performLine(Editor& editor, std::string_view line);
// Shows what an edit would do, as the workspace's preview. Other actions show nothing.
Result<void> previewAction(Editor& editor, Words words);
// As a menu or a key does it: asks for missing values, and shows a failure.
void trigger(Editor& editor, Words words);
// The same for an action that saves. `then` follows once all is saved, after any question.
void saveThen(Editor& editor, Words saving, Words then);

// An action that switches one setting.
template <bool Settings::*Setting>
Action settingSwitch(std::string_view name, std::string_view help, Entry entry) {
  const auto flip = [](Editor& editor, const Call&) {
    editor.settings.*Setting = !(editor.settings.*Setting);
    return Result<void>{};
  };
  const auto isOn = [](const Editor& editor, const Call&) { return editor.settings.*Setting; };
  return {.name = name,
          .help = help,
          .needs = Needs::Nothing,
          .run = flip,
          .isChecked = isOn,
          .keepsDrag = true,
          .entries = {entry}};
}

std::vector<Action> joinedActions(std::initializer_list<std::vector<Action>> parts);

// The parts of the table, in the order of the menus.
std::vector<Action> fileActions();
std::vector<Action> editActions();
std::vector<Action> selectActions();
std::vector<Action> arrangeActions();
std::vector<Action> thingActions();
std::vector<Action> scriptActions();
std::vector<Action> levelActions();
std::vector<Action> toolActions();
std::vector<Action> terrainActions();
std::vector<Action> viewActions();
std::vector<Action> roomActions();  // a part of those
std::vector<Action> triageActions();
std::vector<Action> reviewActions();
std::vector<Action> playActions();
std::vector<Action> helpActions();

}  // namespace oz::editor
