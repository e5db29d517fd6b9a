#pragma once

#include <string>

#include "assets/models/plants.hpp"
#include "edit/kits/surroundings.hpp"

// A tree, rock or plant where it stands.
namespace oz::edit {

// The least way between two things that collide. The player is 0.6 wide, and stops dead at a wall.
inline constexpr double kPassage = 2;

// What the scatter kit and the scenery brush can put down.
inline constexpr std::string_view kGrowths = "pines|rocks|trees|plants|wood";
// `share` runs from 0 to 1, and chooses within a mix.
Species speciesOf(std::string_view growth, double share);

struct Plant {
  Species species = Species::Pine;
  int variant = 0;
  DVec3 foot{0};
  double turn = 0;
  double size = 1;
};

std::string meshLineOf(const Plant& plant);
// The unseen box of a trunk or a rock. Plants are walked through.
std::optional<std::string> solidLineOf(const Plant& plant, const Surroundings& around);
// The ground that it needs.
double radiusOf(Species species, double size);
// Whether one is too near the other. What collides keeps a passage from its like.
bool crowds(const Plant& a, const Plant& b);

// The height of level, dry and empty ground round the point, if there is such within the area's
// heights.
std::optional<double> footingAt(const Surroundings& around, const Extents& area, DVec2 point,
                                double radius, bool overNothing);

}  // namespace oz::edit
