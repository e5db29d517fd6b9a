#pragma once

#include "state/editor.hpp"

// Where Save as offers to put a world: the game finds one only as GameData/Worlds/NAME/World.ozone.
namespace oz::editor {

// That of the world's game root, or of --root, or else of the working folder. It need not exist.
Path offeredWorldsFolder(const Editor& editor);
// In that folder, under a name that is not taken.
Path offeredSaveFile(const Editor& editor);

// The file that a name without an extension means. In GameData/Worlds it names a world's folder.
Path fileNamed(Path name, std::string_view extension);

}  // namespace oz::editor
