#pragma once

#include <functional>
#include <span>
#include <string>

#include "collision/solids.hpp"
#include "edit/change.hpp"
#include "world/reshape.hpp"
#include "world/world.hpp"

// The everyday edits. Each works on the draft's selection, and leaves what it makes selected.
// `world` is the snapshot of the draft's document as the edit begins.
namespace oz::edit {

// Smaller than this, a brush is too thin to grab again.
inline constexpr double kLeastSize = 0.05;

// The box round those of the items that have a place.
std::optional<Extents> boundsOf(const World& world, std::span<const ItemId> ids);
// What snaps and stands: the box round their brushes and volumes, or else round their points.
std::optional<Extents> bodyOf(const World& world, std::span<const ItemId> ids);

// Replaces each selected item's line.
using LineChange = std::function<Result<std::string>(const Item&)>;
Result<void> changeEach(Change& draft, const World& world, const LineChange& change);

// Moves, turns or mirrors these items. The groups that are wholly among them keep their pose.
Result<void> carry(Change& draft, const World& world, std::span<const ItemId> ids,
                   const Motion& motion);
// The items as they are placed one by one: each whole group together, and the others alone.
std::vector<Ids> thingsIn(const World& world, std::span<const ItemId> ids);

Result<void> moveBy(Change& draft, const World& world, DVec3 offset);
Result<void> turnBy(Change& draft, const World& world, DVec2 pivot, double degrees);
// Moves one face of each item's own extents by this much; the opposite face stays.
Result<void> moveFace(Change& draft, const World& world, int axis, bool upper, double distance);

Result<void> remove(Change& draft);

// Brushes and groups fall together, and entities each on its own, until they rest on a solid.
Result<void> dropToFloor(Change& draft, const Solids& solids);

}  // namespace oz::edit
