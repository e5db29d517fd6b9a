#pragma once

#include "edit/kits/placed.hpp"

// The scripts of gameplay kits: files beside the world that follow their kit.
namespace oz::edit {

// Gives new and copied kits names of their own, writes the scripts of changed kits, and removes
// those that nothing uses any more. A script that was edited by hand stays as it is.
Result<void> settleKitScripts(Change& draft, const World& before);

// The files of those among the kit's scripts that were edited by hand.
std::vector<Path> editedScriptsOf(const World& world, const Group& kit);
enum class HandEdits : std::uint8_t { Keep, Replace };
Result<void> writeKitScripts(Change& draft, const World& world, ItemId heading, HandEdits edits);

// A trigger leaves a solid cube at its first corner: the same trigger, with that in the ground.
std::string withCubeBuried(const World& world, const Item& trigger, const Group* own);
// The line, with this stem in the name of the kit's script that it names, if any.
std::string withScriptStem(const std::string& line, std::string_view stem);

}  // namespace oz::edit
