#include "nav/leap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "nav/route/pilot.hpp"
#include "world/terrain_parts.hpp"

namespace oz::nav {
namespace {

using play::kTickSeconds;
using play::Medium;

constexpr int kLongestFlight = 900;   // ticks
constexpr float kEdgeMargin = 0.02F;  // of take-off, landing and passing a wall
constexpr float kSwerve = 2.5F;       // how far the line runs on beyond both ends
constexpr float kLaneMargin = 0.3F;
constexpr float kCrouchBand = 0.8F;
constexpr float kGravitySight = 14;
constexpr int kConfirmingTicks = 1500;
constexpr std::size_t kWorkPerTick = 60;
constexpr std::array kCrouchShares{0.1F, 0.5F, 0.75F, 1.0F};  // of the time to the peak

// The parts of a line on which the player can be.
class Stretches {
 public:
  bool empty() const { return count_ == 0; }

  void grow(float by, float least, float most) {
    std::size_t kept = 0;
    for (std::size_t place = 0; place < count_; ++place) {
      const Vec2 part{std::max(parts_[place].x - by, least), std::min(parts_[place].y + by, most)};
      if (kept > 0 && parts_[kept - 1].y >= part.x) {
        parts_[kept - 1].y = part.y;
      } else {
        parts_[kept++] = part;
      }
    }
    count_ = kept;
  }

  bool meets(float low, float high) const {
    for (std::size_t place = 0; place < count_; ++place) {
      if (parts_[place].x <= high && parts_[place].y >= low) return true;
    }
    return false;
  }

  void remove(float low, float high) {
    if (low > high || !meets(low, high)) return;
    const Stretches before = *this;
    count_ = 0;
    for (std::size_t place = 0; place < before.count_; ++place) {
      const Vec2 part = before.parts_[place];
      if (part.x < low && count_ < kMost) parts_[count_++] = {part.x, std::min(part.y, low)};
      if (part.y > high && count_ < kMost) parts_[count_++] = {std::max(part.x, high), part.y};
    }
  }

 private:
  static constexpr std::size_t kMost = 6;
  std::array<Vec2, kMost> parts_{};
  std::size_t count_ = 1;
};

// The feet's height from tick to tick, as the game moves them.
struct Flyer {
  float eyeLevel = 0;
  float eyeHeight = 0;
  float speed = 0;

