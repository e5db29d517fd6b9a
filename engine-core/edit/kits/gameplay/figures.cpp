#include "edit/kits/gameplay/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"

namespace oz::edit {
namespace {

// Darker than they look: the game applies a gamma.
constexpr Vec3 kIronColour{0.1F, 0.1F, 0.12F};
constexpr Vec3 kStoneColour{0.3F, 0.29F, 0.26F};
constexpr Vec3 kWoodColour{0.27F, 0.15F, 0.06F};
constexpr Vec3 kBrassColour{0.8F, 0.5F, 0.08F};
constexpr Vec3 kRedColour{0.7F, 0.04F, 0.03F};
constexpr Vec3 kSparkColour{0.15F, 0.75F, 1};
// So that no figure floats over a slope.
constexpr double kFigureRoot = -0.8;

}  // namespace

void Figure::addPrism(std::span<const DVec3> start, std::span<const DVec3> end, Vec3 colour) {
  auto part = std::ranges::find(parts_, Vec4{colour, 1}, &ModelPart::colour);
  if (part == parts_.end()) part = parts_.insert(part, {.colour = {colour, 1}});
  const auto addTriangle = [&](std::array<DVec3, 3> corners) {
    // Rounded, so that every system's sines give the same bytes.
    for (DVec3& corner : corners)
      corner = rounded({KitFrame{{0, 0}, forward_}.at(corner.x, corner.y), corner.z}, 3);
    const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (normal == DVec3{0}) return;
    for (const DVec3& corner : corners)
      part->vertices.push_back({Vec3{corner}, Vec3{glm::normalize(normal)}});
  };
  for (std::size_t side = 0; side < start.size(); ++side) {
    const std::size_t next = (side + 1) % start.size();
    addTriangle({start[side], start[next], end[next]});
    addTriangle({start[side], end[next], end[side]});
    addTriangle({start[0], start[next], start[side]});
    addTriangle({end[0], end[side], end[next]});
  }
}

void Figure::addRod(DVec3 start, DVec3 end, Range radii, Vec3 colour, int sides) {
  const DVec3 way = glm::normalize(end - start);
  const DVec3 left =
      glm::normalize(glm::cross(way, std::abs(way.z) > 0.9 ? DVec3{1, 0, 0} : DVec3{0, 0, 1}));
  std::vector<DVec3> first;
  std::vector<DVec3> second;
  for (int side = 0; side < sides; ++side) {
    const double angle = glm::radians(360.0 * side / sides);
    const DVec3 out = left * std::cos(angle) + glm::cross(way, left) * std::sin(angle);
    first.push_back(start + out * radii.low);
    second.push_back(end + out * radii.high);
  }
  addPrism(first, second, colour);
}

void Figure::addBlock(DVec3 low, DVec3 high, Vec3 colour) {
  const auto at = [&](double z) {
    return std::array{DVec3{low.x, low.y, z}, DVec3{high.x, low.y, z}, DVec3{high.x, high.y, z},
                      DVec3{low.x, high.y, z}};
  };
  addPrism(at(low.z), at(high.z), colour);
}

void Figure::addTo(KitBuilder& builder) const {
  builder.addModel(modelAt(parts_, Vec3{foot_}, builder.around().isMirrored()));
}

void addLever(KitBuilder& builder, DVec3 foot, DVec2 forward) {
  Figure lever{foot, forward};
  lever.addBlock({-0.6, -0.7, kFigureRoot}, {0.6, 0.7, 0.25}, kStoneColour);
  lever.addBlock({-0.4, -0.5, 0.25}, {0.4, 0.5, 0.9}, kStoneColour);
  for (const double side : {-1.0, 1.0})
    lever.addRod({side * 0.12, 0, 0.9}, {side * 0.28, 0, 0.9}, {0.42, 0.36}, kIronColour, 12);
  lever.addRod({-0.34, 0, 1.05}, {0.34, 0, 1.05}, {0.08, 0.08}, kBrassColour);
  lever.addRod({0, 0, 0.9}, {0, 0.6, 2}, {0.07, 0.05}, kBrassColour);
  lever.addRod({0, 0.54, 1.89}, {0, 0.78, 2.33}, {0.1, 0.13}, kRedColour, 8);
  lever.addTo(builder);
}

void addSign(KitBuilder& builder, DVec3 foot) {
  Figure sign{foot, {1, 0}};
  sign.addRod({0, 0, kFigureRoot}, {0, 0, 2.6}, {0.11, 0.09}, kWoodColour);
  sign.addBlock({-0.35, -0.15, 2}, {0.95, -0.07, 2.4}, kWoodColour * 1.6F);
  sign.addBlock({0.07, -0.9, 1.5}, {0.15, 0.35, 1.9}, kWoodColour * 1.6F);
  sign.addTo(builder);
}

void addFlag(KitBuilder& builder, DVec3 foot) {
  Figure flag{foot, {1, 0}};
  flag.addRod({0, 0, kFigureRoot}, {0, 0, 0.4}, {0.9, 0.35}, kStoneColour, 7);
  flag.addRod({0, 0, 0.4}, {0, 0, 6}, {0.08, 0.06}, kWoodColour);
  flag.addRod({0, 0, 6}, {0, 0, 6.4}, {0.13, 0}, kBrassColour);
  flag.addBlock({0.05, -0.02, 4.6}, {1.2, 0.02, 5.9}, kRedColour);
  flag.addBlock({1.2, -0.02, 5.45}, {2, 0.02, 5.9}, kRedColour);
  flag.addBlock({1.2, -0.02, 4.6}, {2, 0.02, 5.05}, kRedColour);
  flag.addTo(builder);
}

void addPortcullis(KitBuilder& builder, DVec3 foot, DVec2 forward, double width, double height) {
  constexpr double kBarsApart = 0.6;
  constexpr double kRailsApart = 1.3;
  Figure bars{foot, forward};
  const int gaps = static_cast<int>(std::round(width / kBarsApart));
  for (int bar = 0; bar < gaps; ++bar) {
    const double across = width * ((bar + 0.5) / gaps - 0.5);
    bars.addRod({0, across, 2 * kFigureRoot}, {0, across, height}, {0.08, 0.08}, kIronColour);
  }
  for (int rail = 0; (rail + 0.5) * kRailsApart < height; ++rail) {
    const double z = (rail + 0.4) * kRailsApart;
    bars.addBlock({-0.11, -width / 2, z}, {0.11, width / 2, z + 0.16}, kIronColour);
  }
  bars.addRod({-0.18, 0, 1.9}, {0.18, 0, 1.9}, {0.45, 0.45}, kBrassColour, 8);
  bars.addBlock({-0.2, -0.06, 1.68}, {0.2, 0.06, 2.08}, kIronColour);
  bars.addTo(builder);
}

void addPad(KitBuilder& builder, DVec3 foot, double radius) {
  constexpr int kPadSides = 16;
  Figure pad{foot, {1, 0}};
  pad.addRod({0, 0, kFigureRoot}, {0, 0, 0.12}, {radius * 1.25, radius}, kStoneColour, kPadSides);
  pad.addRod({0, 0, 0}, {0, 0, 0.15}, {radius * 0.85, radius * 0.85}, kSparkColour, kPadSides);
  pad.addRod({0, 0, 0}, {0, 0, 0.18}, {radius * 0.6, radius * 0.6}, kIronColour, kPadSides);
  pad.addRod({0, 0, 0}, {0, 0, 0.21}, {radius * 0.25, radius * 0.25}, kSparkColour, 4);
  pad.addTo(builder);
  builder.add(fmt::format(
      "ParticleEmitter sparks {} rate=24 life=1.6 speed=1.8 spread=4 sizeStart=0.35 radius={} "
      "dirX=0 dirY=0 dirZ=1 r=90 g=220 b=255 rEnd=10 gEnd=40 bEnd=120 tex={}",
      pointText(foot + DVec3{0, 0, 0.3}), formatRounded(radius * 0.7), kMistImage));
}

}  // namespace oz::edit
