#include "nav/miss.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"
#include "nav/search.hpp"

namespace oz::nav {
namespace {

constexpr float kIslandRange = 150;  // floors further from the goal are left out of its island
constexpr float kMissRange = 30;
constexpr float kWalledPenalty = 5;  // a wall says less than a ledge that is this much too high

constexpr float kWalledSlope = 3.5F;  // unless it keeps the player off by less than their width
constexpr float kLeastSlot = 0.5F;
constexpr float kLeastHeadroom = 1.2F;
constexpr float kCrouchWindowLoss = 0.16F;  // the last 0.75 to a ledge is crept, round the peak
constexpr std::size_t kMostIslandFloors = 2000;

// Keeps the smallest of the misses that it is shown.
class MissFinder {
 public:
  MissFinder(const Reach& reach, Budget& budget)
      : reach_{reach},
        map_{reach.map},
        profile_{map_.profile()},
        budget_{budget},
        leaper_{map_, budget} {}

  // The island is the goal, and the floors out of reach from which it could be reached.
  std::optional<Miss> toward(const Aabb& goal) {
    Search island{map_, {&goal, 1}, {.backward = true, .most = Effort::Trick}, budget_};
    const Aabb around = grown(goal, Vec3{kIslandRange});
    for (FloorId id = 0; id < map_.floors().size(); ++id) {
      if (reach_.isReached(id) || !touches(around, map_.floors()[id].box())) island.exclude(id);
    }
    island.start(island.goalNode(0), goal.centre());
    island.run();
    const std::vector<Node>& nodes = island.reached();
    for (const Node node : std::span{nodes}.first(std::min(nodes.size(), kMostIslandFloors))) {
      const Floor* floor = node < map_.floors().size() ? &map_.floors()[node] : nullptr;
      if (budget_.isSpent() || (floor && floor->isPerch())) continue;
      const Aabb target = island.target(node).feet;
      forEachFloorNear(target, [&](FloorId id) {
        if (reach_.isReached(id)) weighLeap(map_.floors()[id], target, floor);
      });
      if (floor) weighSlots(*floor, island);
    }
    return best_;
  }

  std::optional<Miss> outOf(std::span<const FloorId> trap) {
    for (const FloorId from : trap) {
      forEachFloorNear(map_.floors()[from].box(), [&](FloorId id) {
        const Floor& to = map_.floors()[id];
        if (reach_.statuses[id] > Status::Jumped || to.isPerch()) return;
        weighLeap(map_.floors()[from], map_.landing(to), &to);
      });
    }
    return best_;
  }

 private:
  template <typename Visit>
  void forEachFloorNear(const Aabb& box, const Visit& visit) {
    map_.floorTree().forEachTouching(grown(box, Vec3{kMissRange}), [&](const KeyedBox& entry) {
      budget_.spend(10);
      visit(entry.key);
    });
  }

  void offer(const Miss& miss, float score) {
    if (score >= bestScore_) return;
    bestScore_ = score;
    best_ = miss;
  }

  void weighLeap(const Floor& from, const Aabb& target, const Floor* ledge) {
    const Vec2 start = from.area.nearest(common(from.area, footprint(target)).centre());
    const Vec2 end = footprint(target).nearest(start);
    const float height =
        ledge ? ledge->height : std::clamp(from.height, target.min.z, target.max.z);
    Miss miss{.from = {start, from.height}, .to = {end, height}};
    if (ledge) miss.item = ledge->item;
    const float gap = glm::distance(start, end);
    const float rise = target.min.z - from.height;
    const std::optional<Launch> trick = leaper_.launch(from, Effort::Trick);
    const Launch plain = leaper_.launch(from, Effort::Jump)
                             .value_or(leaper_.launch(from, Effort::Drop).value_or(Launch{}));
    const float highest = trick ? trick->peak() - kCrouchWindowLoss : 0;
    const float farthest = std::max(
        plain.range(std::min(rise, plain.peak())) - 3 * plain.runSpeed * play::kTickSeconds, 0.0F);
    const float tooHigh = std::max(rise - highest, 0.0F);
    const float tooFar = std::max(gap - farthest, 0.0F);
    // Of misses that are alike, the shortest.
    float score = tooHigh + tooFar / 2 + gap / 100;
    if (score >= bestScore_) return;

    const float eye = std::max(from.height, height) + profile_.eyeHeight;
    const Vec3 way{gap > 0 ? (end - start) / gap : Vec2{1, 0}, 0};
    std::optional<SolidHit> wall = map_.course().solids().cast({{start, eye}, way}, gap);
    if (!wall && height < from.height) {
      wall =
          map_.course().solids().cast({{end, eye}, {0, 0, -1}}, eye - height - profile_.stepHeight);
    }
    if (wall || (tooHigh == 0 && tooFar == 0)) {
      miss.measured = glm::distance(miss.from, miss.to);
      score += std::min(kWalledPenalty + miss.measured / 10, kWalledSlope * miss.measured) +
               (wall ? 0 : 0.1F);
      miss.item = wall ? wall->solid.item : ItemId::None;
    } else if (tooHigh > tooFar / 2) {
      miss.kind = trick ? Miss::Kind::TooHigh : Miss::Kind::InWater;
      miss.measured = height - from.height;
      miss.limit = miss.measured - tooHigh;
    } else {
      if (isBridged(miss)) return;
      miss.kind = Miss::Kind::TooFar;
      miss.measured = gap;
      miss.limit = farthest;
    }
    offer(miss, score);
  }

