#pragma once

#include "files/workspace.hpp"

// Worlds that have no file yet. Their textures are sought under `root`.
namespace oz::editor {

// The files that a new world has in memory, until it is saved.
LaidFiles starterFiles(const Path& root);
// The same, of an open one: without what edits have done to them.
LaidFiles starterFilesOf(const Workspace& workspace);

// A small playable world.
Workspace newWorkspace(const Path& root);
bool isLineOfNewWorld(std::string_view line);
Workspace untitledWorkspace(const Path& root, std::string_view text, LaidFiles starter);

}  // namespace oz::editor
