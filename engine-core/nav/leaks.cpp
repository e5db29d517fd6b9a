#include "nav/leaks.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/limits.hpp"
#include "nav/route/pilot.hpp"

namespace oz::nav {
namespace {

constexpr float kPastEdge = 0.02F;
constexpr float kFloorSeam = 0.02F;
// How far beyond the body's own clearance a fall is tried, to get past a ledge lower down.
constexpr std::array kFallOffsets{0.02F, 0.8F, 1.6F};

constexpr int kLongestFall = 1200;  // ticks
constexpr float kFallShown = 30;    // below everything
constexpr float kProbeSpacing = 4;
constexpr float kCatcherRange = 2;

struct Dash {
  int ticks = 0;  // for which forward is held
  bool jumps = false;
};
constexpr std::array<Dash, 5> kDashes{{{13}, {7}, {25}, {kLongestFall}, {kLongestFall, true}}};

// Only a fall on the real tick shows whether a trigger is thick and wide enough.
bool isCaught(const Reach& reach, const Leak& leak, Budget& budget) {
  Aabb below = grown(leak.edge, Vec3{kCatcherRange});
  below.min.z = -2 * limits::kCoordinate;
  bool hasCatcher = false;
  reach.map.wireTree().forEachTouching(
      below, [&](const KeyedBox& wire) { hasCatcher = hasCatcher || reach.carriers[wire.key]; });
  const int gaps = 1 + static_cast<int>(leak.length() / kProbeSpacing);
  for (int probe = 0; hasCatcher && probe <= gaps; ++probe) {
    const Vec3 edge = glm::mix(leak.edge.min, leak.edge.max,
                               static_cast<float>(probe) / static_cast<float>(gaps));
    const Vec3 feet = edge - Vec3{leak.outward * kPastEdge, 0};
    budget.spend(kDashes.size() * kLongestFall);
    if (!fallFrom(reach, play::playerAt(reach.map.course(), feet), leak.outward).empty())
      return false;
  }
  return hasCatcher;
}

class LeakFinder {
 public:
  LeakFinder(const FloorMap& map, Budget& budget) : map_{map}, budget_{budget} {}

  void addLeaksOf(const Floor& floor, std::vector<Leak>& leaks) {
    const float stepTop = floor.height + map_.profile().stepHeight;
    const Rect around = floor.area.grown(map_.clearance() + kFallOffsets.back());
    const auto catchesAll = [&](const Aabb& box) {
      return box.max.z <= stepTop && footprint(box).holds(around);
    };
    if (lastGround_ && catchesAll(*lastGround_)) return;
    slabs_.clear();
    const Aabb column =
        around.grown(map_.clearance())
            .between(-2 * limits::kCoordinate, floor.height + map_.profile().bodyHeight);
    bool caught = false;
    map_.slabTree().search([&](const Aabb& box) { return !caught && touches(box, column); },
                           [&](const KeyedBox& entry) {
                             if (!map_.slabs()[entry.key].catches()) return;
                             slabs_.push_back(&map_.slabs()[entry.key]);
                             caught = catchesAll(entry.box);
                             if (caught) lastGround_ = entry.box;
                           });
    budget_.spend(slabs_.size() * 20);
    for (int side = 0; side < 4 && !caught; ++side) {
      addSide(floor, side % 2, side < 2 ? -1 : 1, leaks);
    }
  }

 private:
  void addSide(const Floor& floor, int axis, float sign, std::vector<Leak>& leaks) const {
    const float edge = sign < 0 ? floor.area.min[axis] : floor.area.max[axis];
    const float step = map_.profile().stepHeight;
    std::vector<Rect> found;
    for (const float offset : kFallOffsets) {
      const float fall = edge + sign * (map_.clearance() + offset);
      // The strip only lends carve() a second axis: every hole spans it.
      Rect strip = floor.area;
      strip.min[axis] = 0;
      strip.max[axis] = 1;
      std::vector<Rect> holes = found;
      const auto closeIf = [&](const Rect& area, float from, float to) {
        if (area.min[axis] > std::max(from, to) || area.max[axis] < std::min(from, to)) return;
        holes.push_back(area);
        holes.back().min[axis] = 0;
        holes.back().max[axis] = 1;
      };
      for (const Slab* slab : slabs_) {
        const Rect body = footprint(slab->box).grown(slab->blocks() ? map_.clearance() : 0);
        const float beyond = edge + sign * kPastEdge;
        if (slab->top() > floor.height + step) {
          if (slab->blocks()) closeIf(body, beyond, fall);
          continue;
        }
        closeIf(body, fall, fall);
        if (slab->top() >= floor.height - step) closeIf(footprint(slab->box), beyond, fall);
      }
      for (const Rect& part : carve(strip, std::move(holes), budget_)) found.push_back(part);
    }
    const std::optional<Terrain>& terrain = map_.course().solids().terrain();
    for (Rect part : found) {
      part.min[axis] = edge;
      part.max[axis] = edge;
      Leak leak{part.between(floor.height, floor.height), Vec2{0}, floor.item};
      leak.outward[axis] = sign;
      const Vec2 past = part.centre() + leak.outward;
      if (!terrain || terrain->heightAt(past) > floor.height + step) leaks.push_back(leak);
    }
  }

