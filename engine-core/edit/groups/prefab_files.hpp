#pragma once

#include <map>
#include <string>
#include <vector>

#include "edit/change.hpp"

// Prefabs as files: plain Ozone, with the middle of its base at the origin.
namespace oz::edit {

struct Prefab {
  World content;
  std::map<std::string, std::string> scripts;  // of its zones and lights, by name
};

Result<void> checkPrefabName(std::string_view name);
// By name. Those of the world's folder hide the game root's, and those hide the shipped ones.
std::map<std::string, Path> prefabsAround(const Assets& assets);
// Where this world writes the prefab.
Result<Path> prefabFileFor(const Assets& assets, std::string_view name);

// Fails for one that is missing, damaged, or holds itself. It is read once.
const Result<Prefab>& loadPrefab(const World& world, const std::string& name);
// `world` has the scripts.
std::string prefabText(const World& content, const World& world);

}  // namespace oz::edit
