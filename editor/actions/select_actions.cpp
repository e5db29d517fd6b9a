#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "actions/action.hpp"
#include "actions/icons.hpp"
#include "base/text.hpp"
#include "edit/operations/sections.hpp"
#include "edit/operations/surfaces.hpp"
#include "state/play_test.hpp"
#include "tools/terrain/terrain_tools.hpp"

namespace oz::editor {
namespace {

Result<ItemId> itemOnLine(const Editor& editor, int number) {
  const Document& document = editor.world().document();
  if (number < 1 || static_cast<std::size_t>(number) > document.size())
    return Error{fmt::format("The world has no line {}: it has {}", number, document.size())};
  if (!document[number - 1].statement)
    return Error{fmt::format("Line {} holds no statement", number)};
  return document[number - 1].id;
}

template <bool Adds>
Result<void> selectLine(Editor& editor, const Call& call) {
  const Result<ItemId> id = itemOnLine(editor, call.whole(0));
  if (!id) return id.error();
  Ids ids = Adds ? editor.selected() : Ids{};
  ids.push_back(*id);
  editor.workspace.select(ids);
  return {};
}

template <typename Wanted>
Result<void> selectWhere(Editor& editor, const Wanted& wanted) {
  Ids ids;
  for (const ItemId id : editor.world().ids()) {
    if (editor.workspace.isPickable(id) && wanted(*editor.world().find(id))) ids.push_back(id);
  }
  editor.workspace.select(ids);
  return {};
}

// Selects every item that shares a trait with a selected one.
template <typename TraitsOf>
Result<void> selectAlike(Editor& editor, const TraitsOf& traitsOf) {
  std::set<std::string> traits;
  for (const ItemId id : editor.selected()) {
    for (std::string& trait : traitsOf(*editor.world().find(id))) traits.insert(std::move(trait));
  }
  return selectWhere(editor, [&](const Item& item) {
    const Words own = traitsOf(item);
    return editor.workspace.selection().contains(item.id()) ||
           std::any_of(own.begin(), own.end(),
                       [&](const std::string& trait) { return traits.contains(trait); });
  });
}

Words textureTraits(const Item& item) {
  Words traits = edit::texturesOf(*item.line);
  const Brush* brush = item.as<Brush>();
  if (traits.empty() && brush)
    traits.push_back(
        fmt::format("slot {}", brush->surface.texSlot > 0 ? brush->surface.texSlot : brush->slot));
  return traits;
}

// For a part of a kit, the kit is its section.
Result<void> selectSections(Editor& editor) {
  const auto isSelected = [&](ItemId id) { return editor.workspace.selection().contains(id); };
  IdSet all;
  const World& world = editor.world();
  for (const Section& section : world.sections()) {
    const auto isLoose = [&](ItemId id) { return isSelected(id) && !world.groupOf(id); };
    if (std::ranges::any_of(section.items, isLoose)) all.add(section.items);
  }
  for (const Group& group : world.groups()) {
    if (std::ranges::any_of(group.items, isSelected)) all.add(group.items);
  }
  return selectWhere(editor, [&](const Item& item) { return all.contains(item.id()); });
}

Result<void> moveIntoNamedSection(Change& draft, const World& world, const Call& call) {
  for (const Section& section : world.sections()) {
    if (section.heading != ItemId::None && section.title == call.text(0))
      return edit::moveIntoSection(draft, world, section.heading);
  }
  return Error{"No section is called " + printable(call.text(0))};
}

Result<void> selectSame(Editor& editor, const Call& call) {
  if (call.whole(0) == 0)
    return selectAlike(
        editor, [](const Item& item) { return Words{std::string{item.statement().spec->label}}; });
  return call.whole(0) == 1 ? selectAlike(editor, textureTraits) : selectSections(editor);
}

// One press, one step back: the drag, the ruler, the tool, the selection, the paused play-test.
Result<void> cancelOneThing(Editor& editor, const Call& /*call*/) {
  editor.notice.secondsLeft = 0;
  ToolState& tools = editor.tools;
  if (cancelDrag(editor) || endPath(editor)) return {};
  if (tools.ruler) {
    tools.ruler.reset();
  } else if (tools.tool > Tool::Resize) {
    tools.tool = Tool::Move;
  } else if (editor.workspace.openGroup()) {
    editor.workspace.comeOut();
  } else if (!editor.selected().empty() || editor.focusedFinding) {
    editor.workspace.select({});
    editor.focusedFinding.reset();
  } else {
    stopPlay(editor);
  }
  return {};
}

Result<void> setAside(Editor& editor, IdSet& set) {
  set.add(editor.selected());
  editor.workspace.select({});
  return {};
}

Result<void> isolateSelection(Editor& editor, const Call& /*call*/) {
  Workspace& workspace = editor.workspace;
  workspace.hidden.add(editor.world().ids());
  workspace.hidden.remove(editor.selected());
  return {};
}

}  // namespace

std::vector<Action> selectActions() {
  return {
      {.name = "select-line",
       .help = "Selects the statement on that line, counted from 1",
       .parameters = {wholeParameter("N", "Line")},
       .run = selectLine<false>,
       .entries = {{"", "Select", "Select a line…", "Ctrl+G"}}},
      {.name = "select-also",
       .help = "Adds the statement on that line to the selection",
       .parameters = {wholeParameter("N")},
       .run = selectLine<true>},
      {.name = "select-all",
       .help = "Selects all that is neither hidden nor locked",
       .run = [](Editor& editor,
                 const Call&) { return selectWhere(editor, [](const Item&) { return true; }); },
       .entries = {{"", "Select", "Select all", "Ctrl+A"}}},
      {.name = "select-others",
       .help = "Selects what is not selected",
       .run =
           [](Editor& editor, const Call&) {
             return selectWhere(editor, [&](const Item& item) {
               return !editor.workspace.selection().contains(item.id());
             });
           },
       .entries = {{"", "Select", "Invert the selection", "Ctrl+I"}}},
      {.name = "cancel",
       .help = "Cancels the drag, or else the tool; or else comes out of a group, or deselects",
       .run = cancelOneThing,
       .keepsDrag = true,
       .entries = {{"", "Select", "Cancel or deselect", "Esc"}}},
      {.name = "select-same",
       .help = "Selects all that shares this with the selection",
       .parameters = {choiceParameter("kind|texture|section")},
       .needs = Needs::Selection,
       .run = selectSame,
       .entries = {{"kind", "-Select", "Select the same kind", "Shift+K"},
                   {"texture", "Select", "Select the same texture", "Shift+T"},
                   {"section", "Select", "Select the whole section or kit", "Shift+G"}}},
      {.name = "section",
       .help = "Moves the selection into a new section of the file",
       .parameters = {textParameter("NAME", "Name")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::moveIntoNewSection(draft, world, call.text(0));
           },
       .suggest = [](const Editor&) { return Words{"New section"}; },
       .entries = {{"", "Select", "Move into a new section…", "Ctrl+Shift+G"}}},
      {.name = "move-into",
       .help = "Moves the selection to the end of the first section of that name",
       .parameters = {textParameter("NAME", "Name")},
       .needs = Needs::Selection,
       .edit = moveIntoNamedSection},
      {.name = "hide",
       .help = "Hides the selection in the editor; the file is not changed",
       .needs = Needs::Selection,
       .run = [](Editor& editor, const Call&) { return setAside(editor, editor.workspace.hidden); },
       .entries = {{"", "-Select", "Hide", "H", icon::kHidden}}},
      {.name = "isolate",
       .help = "Hides all but the selection",
       .needs = Needs::Selection,
       .run = isolateSelection,
       .entries = {{"", "Select", "Isolate", "I"}}},
      {.name = "show-all",
       .help = "Shows all that was hidden",
       .run =
           [](Editor& editor, const Call&) {
             editor.workspace.hidden = {};
             return Result<void>{};
           },
       .entries = {{"", "Select", "Show all", "Shift+H", icon::kShown}}},
      {.name = "lock",
       .help = "Keeps the selection from being picked in the views",
       .needs = Needs::Selection,
       .run = [](Editor& editor, const Call&) { return setAside(editor, editor.workspace.locked); },
       .entries = {{"", "Select", "Lock", "Ctrl+L", icon::kLocked}}},
      {.name = "unlock-all",
       .help = "Unlocks all that was locked",
       .run =
           [](Editor& editor, const Call&) {
             editor.workspace.locked = {};
             return Result<void>{};
           },
       .entries = {{"", "Select", "Unlock all", "Ctrl+Shift+L", icon::kUnlocked}}},
  };
}

}  // namespace oz::editor
