#include "actions/action.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "actions/building/kit_actions.hpp"
#include "base/text.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"

namespace oz::editor {
namespace {

using Type = Parameter::Type;

Result<double> valueOf(const Parameter& parameter, std::string_view word) {
  constexpr double kLargestWhole = 1e9;
  if (parameter.type == Type::Text) return 0.0;
  if (parameter.type == Type::Choice) {
    const std::vector<std::string_view> choices = split(parameter.name, '|');
    const auto found = std::find_if(choices.begin(), choices.end(), [&](std::string_view choice) {
      return equalsIgnoringCase(choice, word);
    });
    if (found != choices.end()) return static_cast<double>(found - choices.begin());
    return Error{fmt::format("\"{}\" is none of {}", printable(word),
                             replaceAll(parameter.name, "|", ", "))};
  }
  const std::optional<double> number = exactNumber(word);
  if (!number)
    return Error{fmt::format("{} must be a number, not \"{}\"", parameter.name, printable(word))};
  if (parameter.type == Type::Whole &&
      (*number != std::floor(*number) || *number < 0 || *number > kLargestWhole)) {
    return Error{
        fmt::format("{} must be a whole number from 0, not {}", parameter.name, printable(word))};
  }
  return *number;
}

// "Mirror" for mirror, "Array line" for array-line.
std::string stepLabel(const Action& action) {
  std::string label = replaceAll(action.name, "-", " ");
  label.front() = static_cast<char>(label.front() - 'a' + 'A');
  return label;
}

// After an X and a Y, "~" is the terrain's height there, and "~2" is 2 over it.
Result<void> fillInHeights(const World& world, Words& words) {
  for (std::size_t at = 3; at < words.size(); ++at) {
    if (!words[at].starts_with('~')) continue;
    const std::optional<double> x = exactNumber(words[at - 2]);
    const std::optional<double> y = exactNumber(words[at - 1]);
    const std::optional<double> over =
        words[at] == "~" ? std::optional{0.0} : exactNumber(words[at].substr(1));
    if (!x || !y || !over) continue;
    const std::optional<terrain::GroundSpot> ground = terrain::drawnGroundAt(world, {*x, *y});
    if (!ground)
      return Error{
          fmt::format("~ needs terrain, and there is none at {} {}", words[at - 2], words[at - 1])};
    words[at] = formatRounded(ground->height + *over, 2);
  }
  return {};
}

Operation operationOf(const Action& action, const Call& call) {
  return [&](Change& draft, const World& world) { return action.edit(draft, world, call); };
}

}  // namespace

Parameter numberParameter(std::string_view name, std::string_view label) {
  return {name, Type::Number, label};
}

Parameter wholeParameter(std::string_view name, std::string_view label) {
  return {name, Type::Whole, label};
}

Parameter textParameter(std::string_view name, std::string_view label) {
  return {name, Type::Text, label};
}

Parameter choiceParameter(std::string_view values, std::string_view label) {
  return {values, Type::Choice, label};
}

std::vector<Action> joinedActions(std::initializer_list<std::vector<Action>> parts) {
  std::vector<Action> all;
  for (const std::vector<Action>& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

std::span<const Action> actionTable() {
  static const std::vector<Action> table = joinedActions(
      {fileActions(), editActions(), selectActions(), arrangeActions(), thingActions(),
       scriptActions(), levelActions(), toolActions(), terrainActions(), kitActions(),
       viewActions(), triageActions(), reviewActions(), playActions(), helpActions()});
  return table;
}

const Action* findAction(std::string_view name) {
  for (const Action& action : actionTable()) {
    if (action.name == name) return &action;
  }
  return nullptr;
}

std::string usageOf(const Action& action) {
  Words names;
  for (const Parameter& parameter : action.parameters) names.emplace_back(parameter.name);
  if (names.empty()) return std::string{action.name};
  const std::string values = join(names, " ");
  return fmt::format("{}{} {}", action.name, action.forces ? " [--force]" : "",
                     action.optional ? "[" + values + "]" : values);
}

Result<Words> splitWords(std::string_view line) {
  Words words;
  for (line = trim(line); !line.empty(); line = trim(line)) {
    const bool quoted = line.starts_with('"');
    const std::size_t end =
        quoted ? line.find('"', 1) : std::find_if(line.begin(), line.end(), isSpace) - line.begin();
    if (end == line.npos) return Error{"a quote is not closed"};
    words.emplace_back(quoted ? line.substr(1, end - 1) : line.substr(0, end));
    line.remove_prefix(quoted ? end + 1 : end);
  }
  return words;
}

Result<Call> parseCall(const Action& action, Words words) {
  const bool isForced = action.forces && std::erase(words, "--force") > 0;
  const std::size_t wanted = action.parameters.size();
  // Text at the end needs no quotes.
  if (wanted > 0 && words.size() > wanted + 1 && action.parameters.back().type == Type::Text) {
    words[wanted] = join(std::span{words}.subspan(wanted), " ");
    words.resize(wanted + 1);
  }
  const std::size_t given = words.size() - 1;
  const bool mayLackLast = wanted > 0 && action.parameters.back().name.starts_with('[');
  if (given != wanted && !(action.optional && given == 0) && !(mayLackLast && given + 1 == wanted))
    return Error{"it is written: " + usageOf(action)};
  Call call{.words = std::move(words), .isForced = isForced};
  for (std::size_t index = 0; index < given; ++index) {
    const Result<double> value = valueOf(action.parameters[index], call.text(index));
    if (!value) return value.error();
    call.values.push_back(*value);
    // A choice may be typed in any case, and actions compare its word.
    const Parameter& parameter = action.parameters[index];
    if (parameter.type == Type::Choice)
      call.words[index + 1] = split(parameter.name, '|')[static_cast<std::size_t>(*value)];
  }
  return call;
}

Result<void> checkAvailable(const Editor& editor, const Action& action) {
  const bool edits = action.needs == Needs::Editing || action.needs == Needs::Selection;
  if (action.needs != Needs::Nothing && !editor.hasWorld) return Error{"No world is open"};
  if (action.needs == Needs::PlayTest && !editor.play) return Error{"No play-test is running"};
  if (edits && isPlaying(editor) && editor.host.asksQuestions)
    return Error{"Pause or stop the play-test first"};
  if (action.needs == Needs::Selection && editor.selected().empty())
    return Error{"Nothing is selected"};
  if (action.isPossible && !action.isPossible(editor))
    return Error{fmt::format("There is nothing to {}", replaceAll(action.name, "-", " "))};
  return {};
}

Result<void> perform(Editor& editor, Words words, bool mayDiscard) {
  const Action* action = words.empty() ? nullptr : findAction(words.front());
  if (!action) return Error{"there is no such action; `ozedit --list-actions` names them"};
  if (action->takesPoints) {
    if (Result<void> filled = fillInHeights(editor.world(), words); !filled) return filled;
  }
  Result<Call> call = parseCall(*action, std::move(words));
  if (!call) return call.error();
  call->mayDiscard = mayDiscard;
  if (!action->keepsDrag) {
    cancelDrag(editor);
    editor.workspace.commitPreview();
  }
  if (Result<void> available = checkAvailable(editor, *action); !available) return available;
  Result<void> done = action->edit
                          ? editor.workspace.edit(stepLabel(*action), operationOf(*action, *call))
                          : action->run(editor, *call);
  handOnChanges(editor);
  return done;
}

Result<void> performLine(Editor& editor, std::string_view line) {
  Result<Words> words = splitWords(line);
  if (!words) return words.error();
  return perform(editor, *std::move(words));
}

Result<void> previewAction(Editor& editor, Words words) {
  const Action& action = *findAction(words.front());
  const Result<Call> call = parseCall(action, std::move(words));
  if (!call) return call.error();
  if (!action.edit) return {};
  return editor.workspace.preview(stepLabel(action), operationOf(action, *call));
}

void trigger(Editor& editor, Words words) {
  const Action& action = *findAction(words.front());
  if (words.size() <= action.parameters.size() && !action.optional) {
    cancelDrag(editor);
    if (!succeeded(editor, checkAvailable(editor, action))) return;
    const std::size_t given = words.size();
    const Words suggested =
        action.suggest ? action.suggest(editor) : Words(action.parameters.size());
    words.insert(words.end(), suggested.begin() + static_cast<std::ptrdiff_t>(given) - 1,
                 suggested.end());
    editor.dialog = dialog::Parameters{
        std::string{action.entries.empty() ? action.name : action.entries.front().label},
        std::move(words), given};
    return;
  }
  const Result<void> done = perform(editor, std::move(words));
  if (done || !action.alerts) {
    succeeded(editor, done);
    return;
  }
  log(editor, LogLevel::Error, done.error().message);
  if (std::holds_alternative<dialog::None>(editor.dialog))
    editor.dialog = dialog::Message{"That did not work", done.error().message};
}

void saveThen(Editor& editor, Words saving, Words then) {
  editor.dialog = {};
  trigger(editor, std::move(saving));
  if (auto* replace = std::get_if<dialog::Replace>(&editor.dialog)) {
    replace->then = std::move(then);
  } else if (std::holds_alternative<dialog::None>(editor.dialog) && !editor.workspace.isDirty() &&
             !then.empty()) {
    trigger(editor, std::move(then));
  }
}

}  // namespace oz::editor
