#pragma once

#include <cstdint>

#include "edit/terrain/source/grid.hpp"

// Terrain uses only the arithmetic that IEEE 754 rounds exactly, and no sine or power from the C
// library, so that a source gives the same bytes on every platform.
namespace oz::terrain {

// 0 up to `from`, 1 from `to`, and smooth between. `to` may be the lower.
inline float ease(float from, float to, float value) {
  const float part = std::min(std::max((value - from) / (to - from), 0.0F), 1.0F);
  return part * part * (3 - 2 * part);
}

// From about -1 to 1, with a feature to each unit. With a period, it tiles.
float noise(Vec2 place, std::uint32_t seed, Cell period = Cell{0});
// Octaves of it, each twice as fine and `gain` as strong.
float roughNoise(Vec2 place, int octaves, std::uint32_t seed, float gain = 0.5F,
                 Cell period = Cell{0});
// From 0 to about 1, with sharp crests.
float ridgeNoise(Vec2 place, int octaves, std::uint32_t seed);

}  // namespace oz::terrain
