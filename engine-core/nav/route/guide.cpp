#include "nav/route/guide.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oz::nav {
namespace {

constexpr int kMostAttempts = 40;
constexpr int kFlightTicks = 30'000;
constexpr int kStumbleTicks = 4000;
constexpr float kWallMargin = 0.35F;
constexpr float kPerchSlack = 0.2F;
constexpr std::size_t kFarthestShortcut = 32;
constexpr float kLandingRange = 14;
constexpr std::size_t kLandingTries = 8;

}  // namespace

Guide::Guide(const FloorMap& map, Pilot& pilot, Bounds bounds, Budget& budget)
    : map_{map}, pilot_{pilot}, bounds_{std::move(bounds)}, budget_{budget} {
  pilot.keepTo(map, bounds_.wires);
}

bool Guide::fallTo(Vec2 point, const Target& target) {
  const Vec2 way = point - pilot_.player().position;
  const float distance = glm::length(way);
  const Vec2 direction = distance > 0 ? way / distance : Vec2{1, 0};
  return pilot_.fly({pilot_.player().position, direction, distance}, target, kFlightTicks);
}

std::optional<std::size_t> Guide::leadTo(std::span<const Aabb> goals, bool mustLand) {
  const Pilot::Checkpoint before = pilot_.checkpoint();
  const std::optional<FloorId> start = map_.floorAt(before.player.feet(), kWallMargin);
  std::set<Move> banned;
  for (int attempt = 0; start && attempt < kMostAttempts; ++attempt) {
    const SearchRules rules{.most = bounds_.tricks ? Effort::Glitch : Effort::Trick,
                            .stopAtGoal = true,
                            .tricks = bounds_.tricks,
                            .wires = bounds_.wires,
                            .banned = &banned};
    Search search{map_, goals, rules, budget_};
    for (FloorId floor = 0; floor < bounds_.floors.size(); ++floor) {
      if (!bounds_.floors[floor]) search.exclude(floor);
    }
    search.start(*start, before.player.position);
    const std::optional<std::size_t> goal = search.run();
    if (!goal) break;
    const std::optional<Move> failed = follow(search, search.goalNode(*goal), mustLand);
    if (!failed) return goal;
    pilot_.restore(before);
    banned.insert(*failed);
  }
  return std::nullopt;
}

std::optional<Move> Guide::follow(const Search& search, Node goal, bool mustLand) {
  std::vector<Node> path;
  for (Node node = goal; search.arrival(node).from != kNoNode; node = search.arrival(node).from) {
    path.push_back(node);
  }
  std::reverse(path.begin(), path.end());
  waypoints_.clear();
  for (const Node node : path) {
    const Search::Arrival& arrival = search.arrival(node);
    const Floor& from = map_.floors()[arrival.from];
    const Target target = search.target(node);
    const Leap* leap = search.leapTo(node);
    const Move move{arrival.from, node, leap ? leap->effort : Effort::Walk};
    if (leap) {
      addWaypoint(arrival.from, {leap->from, leap->from}, move);
      if (const std::optional<Move> failed = passWaypoints()) return failed;
      if (!takeLeap(from, *leap, target, node == goal)) return move;
      if (node == goal && mustLand && !land(from)) return move;
    } else if (node == goal) {
      const Rect part = standingPart(map_, from, target.feet).value_or(from.area);
      addWaypoint(arrival.from, part.inset(kWallMargin), move);
      if (const std::optional<Move> failed = passWaypoints()) return failed;
      if (!from.isPerch()) pilot_.settle();
      const bool inside = contains(target.feet, pilot_.player().feet());
      if (!inside && !flyTo(part.centre(), target, Effort::Drop)) return move;
      pilot_.waitForSample();
    } else {
      addDoorway(arrival.from, node, move);
    }
  }
  return std::nullopt;
}

// One point on each side of the door, so that no leg runs along a wall or an edge.
void Guide::addDoorway(FloorId from, FloorId to, const Move& move) {
  const Rect door = common(map_.floors()[from].area, map_.floors()[to].area);
  const Vec2 crossing = door.inset(kWallMargin).nearest(lastPoint());
  for (const FloorId floor : {from, to}) {
    Vec2 point = map_.floors()[floor].area.inset(kWallMargin).nearest(crossing);
    for (int axis = 0; axis < 2; ++axis) {
      if (door.size()[axis] > 2 * kLengthTolerance) point[axis] = crossing[axis];
    }
    addWaypoint(floor, {point, point}, move);
  }
}

Vec2 Guide::lastPoint() const {
  return waypoints_.empty() ? pilot_.player().position : Vec2{waypoints_.back().feet};
}

void Guide::addWaypoint(FloorId floor, const Rect& area, const Move& move) {
  const Vec2 point = area.nearest(lastPoint());
  waypoints_.push_back({{point, map_.heightAt(map_.floors()[floor], point)}, floor, move});
}

