#pragma once

#include <string>

#include "edit/change.hpp"

// Linked copies of a prefab. The world holds all their lines; an edit of one reaches the others and
// the prefab's file.
namespace oz::edit {

// The selection becomes the first copy. Another prefab of that name is replaced only by force.
Result<void> savePrefab(Change& draft, const World& world, const std::string& name,
                        bool forced = false);
Result<void> placePrefab(Change& draft, const World& world, const std::string& name, DVec3 at,
                         double turn = 0);

// Makes every copy, and the file, like the one that holds the selection.
Result<void> applyPrefab(Change& draft, const World& world);
// Makes every copy like the file.
Result<void> updatePrefab(Change& draft, const World& world, const std::string& name);
// The selected copies become plain groups.
Result<void> unlinkPrefab(Change& draft, const World& world);

std::vector<const Group*> copiesOf(const World& world, std::string_view name);
// Whether the file holds what the world's copies do. Fails where it cannot be read.
Result<bool> isPrefabCurrent(const World& world, const std::string& name);

// Hands what was edited in one copy on to the others, and to the file if that was current.
Result<void> settlePrefabs(Change& draft, const World& before);

}  // namespace oz::edit
