#include <fmt/core.h>

#include "actions/action.hpp"
#include "actions/icons.hpp"
#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"
#include "tools/aim.hpp"
#include "tools/snapping.hpp"

namespace oz::editor {
namespace {

Result<void> copySelection(Editor& editor, const Call& /*call*/) {
  if (!editor.host.writeClipboard) return Error{"There is no clipboard"};
  editor.host.writeClipboard(edit::copyText(editor.world(), editor.selected()));
  say(editor, LogLevel::Note,
      fmt::format("Copied {} as Ozone text", counted(editor.selected().size(), "item")));
  return {};
}

// What stands the text's middle on the spot, and keeps its faces on the grid that they were on.
DVec3 offsetOnto(std::string_view text, DVec3 spot, double grid) {
  const World pasted{Document::parse(text)};
  const std::optional<Extents> bounds = edit::boundsOf(pasted, pasted.ids());
  if (!bounds) return DVec3{0};
  const DVec3 offset = spot - DVec3{DVec2{bounds->centre()}, bounds->min.z};
  return {onGrid(offset.x, grid), onGrid(offset.y, grid), offset.z};
}

// Text from any program.
Result<std::string> mendedText(std::string_view text) {
  if (Result<void> fits = checkWorldText(text, "The pasted text"); !fits) return fits.error();
  return check::mendPastedText(trim(text));
}

Result<void> insertText(Change& draft, const World& world, const Call& call) {
  const Result<std::string> text = mendedText(call.text(0));
  if (!text) return text.error();
  return edit::paste(draft, world, *text);
}

Result<void> pasteClipboard(Editor& editor, const Call& call) {
  const Result<std::string> text =
      mendedText(editor.host.readClipboard ? editor.host.readClipboard() : "");
  if (!text) return text.error();
  DVec3 offset{0};
  if (call.has(0) && editor.tools.pointer)
    offset =
        offsetOnto(*text, spotUnder(editor, *editor.tools.pointer).point, editor.settings.grid);
  return editor.workspace.edit("Paste", [&](Change& draft, const World& world) {
    return edit::paste(draft, world, *text, shiftBy(offset));
  });
}

// As seen in the view that the pointer was last over.
Result<void> nudgeSelection(Editor& editor, const Call& call) {
  const Camera& camera = editor.views[editor.views.active].camera;
  const Vec3 away = camera.isOrthographic() ? upOf(camera) : lookDirection(camera.yaw);
  const Vec3 rising =
      camera.isOrthographic() && camera.pitch == 0 ? forwardOf(camera) : Vec3{0, 0, 1};
  const Vec3 way =
      std::array{-rightOf(camera), rightOf(camera), away, -away, rising, -rising}.at(call.whole(0));
  const int axis = dominantAxis(way);
  const DVec3 offset =
      unitAlong(axis) * (way[axis] > 0 ? editor.settings.grid : -editor.settings.grid);
  return editor.workspace.edit("Nudge", [&](Change& draft, const World& world) {
    return edit::moveBy(draft, world, offset);
  });
}

std::vector<Action> historyActions() {
  return {
      {.name = "undo",
       .help = "Takes back the last edit",
       .run =
           [](Editor& editor, const Call&) {
             editor.workspace.undo();
             return Result<void>{};
           },
       .isPossible =
           [](const Editor& editor) {
             return editor.workspace.history().stepsDone() > 0 || editor.workspace.isPreviewing();
           },
       .entries = {{"", "Edit", "Undo", "Ctrl+Z", icon::kUndo}}},
      {.name = "redo",
       .help = "Does the last undone edit again",
       .run =
           [](Editor& editor, const Call&) {
             editor.workspace.redo();
             return Result<void>{};
           },
       .isPossible =
           [](const Editor& editor) {
             return editor.workspace.history().stepsDone() <
                    editor.workspace.history().steps().size();
           },
       .entries = {{"", "Edit", "Redo", "Ctrl+Shift+Z Ctrl+Y", icon::kRedo}}},
      {.name = "cut",
       .help = "Copies the selection as Ozone text, and deletes it",
       .needs = Needs::Selection,
       .run =
           [](Editor& editor, const Call& call) {
             const Result<void> copied = copySelection(editor, call);
             return copied ? editor.workspace.edit(
                                 "Cut",
                                 [](Change& draft, const World&) { return edit::remove(draft); })
                           : copied;
           },
       .entries = {{"", "-Edit", "Cut", "Ctrl+X"}}},
      {.name = "copy",
       .help = "Copies the selection as Ozone text",
       .needs = Needs::Selection,
       .run = copySelection,
       .entries = {{"", "Edit", "Copy", "Ctrl+C"}}},
      {.name = "paste",
       .help = "Adds the Ozone text in the clipboard, where it says or under the pointer",
       .parameters = {choiceParameter("here")},
       .optional = true,
       .run = pasteClipboard,
       .entries = {{"", "Edit", "Paste", "Ctrl+V"},
                   {"here", "Edit", "Paste at the pointer", "Ctrl+Shift+V"}}},
      {.name = "duplicate",
       .help = "Adds a copy of the selection in the same place, and selects it",
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world,
                  const Call&) { return edit::duplicate(draft, world, DVec3{0}); },
       .entries = {{"", "Edit", "Duplicate", "Ctrl+D"}}},
      {.name = "delete",
       .help = "Deletes the selection",
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World&, const Call&) { return edit::remove(draft); },
       .entries = {{"", "Edit", "Delete", "Delete"}}},
      {.name = "insert",
       .help = "Adds a statement beside its kin, and selects it",
       .parameters = {textParameter("LINE")},
       .edit = insertText,
       .takesPoints = true},
  };
}

