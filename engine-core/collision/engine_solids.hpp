#pragma once

#include <string>
#include <vector>

#include "world/world.hpp"

namespace oz {

// The game's own list after loading: every piece, in its order, after its merges.
struct EngineSolids {
  std::vector<Aabb> solids;
  std::vector<std::size_t> terrain;  // places in `solids`
  std::vector<Aabb> quantum;
};

// Takes every heightmap image as loading. Fails when the cuts make too many pieces to list.
Result<EngineSolids> engineSolids(const World& world);

std::string toJson(const EngineSolids& list);

}  // namespace oz
