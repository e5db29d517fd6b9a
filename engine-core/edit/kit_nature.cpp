// The kits of rock and trees: ridge and scatter.

#include <algorithm>
#include <cmath>

#include "edit/kit_builder.hpp"
#include "edit/kit_ground.hpp"
#include "edit/kit_outline.hpp"
#include "format/flags.hpp"

namespace oz::edit {
namespace {

// Neighbouring crags differ by a multiple of this, so that no two make a failed step.
constexpr double kCragStep = 1.5;
constexpr double kLeastBarrier = 6;

// The floors in the area: solids broad enough to walk on, cut to it.
std::vector<Extents> floorsIn(const World& world, const Extents& area) {
  std::vector<Extents> floors =
      groundIn(world, {{DVec2{area.min}, -kEndless}, {DVec2{area.max}, kEndless}});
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
  for (const Extents& floor : groundIn(builder.world(), beside)) {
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

void addRidgeSide(KitBuilder& builder, const OutlineEdge& edge) {
  const double thickness = builder.number("thickness");
  const double height = builder.number("height");
  const double rough = builder.number("rough");
  const double level = builder.from().z;
  const Range whole{edge.along.low - (edge.turnsOutAtLow ? thickness : 0),
                    edge.along.high + (edge.turnsOutAtHigh ? thickness : 0)};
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

// The height of level, dry and empty ground round the point, if there is such.
std::optional<double> footingAt(const KitBuilder& builder, DVec2 point, double radius,
                                bool overNothing) {
  constexpr double kElbowRoom = 1.8;
  constexpr double kHighestFooting = 0.5;
  const World& world = builder.world();
  const Extents area = builder.area();
  const double room = radius + kElbowRoom;
  const Extents column{{point - room, area.min.z - kHighestFooting},
                       {point + room, area.max.z + kLeastBarrier}};
  std::optional<Extents> highest;
  for (const Extents& solid : groundIn(world, column)) {
    if (!highest || solid.max.z > highest->max.z) highest = solid;
  }
  if (!highest && !overNothing) return std::nullopt;
  const double floor = highest ? highest->max.z : area.min.z;
  if (floor > area.max.z + kHighestFooting) return std::nullopt;
  for (const DVec2 corner : {DVec2{-1, -1}, DVec2{-1, 1}, DVec2{1, -1}, DVec2{1, 1}}) {
    const DVec2 at = point + corner * radius;
    if (highest && groundIn(world, {{at - 0.05, floor - 0.05}, {at + 0.05, floor}}).empty())
      return std::nullopt;
  }
  const Aabb around{Vec3{DVec3{point - room, floor - 1}}, Vec3{DVec3{point + room, floor + 3}}};
  for (const Item* item : world.itemsTouching(around)) {
    const Zone* zone = item->as<Zone>();
    const bool isAir = item->as<WindZone>() || item->as<Skybox>() || item->as<Heightmap>() ||
                       (zone && zone->type != ZoneType::Water && zone->type != ZoneType::Ladder);
    if (!item->as<Brush>() && !isAir) return std::nullopt;
  }
  return floor;
}

// Only the trunk collides: a cone would be a block in the air.
void addPine(KitBuilder& builder, DVec3 foot, double size) {
  constexpr int kTiers = 3;
  constexpr int kSlices = 7;
  const double trunk = 0.4 * size;
  const KitLook bark{builder.text("bark"), 2};
  if (builder.cylindersKeepColour()) {
    builder.addCone(foot, 4.5 * size, {trunk * 0.7, trunk * 1.2}, kSlices, 0, bark);
  } else {
    builder.addBox({foot - DVec3{trunk, trunk, 0}, foot + DVec3{trunk, trunk, 4.5 * size}}, bark);
  }
  for (int tier = 0; tier < kTiers; ++tier) {
    const double radius = (3 - 0.7 * tier) * size * builder.random(0.9, 1.1);
    builder.addCone(foot + DVec3{0, 0, (3 + 2.4 * tier) * size}, (4.8 - 0.3 * tier) * size,
                    {0, radius}, kSlices, builder.random(0, 50),
                    {builder.text("needles"), 3, flag::kNoBspCuts});
  }
}

void addRock(KitBuilder& builder, DVec3 foot, double size) {
  const KitLook rock{builder.text("rock")};
  const double height = std::max(kPlainLedge, builder.random(1.3, 2.6) * size);
  const double turn = builder.random(5, 85);
  const auto addStone = [&](DVec3 at, double radius, double tall, double by, const KitLook& look) {
    if (builder.cylindersKeepColour()) {
      builder.addCone(at, tall, {radius * builder.random(0.4, 0.7), radius}, 5, by, look);
    } else {
      const DVec3 half{radius * 0.75, radius * 0.6, 0};
      builder.addBox({at - half, at + half + DVec3{0, 0, tall}}, look, by);
    }
  };
  addStone(foot, 1.4 * size, height, turn, rock);
  addStone(foot + turned(DVec3{1.2 * size, 0, 0}, builder.random(0, 360)), 0.9 * size,
           height * 0.45, turn + 30, {rock.texture, 4, flag::kNoBspCuts});
}

}  // namespace

Result<void> buildRidge(KitBuilder& builder) {
  constexpr double kLeastSide = 8;
  Extents area = builder.area();
  const bool clicked = area.size().x == 0 && area.size().y == 0;
  if (const std::optional<Aabb> all = worldBounds(builder.world()); clicked && all)
    area = {DVec3{all->min} - 1.0, DVec3{all->max} + 1.0};
  if (isShorter(std::min(area.size().x, area.size().y), kLeastSide))
    return Error{"A ridge needs at least 8 by 8 to go round"};
  std::vector<Extents> floors;
  if (builder.text("outline") == "floor") floors = floorsIn(builder.world(), area);
  if (floors.empty()) floors = {area};
  const Result<std::vector<OutlineEdge>> outline = outlineOf(floors);
  if (!outline) return outline.error();
  for (const OutlineEdge& edge : *outline) addRidgeSide(builder, edge);
  return {};
}

Result<void> buildScatter(KitBuilder& builder) {
  constexpr int kTriesEach = 30;
  constexpr double kPassage = 2;
  const Extents area = builder.area();
  const bool pines = builder.text("of") == "pines";
  const auto count = static_cast<std::size_t>(builder.number("count"));
  const bool overNothing =
      groundIn(builder.world(), {area.min - 1.0, area.max + DVec3{1, 1, 0}}).empty();
  std::vector<std::pair<DVec2, double>> taken;
  for (std::size_t tries = 0; tries < count * kTriesEach && taken.size() < count; ++tries) {
    const DVec2 point{builder.random(area.min.x, area.max.x),
                      builder.random(area.min.y, area.max.y)};
    const double size = builder.number("size") * builder.random(0.75, 1.25);
    const double radius = (pines ? 0.9 : 1.9) * size;
    const bool crowded = std::any_of(taken.begin(), taken.end(), [&](const auto& other) {
      const DVec2 apart = glm::abs(point - other.first);
      return std::max(apart.x, apart.y) < radius + other.second + kPassage;
    });
    const auto floor = crowded ? std::nullopt : footingAt(builder, point, radius, overNothing);
    if (!floor) continue;
    taken.emplace_back(point, radius);
    (pines ? addPine : addRock)(builder, {point, *floor}, size);
  }
  if (taken.empty()) return Error{"There is no free, level ground there"};
  return {};
}

}  // namespace oz::edit
