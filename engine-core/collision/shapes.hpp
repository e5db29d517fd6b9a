#pragma once

#include <optional>

#include "world/item.hpp"

namespace oz {

enum class ShapeRole : std::uint8_t { Add, Cut, Intersect, Quantum };

// The one box that a line gives the game's collision, before any cutting.
struct CollisionShape {
  Aabb box;
  ItemId item = ItemId::None;
  ShapeRole role = ShapeRole::Add;
};

// Turned and inflated as the game does it, whatever the brush's flags.
Aabb collisionBox(const Brush& brush);

// For a brush, or the unit cube of a trigger or door. A heightmap's box is in terrain.hpp.
std::optional<CollisionShape> collisionShape(const Item& item);

}  // namespace oz
