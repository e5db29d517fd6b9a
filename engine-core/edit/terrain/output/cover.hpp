#pragma once

#include "assets/images/image.hpp"
#include "edit/terrain/ground/ground.hpp"

// What the ground is covered with, and how it is lit.
namespace oz::terrain {

// At one point. All run from 0 to 1. Each material lies over those before it, and all over grass.
struct Cover {
  float dirt = 0;
  float sand = 0;
  float rock = 0;
  float snow = 0;
  float stone = 0;  // under a wall, which takes its colour from there
  float shadow = 0;
  float hollow = 0;  // how much of the sky is hidden
  float facing = 1;  // over 1 toward the sun: the game's own light hardly shows a gentle slope
  float height = 0;  // in units
  float water = 0;   // the level of any that is near, or kDry
  float churn = 0;
};

// All that a chunk's images are made from.
struct ChunkCover {
  Window cells;
  Grid<Cover> points;
  Climate climate = Climate::Green;
  std::uint32_t seed = 0;
  bool hasWater = false;
};

ChunkCover coverOf(const Source& source, const Ground& ground, const Window& cells);

struct Baked {
  Image ground;
  Image water;  // the shallows and the foam, which lie over the water that moves
};

Baked bake(const ChunkCover& cover, int texelsPerUnit);

}  // namespace oz::terrain