  float advance(const Profile& profile, const Launch& launch, bool crouch, float ceiling) {
    if (crouch) eyeHeight = play::nextEyeHeight(profile, eyeHeight, true);
    speed = std::max(speed - launch.gravity * kTickSeconds, -launch.terminal);
    eyeLevel += speed * kTickSeconds;
    if (eyeLevel - eyeHeight > ceiling) {
      eyeLevel = ceiling + eyeHeight;
      speed = 0;
    }
    return eyeLevel - eyeHeight;
  }
};

}  // namespace

Target targetOf(const FloorMap& map, const Floor& floor) {
  if (!floor.isPerch()) return {map.landing(floor), Target::Kind::Floor, floor.onQuantum};
  const bool water = floor.zone->medium == Medium::Water;
  return {map.landing(floor), water ? Target::Kind::Water : Target::Kind::Touch};
}

float Launch::range(float rise) const {
  const float fall = peak() - rise;
  if (fall < 0) return -1;
  const float freeFall = std::min(fall, terminal * terminal / (2 * gravity));
  const float seconds =
      speed / gravity + std::sqrt(2 * freeFall / gravity) + (fall - freeFall) / terminal;
  return runSpeed * std::min(seconds + 2 * kTickSeconds, kLongestFlight * kTickSeconds);
}

// A hillside is thousands of patches. One need not be leapt from if the player can walk straight on
// to another that is nearer to the target, and as high or still above it.
bool isNeedless(const FloorMap& map, FloorId from, const Aabb& target) {
  constexpr float kGentleDescent = 0.5F;  // a jump comes down more steeply
  const Floor& floor = map.floors()[from];
  if (!floor.onRelief) return false;
  const Rect goal = footprint(target);
  const float gap = gapBetween(floor.area, goal);
  const Vec2 way = goal.nearest(floor.area.centre()) - floor.area.centre();
  const int axis = std::abs(way.x) >= std::abs(way.y) ? 0 : 1;
  return std::ranges::any_of(map.passages(from), [&](const Passage& passage) {
    const Floor& next = map.floors()[passage.to];
    if (!passage.canGo || !next.onRelief || next.zone != floor.zone || next.wiring != floor.wiring)
      return false;
    const bool isAhead = way[axis] > 0 ? next.area.min[axis] >= floor.area.max[axis]
                                       : next.area.max[axis] <= floor.area.min[axis];
    const float gain = gap - gapBetween(next.area, goal);
    const float descent = next.height >= target.max.z ? gain * kGentleDescent : 0;
    return isAhead && gain > 0 && next.height >= floor.height - descent;
  });
}

bool isFarTerrainWater(const FloorMap& map, const Floor& floor, float squaredGap) {
  constexpr float kShore = 2;
  return squaredGap > kShore * kShore && floor.isPerch() &&
         isTerrainPart(map.course().world(), floor.item);
}

bool isInRange(const Launch& launch, Effort effort, const Aabb& from, const Aabb& to,
               float& squaredGap) {
  const float rise = to.min.z - from.max.z;
  if (rise > launch.peak()) return false;
  const float apartX = std::max({from.min.x - to.max.x, to.min.x - from.max.x, 0.0F});
  const float apartY = std::max({from.min.y - to.max.y, to.min.y - from.max.y, 0.0F});
  squaredGap = apartX * apartX + apartY * apartY;
  if (effort == Effort::Hop || squaredGap == 0) return squaredGap <= kHopRange * kHopRange;
  const float range = launch.range(rise);
  return squaredGap <= range * range;
}

bool needsLadderTrick(const FloorMap& map, const Floor& from, const Floor& to) {
  if (!to.isPerch() || to.zone->medium != Medium::Ladder || to.height <= from.height) return false;
  const Profile& profile = map.profile();
  const Aabb& zone = to.zone->box;
  const auto ground = map.course().solids().supportAt(to.area.centre(), to.height);
  const float foot = std::max(zone.min.z, ground ? ground->height : zone.min.z);
  const float run = std::max(to.area.size().x, to.area.size().y);
  const float pace = play::stride(profile, {}) / kTickSeconds;
  // A jump gives a start, and it is no trick to turn round once.
  const float start = jumpHeadroom(profile, profile.physics) - profile.bodyHeight;
  return to.height > foot + start + 2 * run / pace * to.zone->physics.ladderSpeed;
}

Leaper::Leaper(const FloorMap& map, Budget& budget)
    : map_{map}, profile_{map.profile()}, budget_{budget} {
  for (const play::Volume& zone : map.course().volumes()) {
    if (zone.medium == Medium::Air && zone.physics.gravity != profile_.physics.gravity) {
      oddGravity_.push_back(&zone);
    }
  }
}

std::optional<Launch> Leaper::launch(const Floor& floor, Effort effort) const {
  const ZonePhysics& physics = floor.zone->physics;
  const Medium medium = floor.zone->medium;
  const bool wading = medium == Medium::Water && !floor.isPerch();
  if (effort != Effort::Drop && wading != (effort == Effort::Glitch)) return std::nullopt;
  if (medium == Medium::Ladder && effort != Effort::Drop && effort != Effort::Trick) {
    return std::nullopt;
  }
  const bool rises = isUpdraught(*floor.zone);
  const ZonePhysics& air = medium == Medium::Air && !rises ? physics : profile_.physics;
  Launch launch{.gravity = air.gravity,
                .terminal = std::max(air.terminal, 1.0F),
                .runSpeed = play::stride(profile_, {.sprint = true}) / kTickSeconds};
  if (effort != Effort::Drop && medium == Medium::Air) launch.speed = physics.jump;
  if (effort != Effort::Drop && medium == Medium::Water) {
    launch.speed = physics.swimUp * std::min(physics.waterDrag, 1.0F) * 0.95F;
  }
  if (rises && floor.isPerch()) launch.speed = risingSpeed(floor);
  launch.speed = std::clamp(launch.speed, 0.0F, 1000.0F);
  if (effort >= Effort::Trick) launch.lift = profile_.eyeHeight - profile_.crouchEyeHeight;
  // Only the last efforts count on the lower gravity of a zone nearby, since that is slow to prove.
  if (effort >= Effort::Trick && !oddGravity_.empty()) {
    const Aabb sight = grown(floor.box(), Vec3{kGravitySight});
    launch.gravity = std::min(launch.gravity, profile_.physics.gravity);
    budget_.spend(oddGravity_.size());
    for (const play::Volume* zone : oddGravity_) {
      if (touches(zone->box, sight) && !isUpdraught(*zone))
        launch.gravity = std::min(launch.gravity, zone->physics.gravity);
    }
  }
  launch.gravity = std::max(launch.gravity, kLeastGravity);
  return launch;
}

Leaper::Stretch Leaper::crossing(const Line& line, const Rect& area) {
  Stretch inside{-INFINITY, INFINITY};
  for (int axis = 0; axis < 2; ++axis) {
    const float start = line.from[axis];
    if (line.direction[axis] == 0) {
      if (start < area.min[axis] || start > area.max[axis]) return {INFINITY, -INFINITY};
      continue;
    }
    const float a = (area.min[axis] - start) / line.direction[axis];
    const float b = (area.max[axis] - start) / line.direction[axis];
    inside = {std::max(inside.low, std::min(a, b)), std::min(inside.high, std::max(a, b))};
  }
  return inside;
}

// The shortest line first; with more effort, lines beside it and to the target's corners.
void Leaper::listLines(const Floor& from, const Target& target, Effort effort) {
  lines_.clear();
  const Rect start = from.area.inset(kEdgeMargin);
  const Rect goal = footprint(target.feet).inset(kEdgeMargin);
  const auto addAlong = [&](Vec2 at, Vec2 direction) {
    Line line{at, direction};
    line.target = crossing(line, goal.grown(kEdgeMargin / 4));
    if (line.target.low > line.target.high) return;
    line.whole = {std::min(line.target.high, 0.0F) - kSwerve,
                  std::max(line.target.low, 0.0F) + kSwerve};
    const bool known = std::any_of(lines_.begin(), lines_.end(), [&](const Line& other) {
      return glm::distance(other.from, at) < kLaneMargin &&
             glm::dot(other.direction, direction) > 0.998F;
    });
    if (!known) lines_.push_back(line);
  };
  const auto addToward = [&](Vec2 at, Vec2 to) {
    if (at != to) addAlong(at, glm::normalize(to - at));
  };

  const Rect lane = common(start, goal);
  if (lane.size().x >= 0 && lane.size().y >= 0) {
    // One lies over the other: out past the edge of the upper one, and back.
    const bool upward = target.feet.max.z > from.height + profile_.groundSnap;
    const Rect upper = upward ? goal.grown(map_.clearance() + 3 * kEdgeMargin) : start;
    if (target.kind != Target::Kind::Floor || from.onQuantum) addAlong(lane.centre(), {1, 0});
    for (int side = 0; side < 4; ++side) {
      const int axis = side % 2;
      Vec2 at = lane.centre();
      Vec2 outward{0};
      at[axis] = side < 2 ? upper.min[axis] : upper.max[axis];
      outward[axis] = side < 2 ? -1 : 1;
      addAlong(start.nearest(at), upward ? -outward : outward);
    }
    return;
  }
  const Rect deep = goal.inset(kEdgeMargin);
  const Vec2 nearest = start.nearest(lane.centre());
  addToward(nearest, deep.nearest(nearest));
  if (effort == Effort::Hop) return;
  const Rect wide{glm::min(lane.min, lane.max), glm::max(lane.min, lane.max)};
  for (const Vec2 end : {wide.inset(kLaneMargin).min, wide.inset(kLaneMargin).max}) {
    addToward(start.nearest(end), deep.nearest(start.nearest(end)));
  }
  if (effort == Effort::Drop) return;
  const Rect reach = common(deep, Rect{nearest, nearest}.grown(gapBetween(start, goal) + kSwerve));
  const Rect runUp = common(start, Rect{nearest, nearest}.grown(kSwerve));
  for (const Vec2 share : {Vec2{0, 0}, Vec2{0, 1}, Vec2{1, 0}, Vec2{1, 1}}) {
    const Vec2 corner = glm::mix(reach.min, reach.max, share);
    addToward(start.nearest(corner), corner);
    const Vec2 aside = glm::mix(runUp.min, runUp.max, share);
    addToward(aside, deep.nearest(aside));
  }
}

// The wall is across the way for the whole flight.
bool Leaper::isWalled(const Line& line, const Aabb& wall, float lowest, float highest) const {
  if (wall.max.z <= highest + profile_.stepHeight || wall.min.z > lowest + profile_.bodyHeight) {
    return false;
  }
  const Stretch across = crossing(line, footprint(wall).grown(map_.clearance()));
  return across.high - across.low > kLaneMargin && across.low > 0 && across.low < line.target.low;
}

bool Leaper::gather(const Line& line, float lowest, float highest) {
  if (lastWall_ && isWalled(line, *lastWall_, lowest, highest)) return false;
  obstacles_.clear();
  const Vec2 first = line.from + line.direction * line.whole.low;
  const Vec2 last = line.from + line.direction * line.whole.high;
  const Aabb around = Rect{glm::min(first, last), glm::max(first, last)}
                          .grown(map_.clearance())
                          .between(lowest - profile_.groundSnap, highest + profile_.bodyHeight);
  const auto isOnLine = [&](const Stretch& stretch) {
    return std::max(stretch.low, line.whole.low - kEdgeMargin) <=
           std::min(stretch.high, line.whole.high + kEdgeMargin);
  };
  bool walled = false;
  std::size_t seen = 0;
  map_.slabTree().search(
      [&](const Aabb& box) { return !walled && touches(box, around); },
      [&](const KeyedBox& entry) {
        ++seen;
        const Slab& slab = map_.slabs()[entry.key];
        const Stretch none{INFINITY, -INFINITY};
        const Stretch caught = slab.catches() ? crossing(line, footprint(slab.box)) : none;
        const Stretch blocked =
            slab.blocks() ? crossing(line, footprint(slab.box).grown(map_.clearance())) : none;
        if (!isOnLine(blocked) && !isOnLine(caught)) return;
        if (slab.blocks() && isWalled(line, slab.box, lowest, highest)) {
          walled = true;
          lastWall_ = slab.box;
        }
        obstacles_.push_back({blocked, caught, slab.box.min.z, slab.top(),
                              profile_.stepHeight + 3 * slab.unevenness});
      });
  budget_.spend(kWorkPerTick + seen);
  if (!walled) gatherCurtains(line, around);
  return !walled;
}

void Leaper::gatherCurtains(const Line& line, const Aabb& around) {
  curtains_.clear();
  map_.wireTree().forEachTouching(around, [&](const KeyedBox& wire) {
    if (std::ranges::binary_search(leave_->wires, wire.key)) return;
    curtains_.push_back(
        {crossing(line, footprint(wire.box)), wire.box.min.z, wire.box.max.z, wire.key});
  });
}

bool Leaper::flies(const Line& line, const Arc& arc, const Target& target) {
  const auto crouches = [&](int tick) { return arc.crouchTick > 0 && tick >= arc.crouchTick; };
  const float sprint = play::stride(profile_, {.sprint = true});
  const float creep = play::stride(profile_, {.crouch = true});
  Flyer flyer{arc.height + profile_.eyeHeight, profile_.eyeHeight, arc.launch.speed};
  float next = flyer.advance(profile_, arc.launch, crouches(1), arc.ceiling);
  // What is left of this range says how far from the target the player may still be.
  const float span = arc.launch.range(target.feet.min.z - arc.height);
  Stretches places;
  for (int tick = 1; tick <= kLongestFlight && !places.empty(); ++tick) {
    const float feet = next;
    next = flyer.advance(profile_, arc.launch, crouches(tick + 1), arc.ceiling);
    if (feet < target.feet.min.z && next < feet) break;
    places.grow(crouches(tick) ? creep : sprint, line.whole.low, line.whole.high);
    const float slack = span - sprint * static_cast<float>(tick - 2);
    if (!places.meets(line.target.low - slack, line.target.high + slack)) break;
    for (const Curtain& each : curtains_) {
      // A stride is longer than the thinnest tripwire, which must not be stepped over.
      const float thin = std::max(sprint - (each.crossed.high - each.crossed.low), 0.0F);
      const bool isLevel = std::max(feet, next) >= each.bottom && std::min(feet, next) <= each.top;
      if (!isLevel || !places.meets(each.crossed.low, each.crossed.high + thin)) continue;
      places.remove(each.crossed.low, each.crossed.high + thin);
      if (std::ranges::find(wiresMet_, each.wire) == wiresMet_.end())
        wiresMet_.push_back(each.wire);
    }
    const auto arrives = [&] {
      return feet >= target.feet.min.z && feet <= target.feet.max.z &&
             places.meets(line.target.low, line.target.high);
    };
    if (target.kind == Target::Kind::Floor && arrives()) return true;
    budget_.spend(obstacles_.size());
    // The game tests this tick's body against the next tick's feet.
    for (const Obstacle& each : obstacles_) {
      if (each.top > next + profile_.stepHeight && each.top >= feet &&
          each.bottom <= feet + profile_.bodyHeight) {
        places.remove(each.blocked.low - kEdgeMargin / 2, each.blocked.high + kEdgeMargin / 2);
      }
    }
    if (target.kind == Target::Kind::Touch && arrives()) return true;
    for (const Obstacle& each : obstacles_) {
      if (feet <= each.top + profile_.groundSnap && feet + each.catchDepth >= each.top) {
        places.remove(each.caught.low - kEdgeMargin / 2, each.caught.high + kEdgeMargin / 2);
      }
    }
    if (target.kind == Target::Kind::Water && arrives()) return true;
  }
  return false;
}

bool Leaper::meetsOtherGravity(const Floor& from, const Aabb& flight) const {
  budget_.spend(oddGravity_.size());
  return std::any_of(oddGravity_.begin(), oddGravity_.end(), [&](const play::Volume* zone) {
    const Aabb felt{zone->box.min - Vec3{Vec2{map_.clearance()}, profile_.bodyHeight},
                    zone->box.max + Vec3{Vec2{map_.clearance()}, 0}};
    return zone == from.zone ? !contains(felt, flight) : touches(felt, flight);
  });
}

std::optional<Leap> Leaper::tryLine(const Floor& from, const Line& line, const Target& target,
                                    Effort effort, const Launch& most) {
  const float lowest = std::min(from.height, target.feet.min.z);
  const float highest = from.height + most.peak();
  if (line.target.low > most.range(target.feet.min.z - from.height)) return std::nullopt;
  if (!gather(line, lowest, highest)) return std::nullopt;

  const Stretch& goal = line.target;
  const float depth = std::min(kLaneMargin, (goal.high - goal.low) / 2);
  Leap leap{line.from, line.direction,
            std::min(std::max(0.0F, goal.low + depth), goal.high - depth), effort};
  const Aabb flight =
      boxBetween({line.from, lowest}, {line.from + line.direction * leap.aim, highest});
  const bool unsure = !oddGravity_.empty() &&
                      (meetsOtherGravity(from, flight) ||
                       (effort >= Effort::Trick && most.gravity != from.zone->physics.gravity));
  const auto works = [&](const Arc& arc) {
    leap.crouchTick = arc.crouchTick;
    if (!flies(line, arc, target)) return false;
    const bool crouchesOutOfZone = from.isPerch() && arc.crouchTick > 0;
    if (!unsure && !crouchesOutOfZone && arc.ceiling == INFINITY) return true;
    budget_.spend(kConfirmingTicks * kWorkPerTick);
    return leapWorks(map_, from, leap, target, *leave_, kConfirmingTicks);
  };
  if (effort != Effort::Trick || unsure) {
    if (works({from.height, most, 0, INFINITY})) return leap;
  }
  if (effort != Effort::Trick) return std::nullopt;

  float ceiling = INFINITY;
  for (const Obstacle& each : obstacles_) {
    const float under = each.bottom - profile_.bodyHeight - kEdgeMargin;
    const bool onTheWay = each.blocked.low <= std::max(leap.aim, 0.0F) && each.blocked.high >= 0;
    if (onTheWay && under > from.height + profile_.groundSnap) ceiling = std::min(ceiling, under);
  }
  if (ceiling < highest - most.lift && works({from.height, most, 0, ceiling})) return leap;
  if (!leave_->crouches) return std::nullopt;
  // A crouch is slow, so it helps only over something near the top of the jump.
  const auto isNearPeak = [&](float feet) {
    return feet > highest - most.lift - kCrouchBand && feet <= highest;
  };
  const bool helps = isNearPeak(target.feet.min.z) ||
                     std::any_of(obstacles_.begin(), obstacles_.end(), [&](const Obstacle& each) {
                       return isNearPeak(each.top - profile_.stepHeight);
                     });
  if (!helps) return std::nullopt;
  const float ticksToPeak = most.speed / most.gravity / kTickSeconds;
  int tried = 0;
  for (const float share : kCrouchShares) {
    const int crouchTick = 2 + static_cast<int>(share * ticksToPeak);
    if (crouchTick != tried && works({from.height, most, crouchTick, INFINITY})) return leap;
    tried = crouchTick;
  }
  return std::nullopt;
}

std::optional<Leap> Leaper::find(const Floor& from, const Target& target, Effort effort,
                                 const Leave& leave) {
  leave_ = &leave;
  wiresMet_.clear();
  const std::optional<Launch> most = launch(from, effort);
  const float gap = gapBetween(from.area, footprint(target.feet));
  if (!most || gap > most->range(target.feet.min.z - from.height)) return std::nullopt;
  if (effort == Effort::Hop && gap > kHopRange) return std::nullopt;
  listLines(from, target, effort);
  budget_.spend(lines_.size() * 4);
  for (const Line& line : lines_) {
    if (const auto leap = tryLine(from, line, target, effort, *most)) return leap;
  }
  return std::nullopt;
}

}  // namespace oz::nav
