#pragma once

#include <string>
#include <vector>

#include "state/editor.hpp"

// The prefabs and models that can be placed.
namespace oz::editor {

struct LibraryEntry {
  Thing thing;
  std::string title;
  Path file;
};

// Prefabs first. No file is opened.
std::vector<LibraryEntry> libraryOf(const Assets& assets);

// A prefab whose file is not what the world's copies hold.
struct PrefabNotice {
  std::string name;
  std::string fault;  // empty where the file has only changed
};
std::vector<PrefabNotice> prefabNotices(const World& world);

void chooseThing(Editor& editor, const Thing& thing);

}  // namespace oz::editor