  // A gap with a reached floor in it is not the gap that the player would jump.
  bool isBridged(const Miss& miss) const {
    const Vec2 way = miss.to - miss.from;
    const int steps = static_cast<int>(glm::length(way));
    for (int step = 1; step < steps; ++step) {
      const Vec2 at =
          Vec2{miss.from} + way * (static_cast<float>(step) / static_cast<float>(steps));
      const float low = miss.from.z - profile_.stepHeight;
      if (reach_.reaches(Rect{at, at}.between(low, std::max(miss.from.z, miss.to.z) + 1)))
        return true;
    }
    return false;
  }

  // Openings beside the floor that are too narrow or too low for the body.
  void weighSlots(const Floor& floor, const Search& island) {
    const Rect around = floor.area.grown(profile_.bodyWidth);
    const std::vector<Solid> solids = map_.course().solids().touching(around.between(
        floor.height + profile_.stepHeight + kLengthTolerance, floor.height + profile_.bodyHeight));
    budget_.spend(solids.size() * solids.size() * 4);
    const auto weigh = [&](const Rect& slot, int axis, Miss miss) {
      const Vec2 middle = slot.centre();
      Vec3 way{0};
      way[axis] = slot.size()[axis] / 2 + map_.clearance() + kLeastSlot / 2;
      if (around.centre()[axis] < middle[axis]) way = -way;
      miss.from = Vec3{middle, floor.height} - way;
      miss.to = Vec3{middle, floor.height} + way;
      if (leadsOnto(island, miss)) offer(miss, miss.limit - miss.measured);
    };
    for (std::size_t place = 0; place < 2 * solids.size() && !budget_.isSpent(); ++place) {
      const Solid& solid = solids[place / 2];
      const int axis = static_cast<int>(place % 2);
      const int across = 1 - axis;
      const float headroom = solid.box.min.z - floor.height;
      const Rect under = common(footprint(solid.box), around);
      const int lanes = headroom < kLeastHeadroom ? 0 : static_cast<int>(under.size()[across]) + 1;
      for (int lane = 0; lane < lanes; ++lane) {
        Rect slot = footprint(solid.box);
        const float share = (static_cast<float>(lane) + 0.5F) / static_cast<float>(lanes);
        slot.min[across] = glm::mix(under.min[across], under.max[across], share);
        slot.max[across] = slot.min[across];
        weigh(slot, axis, {Miss::Kind::TooLow, {}, {}, headroom, profile_.bodyHeight, solid.item});
      }
      for (const Solid& other : solids) {
        const float width = other.box.min[across] - solid.box.max[across];
        if (width < kLeastSlot || width > 2 * map_.clearance() + kLengthTolerance) continue;
        const Rect slot = common(footprint(solid.box), footprint(other.box));
        if (slot.size()[axis] < 0) continue;
        weigh(slot, axis, {Miss::Kind::TooNarrow, {}, {}, width, profile_.bodyWidth, other.item});
      }
    }
  }

  // From a reached floor, and with nothing else in the way.
  bool leadsOnto(const Search& island, const Miss& miss) {
    budget_.spend(100);
    const std::optional<FloorId> before = map_.floorAt(miss.from, kLeastSlot);
    if (!before || !reach_.isReached(*before)) return false;
    const std::optional<FloorId> after = map_.floorAt(miss.to, kLeastSlot);
    const Vec3 knee = miss.from + Vec3{0, 0, (profile_.stepHeight + kLeastHeadroom) / 2};
    const Vec3 way = miss.to - miss.from;
    return after && island.arrival(*after).reached &&
           !map_.course().solids().cast({knee, glm::normalize(way)}, glm::length(way));
  }

  const Reach& reach_;
  const FloorMap& map_;
  const Profile& profile_;
  Budget& budget_;
  Leaper leaper_;

  std::optional<Miss> best_;
  float bestScore_ = INFINITY;
};

}  // namespace

std::optional<Miss> nearestMiss(const Reach& reach, const Aabb& goal, Budget& budget) {
  return MissFinder{reach, budget}.toward(goal);
}

std::optional<Miss> nearestWayOut(const Reach& reach, std::span<const FloorId> trap,
                                  Budget& budget) {
  return MissFinder{reach, budget}.outOf(trap);
}

std::string pointText(Vec3 point) {
  return fmt::format("{} {} {}", formatRounded(point.x, 1), formatRounded(point.y, 1),
                     formatRounded(point.z, 1));
}

std::string describe(const Miss& miss) {
  const std::string at = pointText(miss.from);
  const std::string measured = formatRounded(miss.measured, 2);
  const std::string limit = formatRounded(miss.limit, 2);
  const std::string by = formatRounded(std::abs(miss.measured - miss.limit), 2);
  switch (miss.kind) {
    case Miss::Kind::TooHigh:
      return fmt::format("at {} the rise is {}, which is {} more than the best jump", at, measured,
                         by);
    case Miss::Kind::TooFar:
      return fmt::format("at {} the gap is {}, which is {} more than the longest jump", at,
                         measured, by);
    case Miss::Kind::InWater:
      return fmt::format("at {} the rise is {}, and a player who stands in water cannot jump", at,
                         measured);
    case Miss::Kind::TooNarrow:
      return fmt::format("at {} an opening is {} wide, and the body needs more than {}", at,
                         measured, limit);
    case Miss::Kind::TooLow:
      return fmt::format("at {} an opening is {} high, and the body needs more than {}", at,
                         measured, limit);
    case Miss::Kind::Walled:
      break;
  }
  return fmt::format("at {} the player comes within {} of it, and a solid is in the way", at,
                     measured);
}

}  // namespace oz::nav
