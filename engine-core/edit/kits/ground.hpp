#pragma once

#include <span>
#include <vector>

#include "edit/kits/placed.hpp"

// The holes that kits dig. The game's `sub` cuts collision alone, so a hole is made of the boxes
// round it, and the kit's comment keeps the whole box that they came from.
namespace oz::edit {

// The solid brushes that reach into the region.
std::vector<const Item*> solidsIn(const World& world, const Extents& region);
// The boxes that a hole here would be cut from, as they were before any kit dug in them.
std::vector<Extents> groundFor(const World& world, const Extents& hole);
// What is left of the cut's box.
std::vector<const Item*> piecesOf(const World& world, const Cut& cut);
// The cut that has left this hole, as far as the boxes round it tell.
std::optional<Cut> cutAt(const World& world, const Extents& part);

// Closes the cuts of the kit with this heading, which may be gone. Other kits' holes stay.
void closeGround(Change& draft, const World& world, ItemId heading, std::span<const Cut> cuts);
// Makes the ground agree with the kit's hole. Unless it `hasMoved`, a kit that lies in its cuts
// leaves alone what has been put there since.
void digGround(Change& draft, const World& world, ItemId heading, bool hasMoved);

}  // namespace oz::edit