std::vector<Action> placeActions() {
  return {
      {.name = "move",
       .help = "Moves the selection",
       .parameters = {numberParameter("DX", "Along x"), numberParameter("DY", "Along y"),
                      numberParameter("DZ", "Up")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world, const Call& call) -> Result<void> {
         if (!edit::boundsOf(world, draft.selection))
           return Error{"Nothing that is selected has a place"};
         return edit::moveBy(draft, world, call.point(0));
       },
       .suggest =
           [](const Editor&) {
             return Words{"0", "0", "0"};
           },
       .entries = {{"", "-Edit", "Move by…"}}},
      {.name = "rotate",
       .help = "Turns the selection about its middle, as `rot` does",
       .parameters = {numberParameter("DEGREES", "Degrees")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::turnBy(
                 draft, world,
                 DVec2{edit::boundsOf(world, draft.selection).value_or(Extents{}).centre()},
                 call.number(0));
           },
       .suggest = [](const Editor&) { return Words{"90"}; },
       .entries = {{"", "Edit", "Rotate by…"}}},
      {.name = "move-face",
       .help = "Moves one face of each selected item along its axis",
       .parameters = {choiceParameter("-x|+x|-y|+y|bottom|top"), numberParameter("DISTANCE")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::moveFace(draft, world, call.whole(0) / 2, call.whole(0) % 2 == 1,
                                   call.number(1));
           }},
      {.name = "nudge",
       .help = "Moves the selection one grid step, as seen in the view",
       .parameters = {choiceParameter("left|right|away|back|up|down")},
       .needs = Needs::Selection,
       .run = nudgeSelection,
       .entries = {{"left", "Edit/Nudge", "Nudge left", "Left"},
                   {"right", "Edit/Nudge", "Nudge right", "Right"},
                   {"away", "Edit/Nudge", "Nudge away", "Up"},
                   {"back", "Edit/Nudge", "Nudge back", "Down"},
                   {"up", "Edit/Nudge", "Nudge up", "PageUp"},
                   {"down", "Edit/Nudge", "Nudge down", "PageDown"}}},
      {.name = "drop",
       .help = "Lowers the selection until it rests on a solid",
       .needs = Needs::Selection,
       .run =
           [](Editor& editor, const Call&) {
             const Solids solids = currentSolids(editor);
             return editor.workspace.edit("Drop to the floor", [&](Change& draft, const World&) {
               return edit::dropToFloor(draft, solids);
             });
           },
       .entries = {{"", "Edit", "Drop to the floor", "End"}}},
  };
}

std::vector<Action> surfaceActions() {
  return {
      {.name = "texture",
       .help = "Gives the selection a texture",
       .parameters = {textParameter("PATH")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::changeEach(draft, world, [&](const Item& item) {
               return edit::withTexture(item, call.text(0));
             });
           }},
      {.name = "tiling",
       .help = "Tiles the selected brushes with one repeat every so many units",
       .parameters = {numberParameter("UNITS", "One repeat every")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world, const Call& call) -> Result<void> {
         if (call.number(0) < edit::kLeastSize)
           return Error{fmt::format("A repeat must be at least {} long", edit::kLeastSize)};
         return edit::changeEach(draft, world, [&](const Item& item) {
           return edit::withRepeatLength(item, call.number(0), world.profile());
         });
       },
       .suggest = [](const Editor&) { return Words{"4"}; },
       .entries = {{"", "-Edit", "Set tiling…"}}},
      {.name = "replace-texture",
       .help = "Replaces a texture in the whole world",
       .parameters = {textParameter("OLD", "Replace"), textParameter("NEW", "With")},
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::replaceTexture(draft, world, call.text(0), call.text(1));
           },
       .suggest =
           [](const Editor& editor) {
             const Item* item = editor.workspace.single();
             return Words{item ? edit::textureOf(*item, editor.tools.face) : "",
                          editor.tools.paint.texture};
           },
       .entries = {{"", "Edit", "Replace a texture everywhere…"}}},
  };
}

bool hasFocusedFinding(const Editor& editor) {
  const check::FindingPtr& finding = editor.focusedFinding;
  return finding && (finding->place.item == ItemId::None ||
                     editor.world().document().find(finding->place.item));
}

std::vector<Action> problemActions() {
  return {
      {.name = "problem",
       .help = "Selects and frames the next or the previous problem",
       .parameters = {choiceParameter("next|previous")},
       .run =
           [](Editor& editor, const Call& call) {
             return focusNextFinding(editor, call.whole(0) == 0 ? 1 : -1);
           },
       .entries = {{"next", "-Edit", "Next problem", "F8", icon::kDown},
                   {"previous", "Edit", "Previous problem", "Shift+F8", icon::kUp}}},
      {.name = "fix",
       .help = "Applies the fix of the problem that was gone to last",
       .run =
           [](Editor& editor, const Call&) {
             return applyFix(editor, std::exchange(editor.focusedFinding, nullptr));
           },
       .isPossible =
           [](const Editor& editor) {
             return hasFocusedFinding(editor) && !editor.focusedFinding->fixes.empty();
           },
       .entries = {{"", "Edit", "Fix the problem", "Ctrl+.", icon::kFix}}},
      {.name = "fix-all",
       .help = "Applies every fix of one rule",
       .parameters = {textParameter("RULE")},
       .run = [](Editor& editor, const Call& call) { return fixAllOf(editor, call.text(0)); }},
      {.name = "allow",
       .help = "Silences the problem that was gone to last, with a comment",
       .run =
           [](Editor& editor, const Call&) {
             return allowFinding(editor, *std::exchange(editor.focusedFinding, nullptr));
           },
       .isPossible = hasFocusedFinding},
  };
}

}  // namespace

std::vector<Action> editActions() {
  return joinedActions({historyActions(), placeActions(), surfaceActions(), problemActions()});
}

}  // namespace oz::editor
