#pragma once

#include <vector>

#include "nav/reach.hpp"

namespace oz::nav {

// A straight edge of a reached floor, past which the player falls for ever.
struct Leak {
  Aabb edge;  // flat on two axes
  Vec2 outward{0};
  ItemId floor = ItemId::None;

  float length() const { return edge.size().x + edge.size().y; }
};

// Edges are enough: whoever can jump over a wall or a floor can also land on it. One is left out
// if a teleport or a portal catches every fall from it.
std::vector<Leak> findLeaks(const Reach& reach, Budget& budget);

// Keys with which the player goes that way and falls out of the world. None if no walk or jump
// does.
std::vector<play::Input> fallFrom(const Reach& reach, const play::Player& player, Vec2 outward);

// Groups the boxes that lie within `margin` of one another. Each group lists places, rising.
std::vector<std::vector<std::size_t>> clusters(std::span<const Aabb> boxes, Vec3 margin);

}  // namespace oz::nav
