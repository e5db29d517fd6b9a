#pragma once

#include <vector>

#include "edit/operations/operations.hpp"

// The ground as kits see it, and the basins that they cut in it.
namespace oz::edit {

// The boxes round the solid brushes that reach into the region.
std::vector<Extents> groundIn(const World& world, const Extents& region);
// Whether a solid is drawn just under the point. A cylinder collides as a box, but its corners show
// nothing to stand a tree on.
bool showsFloorAt(const World& world, DVec3 point);
// Whether a box that can be cut reaches into the region.
bool canCutGround(const World& world, const Extents& region);

// Cuts the hole out of every upright solid box, and gives what each one lost.
Result<std::vector<Extents>> cutGround(Change& draft, const World& world, const Extents& hole);
// Undoes a cut: the boxes round it grow together again. A cut that is no longer a hole among the
// pieces of its box is left alone.
bool mendGround(Change& draft, const World& world, const Extents& cut);

}  // namespace oz::edit
