// The ridge kit, which closes a map in.

#include <algorithm>
#include <cmath>

#include "edit/kits/builder.hpp"
#include "edit/kits/recipes/outline.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

// The floors in the area: solids broad enough to walk on, cut to it.
std::vector<Extents> floorsIn(const Surroundings& around, const Extents& area) {
  std::vector<Extents> floors =
      around.solidsIn({{DVec2{area.min}, -kEndless}, {DVec2{area.max}, kEndless}});
  for (Extents& floor : floors) {
    floor = {{glm::max(DVec2{floor.min}, DVec2{area.min}), floor.min.z},
             {glm::min(DVec2{floor.max}, DVec2{area.max}), floor.max.z}};
  }
  return floors;
}

// From the lowest top to the highest, of the broad solids within a jump of the crag.
Range floorsBeside(const KitBuilder& builder, const KitFrame& frame, Range along) {
  constexpr double kJump = 15;  // at a sprint
  constexpr double kLeastFloor = 3;
  Range tops{builder.from().z, builder.from().z};
  const Extents beside =
      frame.box({0, kJump}, {along.low - kJump, along.high + kJump}, {-kEndless, kEndless});
  for (const Extents& floor : builder.around().solidsIn(beside)) {
    tops.low = std::min(tops.low, floor.max.z);
    if (std::min(floor.size().x, floor.size().y) >= kLeastFloor)
      tops.high = std::max(tops.high, floor.max.z);
  }
  return tops;
}

// A peak stands behind the crag's face, and has no collision.
void addPeak(KitBuilder& builder, DVec3 foot, double radius, double height) {
  const KitLook rock{builder.text("texture"), 8, flag::kNoBspCuts};
  const double turn = builder.random(10, 80);
  if (builder.cylindersKeepColour()) {
    constexpr int kSides = 5;
    builder.addCone(foot, height, {radius * builder.random(0.1, 0.35), radius}, kSides, turn, rock);
    return;
  }
  const DVec2 half{radius * 0.5, radius * 0.35};
  builder.addBox({{DVec2{foot} - half, foot.z}, {DVec2{foot} + half, foot.z + height * 0.85}}, rock,
                 turn);
}

Range withCorners(const OutlineEdge& edge, double thickness) {
  return {edge.along.low - (edge.turnsOutAtLow ? thickness : 0),
          edge.along.high + (edge.turnsOutAtHigh ? thickness : 0)};
}

void addRidgeSide(KitBuilder& builder, const OutlineEdge& edge) {
  const double thickness = builder.number("thickness");
  const double height = builder.number("height");
  const double rough = builder.number("rough");
  const double level = builder.from().z;
  const Range whole = withCorners(edge, thickness);
  const double crag = builder.number("crag");
  double lastTop = level;
  for (double at = whole.low; at < whole.high;) {
    Range along{at, at + crag * builder.random(0.6, 1.4)};
    if (whole.high - along.high < crag / 2) along.high = whole.high;
    const Range floors = floorsBeside(builder, edge.frame, along);
    const double swing = builder.random(-0.3, 0.3) * rough;
    const double wanted = std::max(level + height * (1 + swing),
                                   floors.high + kLeastBarrier + (swing + 0.3) * kLeastBarrier);
    double top = level + height + std::round((wanted - level - height) / kCragStep) * kCragStep;
    if (rough > 0 && std::abs(top - lastTop) < kCragStep / 2) top += kCragStep;
    const double jut = builder.random(0, 1.2 * rough);
    builder.addBox(edge.frame.box({-thickness, jut}, along, {floors.low - 2, top}),
                   {builder.text("texture"), 8});
    if (builder.random(0, 1) < builder.number("peaks")) {
      const double radius = crag * builder.random(0.7, 1);
      const DVec2 foot = edge.frame.at(-radius - 0.2, along.middle());
      addPeak(builder, {foot, floors.low - 2}, radius,
              top - floors.low + 2 + height * builder.random(0.35, 0.9));
    }
    lastTop = top;
    at = along.high;
  }
}

// Solid and never drawn, for an edge that must stay open to the eye, such as a shore.
void addUnseenSide(KitBuilder& builder, const OutlineEdge& edge) {
  constexpr double kOutOfReach = 12;
  const double thickness = builder.number("thickness");
  const Range along = withCorners(edge, thickness);
  if (along.length() <= 0) return;
  const Range floors = floorsBeside(builder, edge.frame, along);
  const double top =
      std::max(builder.from().z + builder.number("height"), floors.high + kOutOfReach);
  const Extents wall = edge.frame.box({-thickness, 0}, along, {floors.low - 2, top});
  builder.add(withKey(boxLine(wall), Key::Flags, flag::kCollisionProxy));
}

}  // namespace

Result<void> buildRidge(KitBuilder& builder) {
  constexpr double kLeastSide = 8;
  const auto addSide = builder.text("style") == "unseen" ? addUnseenSide : addRidgeSide;
  if (builder.text("outline") == "line") {
    const KitFrame line = frameBetween(DVec2{builder.from()}, DVec2{builder.to()});
    addSide(builder, {{line.origin, {line.along.y, -line.along.x}},
                      {0, line.forwardOf(DVec2{builder.to()})}});
    return {};
  }
  Extents area = builder.area();
  const bool clicked = area.size().x == 0 && area.size().y == 0;
  const std::optional<Extents> all = clicked ? builder.around().bounds() : std::nullopt;
  if (all) area = {all->min - 1.0, all->max + 1.0};
  if (isShorter(std::min(area.size().x, area.size().y), kLeastSide))
    return Error{"A ridge needs at least 8 by 8 to go round"};
  std::vector<Extents> floors;
  if (builder.text("outline") == "floor") floors = floorsIn(builder.around(), area);
  if (floors.empty()) floors = {area};
  const Result<std::vector<OutlineEdge>> outline = outlineOf(floors);
  if (!outline) return outline.error();
  for (const OutlineEdge& edge : *outline) addSide(builder, edge);
  return {};
}

}  // namespace oz::edit
