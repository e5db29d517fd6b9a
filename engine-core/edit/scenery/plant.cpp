#include "edit/scenery/plant.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "edit/kits/builder.hpp"
#include "edit/terrain/ground/ground.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

bool collides(Species species) {
  return species != Species::Bush && species != Species::Grass;
}

constexpr double kElbowRoom = 1.8;

// The lowest of the ground round the point, so that nothing stands on air.
std::optional<double> footingOnTerrain(const Surroundings& around, DVec2 point, double radius,
                                       double height) {
  constexpr double kOverAnySlope = 3;
  for (const DVec2 corner : {DVec2{0}, DVec2{-1, -1}, DVec2{-1, 1}, DVec2{1, -1}, DVec2{1, 1}}) {
    const std::optional<Surroundings::Terrain> ground = around.terrainAt(point + corner * radius);
    if (!ground || !ground->isOpen) return std::nullopt;
    height = std::min(height, ground->height);
  }
  const DVec2 room{radius + kElbowRoom};
  const Extents column{{point - room, height + kLengthTolerance},
                       {point + room, height + kLeastBarrier}};
  if (around.hasBuildingIn(column) ||
      around.isTaken({column.min - DVec3{0, 0, kOverAnySlope}, column.max}))
    return std::nullopt;
  return height;
}

}  // namespace

Species speciesOf(std::string_view growth, double share) {
  using enum Species;
  constexpr std::array kWood{Pine, Pine, Pine, Pine, Tree, Tree, Bush, Bush, Grass, Rock};
  constexpr double kBushes = 0.35;
  if (growth == "rocks") return Rock;
  if (growth == "trees") return Tree;
  if (growth == "plants") return share < kBushes ? Bush : Grass;
  if (growth != "wood") return Pine;
  return kWood[std::min(static_cast<std::size_t>(share * kWood.size()), kWood.size() - 1)];
}

std::string meshLineOf(const Plant& plant) {
  return fmt::format("Mesh.Static {} {} {} scale={}", plantPath(plant.species, plant.variant),
                     pointText(plant.foot), formatRounded(plant.turn, 0),
                     formatRounded(plant.size));
}

std::optional<std::string> solidLineOf(const Plant& plant, const Surroundings& around) {
  constexpr double kRockCore = 0.75;
  constexpr double kPlainLedge = 0.3;
  // No jump gets on top, to stand among the boughs.
  constexpr double kTrunkHeight = 6;
  if (!collides(plant.species)) return std::nullopt;
  const bool isRock = plant.species == Species::Rock;
  const double half = roundedTo((isRock ? kRockRadius * kRockCore : kTrunkRadius) * plant.size, 2);
  // A jump from the steepest walked slope gets 12.5 above the ground where it lands. Whoever got on
  // top could go on to the terrain's unseen walls.
  constexpr double kOverAnyJump = 13;
  const double own = isRock ? kRockHeight * plant.size : kTrunkHeight * std::max(plant.size, 1.0);
  const double least =
      around.terrainAt(plant.foot) ? kOverAnyJump : around.profile().stepHeight + kPlainLedge;
  const double height = std::max(own, least);
  const Extents box{plant.foot - DVec3{half, half, 0},
                    plant.foot + DVec3{half, half, roundedTo(height, 2)}};
  return withKey(boxLine({rounded(box.min, 3), rounded(box.max, 3)}), Key::Flags,
                 flag::kCollisionProxy);
}

double radiusOf(Species species, double size) {
  constexpr double kTreeFoot = 0.6;
  return size * (species == Species::Rock ? kRockRadius : kTreeFoot);
}

bool crowds(const Plant& a, const Plant& b) {
  const DVec2 apart = glm::abs(DVec2{a.foot - b.foot});
  const double passage = collides(a.species) && collides(b.species) ? kPassage : 0;
  return std::max(apart.x, apart.y) <
         radiusOf(a.species, a.size) + radiusOf(b.species, b.size) + passage;
}

std::optional<double> footingAt(const Surroundings& around, const Extents& area, DVec2 point,
                                double radius, bool overNothing) {
  constexpr double kHighestFooting = 0.5;
  if (const auto ground = around.terrainAt(point))
    return footingOnTerrain(around, point, radius, ground->height);
  const double room = radius + kElbowRoom;
  const Extents column{{point - room, area.min.z - kHighestFooting},
                       {point + room, area.max.z + kLeastBarrier}};
  std::optional<Extents> highest;
  for (const Extents& solid : around.solidsIn(column)) {
    if (!highest || solid.max.z > highest->max.z) highest = solid;
  }
  if (!highest && !overNothing) return std::nullopt;
  const double floor = highest ? highest->max.z : area.min.z;
  if (floor > area.max.z + kHighestFooting) return std::nullopt;
  for (const DVec2 corner : {DVec2{-1, -1}, DVec2{-1, 1}, DVec2{1, -1}, DVec2{1, 1}}) {
    const DVec2 at = point + corner * radius;
    if (highest && !around.showsFloorAt({at, floor})) return std::nullopt;
  }
  if (around.isTaken({{point - room, floor - 1}, {point + room, floor + 3}})) return std::nullopt;
  return floor;
}

}  // namespace oz::edit
