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

// Edges are enough: whoever can jump over a wall or a floor can also land on it.
std::vector<Leak> findLeaks(const Reach& reach, Budget& budget);

// Groups the boxes that lie within `margin` of one another. Each group lists places, rising.
std::vector<std::vector<std::size_t>> clusters(std::span<const Aabb> boxes, Vec3 margin);

}  // namespace oz::nav
