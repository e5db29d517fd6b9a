#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "world/world.hpp"

namespace oz {

struct HeightPixels {
  int columns = 0;
  int rows = 0;
  std::vector<std::uint8_t> grey;  // row 0 first
};
using HeightPixelsPtr = std::shared_ptr<const HeightPixels>;

// A heightmap as the player feels it, which is not where the game draws it.
struct Terrain {
  ItemId item = ItemId::None;
  Aabb box;            // centred on the origin, as the drawn mesh is
  bool hasLid = true;  // the box is uncut: it never blocks, and its top is an unseen floor
  Vec3 origin{0};      // the corner of the relief
  Vec3 extent{0};      // of the relief, signed
  HeightPixelsPtr pixels;

  // Outside the relief, the ground is level and endless.
  float heightAt(Vec2 point) const;
};

// The last heightmap whose image loads. `pixels`, if given, stands for every image.
std::optional<Terrain> terrainOf(const World& world, const HeightPixelsPtr& pixels = nullptr);

// The game takes any solid with these bounds for the terrain's box.
bool isTerrainBox(const Terrain& terrain, const Aabb& box);

}  // namespace oz
