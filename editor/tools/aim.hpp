#pragma once

#include <optional>
#include <vector>

#include "geometry/picking.hpp"
#include "state/editor.hpp"

// What the pointer points at.
namespace oz::editor {

// Nearest first, without what is hidden.
std::vector<Hit> hitsUnder(const Editor& editor, const World& world, const Pointer& pointer);
// The same, without what is locked.
std::vector<Hit> pickableUnder(const Editor& editor, const Pointer& pointer);

// Somewhere to build: a brush or the terrain, else the plane z = 0, else the air ahead. In a
// drawing it is the plane of the picture, at the depth of the selection.
struct Spot {
  DVec3 point{0};
  int axis = 2;  // of the surface's normal
  int side = 1;  // its sign
  ItemId item = ItemId::None;
};
Spot spotUnder(const Editor& editor, const Pointer& pointer);
// The same, moved within its surface to the grid.
Spot gridSpotUnder(const Editor& editor, const Pointer& pointer);

int dominantAxis(Vec3 direction);
DVec3 unitAlong(int axis);

// Where the pointer meets the plane through the origin. None where it only grazes it, so that a
// plane seen edge-on cannot fling anything.
std::optional<DVec3> onPlane(const Pointer& pointer, DVec3 origin, DVec3 normal);
// How far along the line the pointer is, from the origin.
std::optional<double> alongLine(const Pointer& pointer, DVec3 origin, DVec3 direction);

// The numbers that the user has typed during a drag.
std::vector<double> typedNumbers(std::string_view typed);

}  // namespace oz::editor
