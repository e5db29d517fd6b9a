#pragma once

#include <vector>

#include "nav/rect.hpp"
#include "play/player/course.hpp"

namespace oz::nav {

enum class SlabKind : std::uint8_t {
  Solid,
  Ground,   // level terrain, or the lid of its box: it holds the player up and never blocks
  Relief,   // the same, for a patch of the heightmap, at about its height
  Quantum,  // it holds a player who looks away, and lets one through who looks at it
};

// Whatever holds the player up or is in the way.
struct Slab {
  Aabb box;
  ItemId item = ItemId::None;
  SlabKind kind = SlabKind::Solid;
  float unevenness = 0;  // how far a patch's ground strays from its top, up or down

  float top() const { return box.max.z; }
  bool blocks() const { return kind == SlabKind::Solid; }
  // Whether it stops a fall, even if the player would go on.
  bool catches() const { return kind != SlabKind::Quantum; }
};

// The solids, and the terrain to some way beyond the world's bounds.
std::vector<Slab> slabsOf(const Solids& solids, Budget& budget);

}  // namespace oz::nav
