#pragma once

#include "edit/terrain/placed.hpp"

// Building a terrain into a world.
namespace oz::terrain {

struct Build {
  Placed before;  // with no land, for a new terrain
  Placed after;
  std::map<std::string, FileBytes> files;  // by name; null for one that goes
  std::vector<std::string> lines;          // none for a sketch
};

// The slow part, which any thread may do. `origin` is for ground that gets another corner.
Build buildTerrain(const World& world, const Placed& placed, Source source, Finish finish,
                   std::optional<DVec3> origin = {});
// Lines and files that come out as they were stay as they are. What stands on the ground follows
// it. A sketch changes files alone, and is for previews.
Result<void> writeTerrain(edit::Change& draft, const World& world, const Build& build);
// Both.
Result<void> reshapeTerrain(edit::Change& draft, const World& world, const Placed& placed,
                            Source source);

// After any change: a terrain that was turned or mirrored gets the source for that, and walls open
// under the bridges and floors that now cross them.
Result<void> settleTerrains(edit::Change& draft, const World& before);

// The way to the world's strongest sun.
Vec3 sunOf(const World& world);

}  // namespace oz::terrain
