#pragma once

#include "state/text/text_pane.hpp"

// Which script the Script pane shows, and what the selection's script does.
namespace oz::editor {

// The selected zone or trigger, if it is the only selected item.
const Item* selectedScriptOwner(const Editor& editor);
// That of the last selected item that has one.
const ScriptFile* selectedScript(const Editor& editor);
// The pane's script exists.
bool showsAScript(const Editor& editor);

// Opens the script of an item that has just been selected. Returns whether there was one.
bool followSelectedScript(Editor& editor);
// Does nothing for a finding elsewhere.
void showFindingInScript(Editor& editor, const check::Finding& finding);
// With the keyboard, and the caret where a first command would go.
Result<void> openScript(Editor& editor, std::string_view name);

// In the world's folder.
Result<void> addScript(Change& draft, const World& world, std::string_view name,
                       std::string_view type);
// Unless the zone or trigger has one. Gives its name.
Result<std::string> provideOwnScript(Change& draft, const World& world, const Item& owner);

// A place that the selection teleports to, which can be dragged.
struct TeleportTarget {
  DVec3 feet{0};
  std::size_t index = 0;      // among the teleports of the script
  ItemId kit = ItemId::None;  // or the heading of the teleporter whose far end it is
};
std::vector<TeleportTarget> selectedTargets(const World& world, const Ids& selection);
Result<void> moveTarget(Change& draft, const World& world, const TeleportTarget& target);
// Moves the selection's first target, or adds a teleport to its script's on_enter.
Result<void> teleportSelectionTo(Change& draft, const World& world, DVec3 feet);

}  // namespace oz::editor
