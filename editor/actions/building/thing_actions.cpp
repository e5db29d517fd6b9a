// Groups, prefabs, baking, props and scenery.

#include "actions/action.hpp"
#include "edit/groups/bake.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/prefabs.hpp"
#include "edit/groups/props.hpp"
#include "edit/groups/scale.hpp"

namespace oz::editor {
namespace {

std::vector<Parameter> placeParameters(std::string_view what) {
  return {textParameter(what), numberParameter("X"), numberParameter("Y"), numberParameter("Z"),
          numberParameter("[YAW]")};
}

template <Result<void> (*Place)(Change&, const World&, const std::string&, DVec3, double)>
Result<void> placeAsCalled(Change& draft, const World& world, const Call& call) {
  return Place(draft, world, call.text(0), call.point(1), call.has(4) ? call.number(4) : 0);
}

Result<void> paintDab(Change& draft, const World& world, const Call& call) {
  edit::SceneryBrush brush{.radius = call.number(3)};
  if (Result<void> set = edit::setBrushValues(brush, call.has(4) ? call.text(4) : ""); !set)
    return set;
  return edit::paintScenery(draft, world, std::array{call.point(0)}, brush);
}

template <Result<void> (*Edit)(Change&, const World&)>
Action selectionEdit(std::string_view name, std::string_view help, Entry entry) {
  return {.name = name,
          .help = help,
          .needs = Needs::Selection,
          .edit = [](Change& draft, const World& world, const Call&) { return Edit(draft, world); },
          .entries = {entry}};
}

Words suggestedName(const Editor& editor) {
  const Group* group = edit::onePlainContainer(editor.world(), editor.selected());
  return {group ? std::string{group->value(edit::kGroupNameKey)} : ""};
}

std::vector<Action> groupActions() {
  return {
      {.name = "group",
       .help = "Makes a group of the selection, which a click then takes as one",
       .parameters = {textParameter("NAME", "Name")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world,
                  const Call& call) { return edit::group(draft, world, call.text(0)); },
       .suggest = [](const Editor&) { return Words{"Group"}; },
       .entries = {{"", "Group", "Group…", "Ctrl+J"}}},
      selectionEdit<edit::ungroup>("ungroup",
                                   "Dissolves the selected groups; those inside them stay",
                                   {"", "Group", "Ungroup", "Ctrl+Shift+J"}),
      {.name = "group-open",
       .help = "Goes into the selected group or kit, as a double-click does",
       .needs = Needs::Selection,
       .run = [](Editor& editor,
                 const Call&) { return editor.workspace.goInto(editor.selected().front()); },
       .entries = {{"", "Group", "Go into the group"}}},
      {.name = "scale",
       .help = "Stretches the selection about the middle of its base; textures keep their size",
       .parameters = {numberParameter("FX", "Along x"), numberParameter("FY", "Along y"),
                      numberParameter("FZ", "Up")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world,
                  const Call& call) { return edit::scale(draft, world, call.point(0)); },
       .suggest =
           [](const Editor&) {
             return Words{"1", "1", "1"};
           },
       .entries = {{"", "Group", "Scale by…"}}},
      selectionEdit<edit::bake>("bake", "Draws the selection as one model, and keeps its collision",
                                {"", "-Group", "Bake into one model"}),
      selectionEdit<edit::unbake>("unbake",
                                  "Brings back the lines that a baked group was made from",
                                  {"", "Group", "Unbake"}),
      selectionEdit<edit::fitCollision>(
          "prop-box", "Gives the selected models a collision box that follows them",
          {"", "Group", "Fit a collision box"}),
  };
}

std::vector<Action> prefabActions() {
  return {
      {.name = "prefab-save",
       .help = "Makes a prefab of the selection, which becomes its first copy",
       .parameters = {textParameter("NAME", "Name")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::savePrefab(draft, world, call.text(0), call.isForced);
           },
       .suggest = suggestedName,
       .forces = true,
       .entries = {{"", "-Group", "Save as a prefab…"}}},
      {.name = "prefab-place",
       .help = "Places a linked copy of a prefab, with the middle of its base at that point",
       .parameters = placeParameters("NAME"),
       .edit = placeAsCalled<edit::placePrefab>,
       .takesPoints = true},
      selectionEdit<edit::applyPrefab>(
          "prefab-apply",
          "Makes every copy, and the prefab's file, like the one that holds the selection",
          {"", "Group", "Make all copies like this one"}),
      {.name = "prefab-update",
       .help = "Makes every copy like the prefab's file",
       .parameters = {textParameter("NAME")},
       .edit = [](Change& draft, const World& world,
                  const Call& call) { return edit::updatePrefab(draft, world, call.text(0)); }},
      selectionEdit<edit::unlinkPrefab>("prefab-unlink",
                                        "Makes plain groups of the selected copies",
                                        {"", "Group", "Unlink the copy"}),
  };
}

std::vector<Action> sceneryActions() {
  return {
      {.name = "prop",
       .help = "Stands a model on that point, with a collision box that follows it",
       .parameters = placeParameters("MODEL"),
       .edit = placeAsCalled<edit::placeProp>,
       .takesPoints = true},
      {.name = "scenery",
       .help = "One dab of the scenery brush, on ground near that height",
       .parameters = {numberParameter("X"), numberParameter("Y"), numberParameter("Z"),
                      numberParameter("RADIUS"), textParameter("[KEY=VALUE ...]")},
       .edit = paintDab,
       .takesPoints = true},
      {.name = "scenery-erase",
       .help = "Removes what the scenery brush has planted there",
       .parameters = {numberParameter("X"), numberParameter("Y"), numberParameter("RADIUS")},
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::eraseScenery(draft, world,
                                       std::array{DVec3{call.number(0), call.number(1), 0}},
                                       call.number(2));
           }},
  };
}

}  // namespace

std::vector<Action> thingActions() {
  return joinedActions({groupActions(), prefabActions(), sceneryActions()});
}

}  // namespace oz::editor
