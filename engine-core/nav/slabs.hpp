#pragma once

#include <vector>

#include "nav/rect.hpp"
#include "play/player/course.hpp"

namespace oz::nav {

enum class SlabKind : std::uint8_t {
  Solid,
  Ground,  // level terrain, or the lid of its box: it holds the player up and never blocks
  Relief,  // the same, for a patch of the heightmap, at about its height
  Avoid,   // it blocks, and holds nobody up
};

// Whatever holds the player up or is in the way.
struct Slab {
  Aabb box;
  ItemId item = ItemId::None;
  SlabKind kind = SlabKind::Solid;
  float unevenness = 0;  // how far a patch's ground strays from its top, up or down

  float top() const { return box.max.z; }
  bool blocks() const { return kind == SlabKind::Solid || kind == SlabKind::Avoid; }
  bool supports() const { return kind != SlabKind::Avoid; }
};

// The solids, and the terrain to some way beyond the world's bounds.
std::vector<Slab> slabsOf(const Solids& solids, Budget& budget);

}  // namespace oz::nav
