#pragma once

#include <span>
#include <vector>

#include "collision/shapes.hpp"
#include "collision/terrain.hpp"

namespace oz {

struct Solid {
  Aabb box;
  ItemId item = ItemId::None;  // the line that added it

  float top() const { return box.max.z; }
  bool operator==(const Solid&) const = default;
};

enum class Splitting : std::uint8_t {
  AsTheGame,  // pieces overlap, so their number grows with about the cube of the cuts in a solid
  Disjoint,   // the same space in far fewer pieces, and without the game's cap
};

struct CsgResult {
  std::vector<Solid> solids;  // in the game's order
  std::vector<ItemId> cappedCuts;
  std::optional<ItemId> firstCutLeftOut;  // when it ran out of pieces or work, and so left the rest
};

// Every line's shape in file order, the terrain's box included.
std::vector<CollisionShape> collisionShapes(const World& world,
                                            const std::optional<Terrain>& terrain);

// Applies the shapes in order. Cuts may make `pieceLimit` pieces in all.
CsgResult applyShapes(std::span<const CollisionShape> shapes, Splitting splitting,
                      std::size_t pieceLimit);

}  // namespace oz
