#pragma once

#include "edit/operations/operations.hpp"

// Cuts that leave plain boxes. The game's `sub` cuts collision alone, so a hole that can be seen
// has to be made of the boxes round it. The pieces keep the box's keys and the size of its texture.
// Selected items that are not boxes, or that the cut misses, stay as they are.
namespace oz::edit {

// What is left of the box round the holes.
std::vector<Extents> piecesAround(const Extents& box, std::span<const Extents> holes);
// The line of a box that is turned by quarters, as one with these bounds in the world.
std::string pieceOf(const Item& box, const Extents& bounds, const Profile& profile);
bool isUprightBox(const Item& item);

Result<void> splitAt(Change& draft, const World& world, int axis, double at);
Result<void> cutOut(Change& draft, const World& world, const Extents& hole);
Result<void> hollow(Change& draft, const World& world, double thickness);

}  // namespace oz::edit
