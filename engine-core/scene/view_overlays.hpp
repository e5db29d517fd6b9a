#pragma once

#include "collision/solids.hpp"
#include "nav/reach.hpp"
#include "scene/overlay.hpp"

// What the Collision and Reach views lay over the world. These need no OpenGL, so they may be made
// on a worker and given to a frame as static overlays. Their legends are in legend.hpp.
namespace oz::render {

Overlay solidsOverlay(const Solids& solids);

// Tints each floor by how the player gets there, and marks the entities that are out of reach.
Overlay reachOverlay(const nav::Reach& reach);

}  // namespace oz::render
