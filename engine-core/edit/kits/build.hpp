#pragma once

#include "edit/kits/placed.hpp"

// Building a kit into a world.
namespace oz::edit {

// Both leave the kit's items selected. A rebuild keeps the kit's pose, the comments in it, and each
// line that comes out as it was.
Result<void> placeKit(Change& draft, const World& world, const Kit& kit);
Result<void> rebuildKit(Change& draft, const World& world, ItemId heading, const Kit& kit);
// Whether a rebuild would leave its lines as they are.
bool isUpToDate(const World& world, const PlacedKit& placed);

// An empty title gives the kit its kind's label again.
// Builds each again after the change, and selects them all.
Result<void> changeKits(Change& draft, const World& world, const Ids& headings,
                        const std::function<Result<void>(Kit&)>& change);
Result<void> renameKit(Change& draft, const World& world, ItemId heading, std::string_view title);
// Removes the two comments, and leaves plain lines.
Result<void> detachKit(Change& draft, const World& world, ItemId heading);

}  // namespace oz::edit
