#pragma once

#include "state/editor.hpp"

// Where Save as offers to put a world: the game finds one only as GameData/Worlds/NAME/World.ozone.
namespace oz::editor {

// That of the world's game root, or of --root, or else of the working folder. It need not exist.
Path offeredWorldsFolder(const Editor& editor);
// In that folder, under a name that is not taken.
Path offeredSaveFile(const Editor& editor);

}  // namespace oz::editor
