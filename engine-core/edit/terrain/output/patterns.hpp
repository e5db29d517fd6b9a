#pragma once

#include <string>

#include "edit/terrain/source/grid.hpp"

// The images that tile. Each is painted once.
namespace oz::terrain {

// A chunk's own image holds its colours and its light, and is too coarse for the player's eye. So
// the mesh is drawn again in see-through black, with one of these patterns.
enum class Grain : std::uint8_t { Grass, Grit, Smooth, Rock, Masonry };
inline constexpr int kGrainCount = 5;
inline constexpr int kGrainUnits = 8;  // to a repeat
inline constexpr int kGrainTexels = 192;
// The mean opacity of each.
inline constexpr float kGrainDarkness = 0.2F;

// Side by side.
const std::string& grainPng();
// In the order of kWaterImages.
const std::array<std::string, 3>& waterPngs();

// From about -1 to 1, with features of a few points.
inline constexpr int kSpeckleSide = 256;
const Field& speckles();

}  // namespace oz::terrain
