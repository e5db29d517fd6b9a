#pragma once

#include "edit/terrain/placed.hpp"

namespace oz::terrain {

// The shadows that the world's trees, rocks and buildings cast on a terrain, from 0 to 1 at each of
// its points. `sun` is the way to the sun.
Field shadeOn(const World& world, const Placed& placed, Vec3 sun);

}  // namespace oz::terrain
