// The craft of outdoor maps: cliffs in a heightmap, the height of the boundary, the first view.

#include <algorithm>
#include <cmath>

#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "format/ozone/flags.hpp"
#include "nav/miss.hpp"

namespace oz::check {

const Rules kOutdoorRules{
    {"terrain-cliff", kWarning, "A cliff in a heightmap",
     "A heightmap holds the player up but has no sides: a steep slope is walked up, and a cliff is "
     "walked through. Keep its relief gentle, and build real height from boxes."},
    {"boundary-tall", kInfo, "A boundary that hides the sky",
     "A ring of walls more than 24 high turns an outdoor map into a courtyard. A ridge of about 12 "
     "holds the player and keeps the sky."},
    {"spawn-view", kInfo, "A spawn with nothing to see",
     "A spawn in the middle of a plateau opens on a floor, and one before a wall on the wall. Put "
     "it at the edge of a height, facing the map, with a first feature 12 to 25 ahead."},
    {"exit-unseen", kInfo, "Nothing at the exit is seen from the spawn",
     "Outdoors, a landmark at the exit tells the player where to go. Build something tall there."},
};

namespace {

constexpr float kSteepSlope = 1.5F;  // it looks like a wall, and is walked up
constexpr float kTallBoundary = 24;
constexpr float kBoundaryRange = 30;
constexpr int kBoundarySamples = 4;  // on each side
constexpr float kViewStep = 0.5F;
constexpr int kViewSteps = 400;
constexpr float kNearestWallInView = 3;
constexpr float kFarthestEdgeInView = 14;
constexpr float kViewHeight = 4;

struct Climb {
  float rise = 0;
  Vec2 at{0};
};

// The most that the ground rises over a level run, along either axis.
Climb steepestClimb(const Terrain& terrain, float run) {
  const HeightPixels& image = *terrain.pixels;
  if (image.columns < 2 || image.rows < 2) return {};
  const Vec2 cell = Vec2{terrain.extent} / Vec2{image.columns - 1, image.rows - 1};
  Climb steepest;
  for (int axis = 0; axis < 2; ++axis) {
    if (cell[axis] == 0) return {};
    const float cells = run / std::abs(cell[axis]);
    glm::ivec2 apart{0};
    const int most = (axis == 0 ? image.columns : image.rows) - 1;
    apart[axis] = static_cast<int>(std::min(std::ceil(cells), static_cast<float>(most)));
    const float scale =
        std::abs(terrain.extent.z) / 255 * std::min(cells / static_cast<float>(apart[axis]), 1.0F);
    const std::size_t offset = static_cast<std::size_t>(apart.y) * image.columns + apart.x;
    for (int row = 0; row + apart.y < image.rows; ++row) {
      for (int column = 0; column + apart.x < image.columns; ++column) {
        const std::size_t at = static_cast<std::size_t>(row) * image.columns + column;
        const float rise =
            static_cast<float>(std::abs(image.grey[at + offset] - image.grey[at])) * scale;
        if (rise <= steepest.rise) continue;
        steepest = {rise, Vec2{terrain.origin} + (Vec2{column, row} + Vec2{apart} / 2.0F) * cell};
      }
    }
  }
  return steepest;
}

void checkCliffs(const World& world, const Terrain& terrain, std::vector<Finding>& findings) {
  const Profile& profile = world.profile();
  const float stride = play::stride(profile, {.sprint = true});
  const Climb inOneTick = steepestClimb(terrain, stride);
  const bool walkedThrough = inOneTick.rise > profile.stepHeight;
  const float run = walkedThrough ? stride : profile.bodyWidth;
  const Climb climb = walkedThrough ? inOneTick : steepestClimb(terrain, run);
  if (climb.rise <= kSteepSlope * run) return;
  const Vec3 at{climb.at, terrain.heightAt(climb.at)};
  Finding& finding = LineFindings{world, terrain.item, findings}.add(
      "terrain-cliff", warningIf(walkedThrough),
      fmt::format("At {} the ground rises {} for each unit across. A heightmap has no sides, so "
                  "the player {}. Build cliffs from boxes",
                  nav::pointText(at), formatRounded(climb.rise / run, 1),
                  walkedThrough ? "walks into the cliff and falls under it" : "walks straight up"));
  finding.label = "cliff";
  finding.at = at;
}

bool isSeenAsWall(const World& world, const Solid& solid) {
  const auto* brush = world.find(solid.item)->as<Brush>();
  return brush && !brush->surface.has(flag::kInvisible | flag::kCollisionProxy |
                                      flag::kFakeBackdrop | flag::kPortal);
}

void checkBoundary(const nav::Reach& reach, std::vector<Finding>& findings) {
  const Solids& solids = reach.map.course().solids();
  std::optional<Aabb> bounds;
  float area = 0;
  float openArea = 0;
  float ground = 0;
  reach.forEachGround([&](const nav::Floor& floor, nav::Status status) {
    if (status == nav::Status::Unreachable) return;
    bounds = merged(bounds.value_or(floor.box()), floor.box());
    area += floor.area.area();
    ground += floor.area.area() * floor.height;
  });
  if (!bounds || area <= 0) return;
  ground /= area;

  std::vector<Solid> walls;
  const nav::Rect inner = nav::footprint(*bounds).inset(1);
  for (int sample = 0; sample < 4 * kBoundarySamples; ++sample) {
    const int axis = sample % 2;
    const bool upper = sample % 4 >= 2;
    const int along = sample / 4;
    Vec2 from = inner.min + inner.size() * ((static_cast<float>(along) + 0.5F) / kBoundarySamples);
    from[axis] = upper ? inner.max[axis] : inner.min[axis];
    Vec3 outward{0};
    outward[axis] = upper ? 1 : -1;
    const Vec3 high{from, ground + kTallBoundary};
    const std::optional<SolidHit> hit = solids.cast({high, outward}, kBoundaryRange);
    if (hit && isSeenAsWall(solids.world(), hit->solid)) walls.push_back(hit->solid);
  }
  if (std::ssize(walls) < std::ptrdiff_t{3} * kBoundarySamples) return;
  reach.forEachGround([&](const nav::Floor& floor, nav::Status status) {
    const Ray up{floor.box().centre() + Vec3{0, 0, 1}, {0, 0, 1}};
    if (status != nav::Status::Unreachable && !solids.cast(up, INFINITY))
      openArea += floor.area.area();
  });
  if (openArea < area / 2) return;  // indoors

  const Solid& tallest = *std::max_element(
      walls.begin(), walls.end(), [](const Solid& a, const Solid& b) { return a.top() < b.top(); });
  Finding& finding = LineFindings{solids.world(), tallest.item, findings}.info(
      "boundary-tall",
      fmt::format("The boundary stands up to {} above the ground, which makes a courtyard. A ridge "
                  "of about 12 holds the player and keeps the sky",
                  formatRounded(tallest.top() - ground, 0)));
  finding.label = "tall boundary";
  finding.shapes = {tallest.box};
}

void checkSpawnView(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  const PlayerStart spawn = play::spawnOf(solids);
  const Ray view{spawn.feet + Vec3{0, 0, world.profile().eyeHeight}, lookDirection(spawn.yaw)};
  const std::optional<SolidHit> wall = solids.cast(view, kViewSteps * kViewStep);
  LineFindings notes{world, world.playerStart()->id(), findings};
  if (wall && wall->distance > 0 && wall->distance < kNearestWallInView &&
      isSeenAsWall(world, wall->solid)) {
    Finding& finding = notes.info(
        "spawn-view", fmt::format("The spawn faces a wall {} away. Turn it toward the map",
                                  formatRounded(wall->distance, 1)));
    finding.other = wall->solid.item;
    return;
  }
  for (int step = 1; step < kViewSteps; ++step) {
    const float distance = static_cast<float>(step) * kViewStep;
    const std::optional<Support> ground = solids.supportAt(view.at(distance), view.origin.z);
    if (!ground || (wall && distance >= wall->distance)) return;
    if (ground->height > spawn.feet.z - world.profile().groundSnap - kViewHeight) {
      if (ground->height < spawn.feet.z - kViewStep) return;  // steps: a view down, not a plateau
      continue;
    }
    if (distance <= kFarthestEdgeInView) return;
    Finding& finding = notes.info(
        "spawn-view", fmt::format("The spawn is {} from the edge of its plateau, so the map opens "
                                  "on a floor. At the edge, it opens on the view",
                                  formatRounded(distance - kViewStep, 0)));
    finding.shapes = {boxBetween(spawn.feet, {Vec2{view.at(distance)}, spawn.feet.z})};
    return;
  }
}

bool isOutdoors(const Solids& solids, Vec3 eye) {
  return !solids.cast({eye, {0, 0, 1}}, INFINITY) && !solids.world().ids(Kind::Zone).empty();
}

// Something that stands on the ground ahead, or a drop that opens a view.
void checkFirstFeature(const Solids& solids, std::vector<Finding>& findings) {
  constexpr float kFarthestFeature = 25;
  const World& world = solids.world();
  const PlayerStart spawn = play::spawnOf(solids);
  const Vec3 ahead = spawn.feet + lookDirection(spawn.yaw) * (kFarthestFeature / 2);
  const auto isFeature = [&](const Item* item) {
    const Brush* brush = item->as<Brush>();
    if (brush) return std::abs(item->bounds->max.z - spawn.feet.z) > kViewStep;
    return item->as<Prop>() || item->as<Pickup>() || item->as<Npc>() || item->as<Portal>() ||
           item->as<Heightmap>();
  };
  if (!isOutdoors(solids, spawn.feet + Vec3{0, 0, 1}) ||
      std::ranges::any_of(world.itemsTouching(boxAround(ahead, Vec3{kFarthestFeature / 2})),
                          isFeature))
    return;
  LineFindings{world, world.playerStart()->id(), findings}.info(
      "spawn-view",
      "Nothing stands within 25 ahead of the spawn. Put a first feature 12 to 25 away");
}

// The exit itself, or the top of anything near it.
void checkExitSeen(const nav::Reach& reach, std::vector<Finding>& findings) {
  constexpr float kLandmarkRange = 20;
  const Solids& solids = reach.map.course().solids();
  const World& world = solids.world();
  const Vec3 eye = play::spawnOf(solids).feet + Vec3{0, 0, world.profile().eyeHeight};
  const nav::Sensor* exit = nullptr;
  for (const nav::Sensor& sensor : reach.scope->home().sensors) {
    if (sensor.kind != Kind::Portal || !reach.scope->isExit(sensor.name)) continue;
    exit = &sensor;
    const Aabb around =
        boxAround(sensor.place, {kLandmarkRange, kLandmarkRange, 10 * kLandmarkRange});
    for (const Item* item : world.itemsTouching(around)) {
      const Vec3 top{Vec2{item->bounds->centre()}, item->bounds->max.z};
      const float distance = glm::distance(eye, top);
      if (!contains(around, top) || item->as<Zone>() || item->as<Trigger>() || distance == 0)
        continue;
      const std::optional<SolidHit> wall = solids.cast({eye, (top - eye) / distance}, distance);
      if (!wall || distance - wall->distance < kLandmarkRange) return;
      // An unseen box tells nothing of the view, so the exit gets the benefit of the doubt.
      const Brush* brush = world.find(wall->solid.item)->as<Brush>();
      if (brush && brush->surface.has(flag::kCollisionProxy | flag::kInvisible)) return;
    }
  }
  if (!exit || !isOutdoors(solids, eye)) return;
  LineFindings{world, exit->item, findings}.info(
      "exit-unseen",
      "Neither this exit nor anything near it is seen from the spawn. A tall landmark would guide "
      "the player");
}

}  // namespace

void checkOutdoorCraft(const nav::Reach& reach, std::vector<Finding>& findings) {
  const Solids& solids = reach.map.course().solids();
  if (solids.terrain()) checkCliffs(solids.world(), *solids.terrain(), findings);
  checkBoundary(reach, findings);
  if (!solids.world().playerStart()) return;
  const std::size_t known = findings.size();
  checkSpawnView(solids, findings);
  if (findings.size() == known) checkFirstFeature(solids, findings);
  checkExitSeen(reach, findings);
}

}  // namespace oz::check
