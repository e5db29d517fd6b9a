#pragma once

#include "edit/terrain/output/boxes.hpp"
#include "world/profile.hpp"

// The Ozone lines of a terrain.
namespace oz::terrain {

// Where a terrain lies, and what its files and zones are called.
struct Site {
  std::string stem;  // "terrain/ground", from the world's folder
  DVec3 origin{0};
};

std::string meshName(const Site& site, Cell chunk);
std::string meshLine(const Site& site, Cell chunk, const Window& cells);
std::string columnLine(const Site& site, const Column& column);

// The game draws meshes after all that blends, so see-through water would vanish behind its own
// bed. The water is opaque, and a mesh over it shows the shallows.
inline constexpr std::array<std::string_view, 3> kWaterImages{"_water.png", "_ripples.png",
                                                              "_fall.png"};
std::vector<std::string> waterLines(const Site& site, const Ground& ground,
                                    std::optional<float> sea, const Profile& profile);

}  // namespace oz::terrain
