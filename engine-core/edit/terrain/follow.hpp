#pragma once

#include "edit/terrain/placed.hpp"

// What stands on a terrain.
namespace oz::terrain {

// Moves it up and down as the ground under it has moved.
Result<void> followGround(edit::Change& draft, const World& world, const Placed& before,
                          const Placed& after);
// For new ground: lifts out the entities that it buries, finds the player a start, and makes the
// sky zone hold it all.
void moveOnto(edit::Change& draft, const World& world, const Placed& placed);

}  // namespace oz::terrain
