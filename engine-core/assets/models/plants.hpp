#pragma once

#include <array>
#include <string>

#include "assets/models/model.hpp"

// Our own trees, rocks and plants. The game cuts no texel out of a model, so all foliage is solid,
// and all share one texture, so that any mix of them is one part.
namespace oz {

// In a world's folder. The editor writes and removes the files in it.
inline constexpr std::string_view kGeneratedFolder = "Models/ozedit/";
// A prefab's file has no such folder, and the game's validator fails a line whose model is missing.
// So there, these lines are comments that begin thus.
inline constexpr std::string_view kGeneratedLine = "# generated ";
std::string withGeneratedLines(std::string_view prefab);

enum class Species : std::uint8_t { Pine, Tree, Bush, Grass, Rock };
inline constexpr std::array<std::string_view, 5> kSpeciesNames{"pine", "tree", "bush", "grass",
                                                               "rock"};
inline constexpr int kVariants = 4;

// At a scale of 1.
inline constexpr double kPineHeight = 12;
inline constexpr double kTrunkRadius = 0.4;
inline constexpr double kRockRadius = 1.4;
inline constexpr double kRockHeight = 1.6;

// As a Mesh line names it.
std::string plantPath(Species species, int variant);
// Null for any other path.
const ModelPart* plantModel(std::string_view written);

}  // namespace oz
