#pragma once

#include "edit/operations/operations.hpp"

// Edits that place many items at once. Axes are 0, 1 and 2 for x, y and z.
namespace oz::edit {

enum class Edge : std::uint8_t { Low, Centre, High };

// To that edge of the box round them all.
Result<void> align(Change& draft, const World& world, int axis, Edge edge);
// Makes the gaps equal; the outermost two stay.
Result<void> distribute(Change& draft, const World& world, int axis);
// Across the selection's middle, along x or y.
Result<void> mirror(Change& draft, const World& world, int axis);

// `count` includes the original, which stays selected with its copies.
Result<void> arrayInLine(Change& draft, const World& world, int count, DVec3 step);
Result<void> arrayInRing(Change& draft, const World& world, int count, DVec2 centre,
                         double arcDegrees = 360);

}  // namespace oz::edit