  const FloorMap& map_;
  Budget& budget_;
  std::vector<const Slab*> slabs_;
  std::optional<Aabb> lastGround_;  // most floors lie well inside the same one
};

std::vector<Leak> joined(std::vector<Leak> leaks) {
  const auto lineOf = [](const Leak& leak) {
    return std::tuple{leak.outward.x, leak.outward.y, glm::dot(leak.outward, Vec2{leak.edge.min}),
                      leak.edge.min.z};
  };
  std::sort(leaks.begin(), leaks.end(), [&](const Leak& a, const Leak& b) {
    return std::tuple{lineOf(a), a.edge.min.x, a.edge.min.y} <
           std::tuple{lineOf(b), b.edge.min.x, b.edge.min.y};
  });
  std::vector<Leak> runs;
  for (const Leak& leak : leaks) {
    if (!runs.empty() && lineOf(runs.back()) == lineOf(leak) &&
        touches(grown(runs.back().edge, Vec3{kFloorSeam}), leak.edge)) {
      runs.back().edge = merged(runs.back().edge, leak.edge);
    } else {
      runs.push_back(leak);
    }
  }
  return runs;
}

}  // namespace

std::vector<Leak> findLeaks(const Reach& reach, Budget& budget) {
  const std::optional<Terrain>& terrain = reach.map.course().solids().terrain();
  LeakFinder finder{reach.map, budget};
  std::vector<Leak> leaks;
  for (FloorId id = 0; id < reach.statuses.size() && !budget.isSpent(); ++id) {
    const Floor& floor = reach.map.floors()[id];
    const bool endless = terrain && floor.item == terrain->item;
    if (reach.isReached(id) && !floor.isPerch() && !endless && !reach.carrierOf(floor))
      finder.addLeaksOf(floor, leaks);
  }
  leaks = joined(std::move(leaks));
  std::erase_if(leaks, [&](const Leak& leak) { return isCaught(reach, leak, budget); });
  return leaks;
}

std::vector<play::Input> fallFrom(const Reach& reach, const play::Player& player, Vec2 outward) {
  const FloorMap& map = reach.map;
  float abyss = map.slabTree().bounds().value_or(Aabb{}).min.z;
  if (const auto wires = map.wireTree().bounds()) abyss = std::min(abyss, wires->min.z);
  abyss -= kFallShown;
  for (const Dash& dash : kDashes) {
    play::Player faller = player;
    std::vector<play::Input> keys;
    bool isCaught = false;
    for (int tick = 0; tick < kLongestFall && !isCaught; ++tick) {
      keys.push_back(
          {{.forward = tick < dash.ticks, .jump = dash.jumps && tick == 1, .sprint = dash.jumps},
           yawToward(outward)});
      play::tick(map.course(), {}, keys.back(), faller);
      if (faller.feet().z < abyss) return keys;
      if (faller.grounded && tick > kDashes.front().ticks * 4) break;
      for (const WireId wire : map.wiresAt(faller.feet()))
        isCaught = isCaught || reach.carriers[wire];
    }
  }
  return {};
}

std::vector<std::vector<std::size_t>> clusters(std::span<const Aabb> boxes, Vec3 margin) {
  std::vector<KeyedBox> keyed;
  for (std::uint32_t place = 0; place < boxes.size(); ++place)
    keyed.push_back({place, boxes[place]});
  const BoxTree tree{std::move(keyed)};
  std::vector<bool> taken(boxes.size());
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t first = 0; first < boxes.size(); ++first) {
    if (taken[first]) continue;
    taken[first] = true;
    std::vector<std::size_t> group{first};
    for (std::size_t next = 0; next < group.size(); ++next) {
      tree.forEachTouching(grown(boxes[group[next]], margin), [&](const KeyedBox& entry) {
        if (!taken[entry.key]) group.push_back(entry.key);
        taken[entry.key] = true;
      });
    }
    std::sort(group.begin(), group.end());
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace oz::nav
