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

// Replaces each selected item's line. It is refused when a line would leave the world's limits.
using LineChange = std::function<Result<std::string>(const Item&)>;
Result<void> changeEach(Change& draft, const World& world, const LineChange& change);

// Puts new statements beside their kin. Zones and path nodes get names of their own.
Result<void> addLines(Change& draft, const World& world, std::span<const std::string> lines);

Result<void> moveBy(Change& draft, const World& world, DVec3 offset);
Result<void> turnBy(Change& draft, const World& world, DVec2 pivot, double degrees);
// Moves one face of each item's own extents by this much; the opposite face stays.
Result<void> moveFace(Change& draft, const World& world, int axis, bool upper, double distance);

Result<void> remove(Change& draft);

// Adds `count` copies of the selection, after it. change(item, n) gives copy n of an item, from 1.
using CopyChange = std::function<std::string(const Item&, int)>;
Result<void> addCopies(Change& draft, const World& world, int count, const CopyChange& change);
Result<void> duplicate(Change& draft, const World& world, DVec3 offset);

// Brushes fall together, and entities each on its own, until they rest on a solid.
Result<void> dropToFloor(Change& draft, const Solids& solids);

// The selection as Ozone text, and such text as new items.
std::string copyText(const Document& document, std::span<const ItemId> ids);
Result<void> paste(Change& draft, const World& world, std::string_view text);

}  // namespace oz::edit
