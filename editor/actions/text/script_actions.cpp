// Opening and making scripts, and the places that scripts and portals lead to.

#include "actions/action.hpp"
#include "edit/operations/script_edits.hpp"
#include "format/numbers.hpp"
#include "language/links.hpp"
#include "state/text/scripts.hpp"
#include "tools/links/arrival.hpp"

namespace oz::editor {
namespace {

Result<void> showScript(Editor& editor, const Call& call) {
  if (call.has(0)) return openScript(editor, call.text(0));
  if (const ScriptFile* file = selectedScript(editor))
    return openScript(editor, std::string{file->script.name});
  if (!selectedScriptOwner(editor)) return Error{"Select a zone or a trigger, or name a script"};
  std::string name;
  Result<void> made = editor.workspace.edit(
      "Write a script", [&](Change& draft, const World& world) -> Result<void> {
        const Result<std::string> own =
            provideOwnScript(draft, world, *world.find(draft.selection.front()));
        if (!own) return own.error();
        name = *own;
        return {};
      });
  return made ? openScript(editor, name) : made;
}

Result<void> newScript(Editor& editor, const Call& call) {
  Result<void> made =
      editor.workspace.edit("Write a script", [&](Change& draft, const World& world) {
        return addScript(draft, world, call.text(1), call.text(0));
      });
  return made ? openScript(editor, call.text(1)) : made;
}

bool sharesItsScript(const Editor& editor) {
  const World& world = editor.world();
  const Item* item = selectedScriptOwner(editor);
  const ScriptFile* file =
      item && item->as<Trigger>() && !world.groupOf(item->id()) ? selectedScript(editor) : nullptr;
  const auto namesIt = [&](ItemId id) {
    return world.find(id)->statement().word(0) == file->script.name;
  };
  return file &&
         (!file->inWorldFolder || std::ranges::count_if(world.ids(Kind::Trigger), namesIt) > 1);
}

// Without a point it leads just outside, from where it is dragged.
Result<void> teleportTo(Change& draft, const World& world, const Call& call) {
  constexpr double kBeside = 4;
  if (call.has(0)) return teleportSelectionTo(draft, world, call.point(0));
  const Aabb box = world.find(draft.selection.front())->bounds.value_or(Aabb{});
  DVec3 feet = glm::round(DVec3{box.max.x + kBeside, box.centre().y, box.min.z});
  if (const auto floor = Solids{world}.supportAt(Vec2{feet}, box.max.z))
    feet.z = roundedTo(floor->height, 2);
  return teleportSelectionTo(draft, world, feet);
}

Result<void> pickArrival(Editor& editor, const Call& call) {
  if (call.has(0)) {
    return editor.workspace.edit("Set the arrival", [&](Change& draft, const World& world) {
      return setArrival(draft, world, call.point(0));
    });
  }
  Result<ArrivalPick> pick = beginArrivalPick(editor);
  if (!pick) return pick.error();
  editor.dialog = dialog::Arrival{std::make_shared<ArrivalPick>(*std::move(pick))};
  return {};
}

}  // namespace

std::vector<Action> scriptActions() {
  const std::vector<Parameter> point{numberParameter("X"), numberParameter("Y"),
                                     numberParameter("Z")};
  return {
      {.name = "script",
       .help = "Opens that script, or the selection's. A zone or trigger with none gets one",
       .parameters = {textParameter("NAME")},
       .optional = true,
       .run = showScript,
       .entries = {{"", "-Edit/Script", "Edit the selection's script", "Ctrl+K"}}},
      {.name = "script-new",
       .help = "Adds a script to the world's folder, and opens it",
       .parameters = {choiceParameter("trigger|skyzone|pickup|pawn|event", "Type"),
                      textParameter("NAME", "Name")},
       .run = newScript,
       .suggest =
           [](const Editor&) {
             return Words{"trigger", ""};
           },
       .entries = {{"", "Edit/Script", "New script…"}}},
      {.name = "script-copy",
       .help = "Gives the selected trigger a copy of the script that it shares with others",
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call&) {
             edit::giveTriggerOwnScript(draft, world, draft.selection.front(), true);
             return Result<void>{};
           },
       .isPossible = sharesItsScript,
       .entries = {{"", "Edit/Script", "Give the trigger its own script"}}},
      {.name = "teleport-to",
       .help =
           "Makes the selected trigger or zone teleport the player, whose feet land at the point",
       .parameters = point,
       .optional = true,
       .needs = Needs::Selection,
       .edit = teleportTo,
       .entries = {{"", "Edit/Script", "Add a teleport"}}},
      {.name = "pick-arrival",
       .help = "Sets where the selected portal puts the player's feet, or shows the other world to "
               "pick it in",
       .parameters = point,
       .optional = true,
       .needs = Needs::Selection,
       .run = pickArrival,
       .entries = {{"", "Edit/Script", "Pick the portal's arrival…"}}},
  };
}

}  // namespace oz::editor