// Cuts every corner that the real tick allows.
std::optional<Move> Guide::passWaypoints() {
  const std::vector<Waypoint> points = std::exchange(waypoints_, {});
  const float drop = map_.profile().stepHeight + kPerchSlack;
  for (std::size_t next = 0; next < points.size(); ++next) {
    const bool isQuantum = map_.floors()[points[next].floor].onQuantum;
    const bool wasQuantum = next > 0 && map_.floors()[points[next - 1].floor].onQuantum;
    pilot_.relyOnQuantum(isQuantum || wasQuantum);
    const bool onFoot = pilot_.player().grounded && !isQuantum;
    std::size_t skip = onFoot ? std::min(kFarthestShortcut, points.size() - 1 - next) : 0;
    for (; skip > 0; skip = skip * 2 / 3) {
      const Waypoint& point = points[next + skip];
      if (!map_.floors()[point.floor].isPerch() && pilot_.walkTo(point.feet, drop)) break;
    }
    if (skip == 0 && !pass(points[next])) return points[next].move;
    next += skip;
  }
  return std::nullopt;
}

bool Guide::pass(const Waypoint& waypoint) {
  const Floor& floor = map_.floors()[waypoint.floor];
  const Rect spot = Rect{waypoint.feet, waypoint.feet}.grown(kPerchSlack);
  Target target = targetOf(map_, floor);
  if (floor.isPerch() && isUpdraught(*floor.zone)) {
    // Nobody stops in it, so a layer that has been passed is done with.
    return pilot_.player().feet().z >= floor.height || fallTo(waypoint.feet, target);
  }
  if (floor.isPerch()) {
    target.feet = common(spot, floor.area.grown(kLengthTolerance))
                      .between(floor.height - kPerchSlack / 2,
                               std::min(floor.height + kPerchSlack, target.feet.max.z));
    return contains(target.feet, pilot_.player().feet()) ||
           flyTo(waypoint.feet, target, Effort::Drop);
  }
  const auto walk = [&] { return pilot_.walkTo(waypoint.feet, INFINITY); };
  if (walk() || (pilot_.settle() && walk())) return true;
  // Head bob stops a walk at some steps that a hop takes.
  target.feet =
      common(spot.grown(kWallMargin), floor.area).between(target.feet.min.z, target.feet.max.z);
  return flyTo(waypoint.feet, target, Effort::Hop) && (walk() || pilot_.settle());
}

bool Guide::flyTo(Vec2 point, const Target& target, Effort effort) {
  const Vec2 here = pilot_.player().position;
  const float distance = glm::distance(here, point);
  budget_.spend(std::size_t{kStumbleTicks} * 20);
  if (distance > kPerchSlack / 2 &&
      pilot_.fly({here, (point - here) / distance, distance, effort}, target,
                 kStumbleTicks + static_cast<int>(distance * 100))) {
    return true;
  }
  // Straight up a ladder means to and fro, along whichever axis has the room.
  return distance < kWallMargin &&
         (pilot_.fly({here, {1, 0}, point.x - here.x, effort}, target, kStumbleTicks) ||
          pilot_.fly({here, {0, 1}, point.y - here.y, effort}, target, kStumbleTicks));
}

bool Guide::takeLeap(const Floor& from, const Leap& leap, const Target& target, bool isLast) {
  if (!from.isPerch()) pilot_.settle();
  budget_.spend(std::size_t{kFlightTicks} * 20);
  const Pilot::Checkpoint takeOff = pilot_.checkpoint();
  if (pilot_.fly(leap, target, kFlightTicks)) {
    if (!isLast) return true;
    const std::size_t ticks = pilot_.keys().size() - takeOff.ticks;
    if (from.isPerch() || from.onQuantum) return true;
    pilot_.restore(takeOff);
    pilot_.waitForSample(ticks);
    return pilot_.fly(leap, target, kFlightTicks);
  }
  // The pilot may stand a little off the take-off.
  Leap aimed = leap;
  const Vec2 way = leap.from + leap.direction * leap.aim - pilot_.player().position;
  aimed.from = pilot_.player().position;
  aimed.aim = glm::length(way);
  aimed.direction = aimed.aim > 0 ? way / aimed.aim : leap.direction;
  return pilot_.fly(aimed, target, kStumbleTicks);
}

// After a pickup in mid-air: back on the floor that the jump left, or on one nearby.
bool Guide::land(const Floor& from) {
  const Vec3 feet = pilot_.player().feet();
  std::vector<std::pair<float, const Floor*>> floors{{-1.0F, &from}};
  map_.floorTree().forEachTouching(
      boxAround(feet, Vec3{kLandingRange}), [&](const KeyedBox& entry) {
        const Floor& floor = map_.floors()[entry.key];
        if (!bounds_.floors.empty() && !bounds_.floors[entry.key]) return;
        floors.emplace_back(glm::distance(feet, {floor.area.nearest(feet), floor.height}), &floor);
      });
  std::sort(floors.begin(), floors.end());
  floors.resize(std::min(floors.size(), kLandingTries));
  return std::any_of(floors.begin(), floors.end(),
                     [&](const auto& entry) {
                       const Floor& floor = *entry.second;
                       return flyTo(floor.area.inset(kWallMargin).nearest(feet),
                                    targetOf(map_, floor), Effort::Drop);
                     }) ||
         pilot_.settle();
}

}  // namespace oz::nav
