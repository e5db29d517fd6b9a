#pragma once

#include <span>

#include "edit/change.hpp"

// What keeps kits whole through other edits.
namespace oz::edit {

// After these items were carried: notes the whole groups among them, and takes kits' poses along,
// and the cuts whose ground went too.
Result<void> carryGroups(Change& draft, const World& world, std::span<const ItemId> ids,
                         const Motion& motion);
// For a copy of these items: its kits have cut only the ground that is copied with them.
void forgetGroundLeftBehind(Change& draft, const World& world, std::span<const ItemId> ids);

// Closes the ground under deleted kits, digs under carried ones and fits them to their new place,
// and builds again the waters that they met or meet.
void settleKits(Change& draft, const World& before);

}  // namespace oz::edit
