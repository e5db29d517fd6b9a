// Slots between floors: the game holds the player up by the centre, and stops them by the body.

#include <fmt/core.h>

#include <map>

#include <algorithm>
#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "nav/route/pilot.hpp"
#include "play/player/player.hpp"
#include "world/reshape.hpp"

namespace oz::check {

const Rules kSlotRules{
    {"floor-slot", kWarning, "A slot that holds the player fast",
     "Two floors that the player walks to are 0.1 to 1.5 apart, over a drop of more than 1. "
     "Whoever stops there sinks until both sides block. It is a warning if a walk along it does "
     "that. Close the slot, or widen it."},
};

namespace {

// A narrower one takes aim to stop in.
constexpr float kNarrowestSlot = 0.1F;
constexpr float kSlotCoverThickness = 0.5F;
constexpr std::size_t kMostSlots = 200;

bool isWalkedOn(const nav::Reach& reach, nav::FloorId id) {
  const nav::Floor& floor = reach.map.floors()[id];
  return reach.statuses[id] == nav::Status::Walked && !floor.isPerch() && !floor.onRelief;
}

// The opening, at the lower floor's height, if `second` lies a slot's width beyond `first`.
std::optional<Aabb> slotBetween(const Solids& solids, const nav::Floor& first,
                                const nav::Floor& second) {
  const Profile& profile = solids.world().profile();
  for (const int axis : {0, 1}) {
    nav::Rect gap = nav::common(first.area, second.area);
    gap.min[axis] = first.area.max[axis];
    gap.max[axis] = second.area.min[axis];
    const Vec2 size = gap.size();
    if (size[axis] < kNarrowestSlot || size[axis] > profile.bodyWidth + kLengthTolerance) continue;
    if (size[1 - axis] < profile.bodyWidth) continue;
    const float height = std::min(first.height, second.height);
    const float stepTop = height + profile.stepHeight;
    const std::optional<Support> bottom = solids.supportAt(gap.centre(), stepTop);
    if (bottom && height - bottom->height <= profile.stepHeight + kLengthTolerance) continue;
    if (solids.blocker(play::bodyAt(profile, {gap.centre(), height}), stepTop)) continue;
    return gap.between(height, height);
  }
  return std::nullopt;
}

std::string slotCoverLine(const Aabb& slot) {
  const auto clean = [](Vec3 corner) {
    return DVec3{roundedTo(corner.x, 3), roundedTo(corner.y, 3), roundedTo(corner.z, 3)};
  };
  const Extents cover{clean(slot.min - Vec3{0, 0, kSlotCoverThickness}), clean(slot.max)};
  return withKey(boxLine(cover), Key::Flags, flag::kCollisionProxy);
}

void noteSlot(LineFindings& notes, const play::Course& course, ItemId other,
              const std::vector<Aabb>& parts) {
  const Aabb& slot = parts.front();
  const std::string width = measure(std::min(slot.size().x, slot.size().y));
  Finding& finding = notes.add(
      "floor-slot",
      warningIf(std::ranges::any_of(parts,
                                    [&](const Aabb& part) { return catchesWalker(course, part); })),
      fmt::format("The slot beside this floor is {} wide. A player who stops over it sinks in, and "
                  "is stuck between its sides. Close it, or make it wider than {}",
                  width, measure(notes.profile().bodyWidth)));
  finding.label = "slot " + width;
  finding.at = slot.centre();
  finding.shapes = parts;
  finding.other = other;
  Patch patch;
  for (const Aabb& part : parts) patch.push_back(appendLine(slotCoverLine(part)));
  notes.fix("Cover it with an unseen box", patch);
}

}  // namespace

// From the rim, straight across its middle, along each axis. A crack takes aim to walk along.
bool catchesWalker(const play::Course& course, const Aabb& opening) {
  constexpr float kRunUp = 1.5F;
  constexpr float kNarrowestWalked = 0.5F;
  constexpr float kDeepestWell = 200;
  constexpr int kWalkTicks = 4 * play::kTicksPerSecond;
  const Profile& profile = course.profile();
  for (int side = 0; side < 4; ++side) {
    const int axis = side % 2;
    if (opening.size()[1 - axis] < kNarrowestWalked) continue;
    Vec2 way{0};
    way[axis] = side < 2 ? 1 : -1;
    const Vec2 start = Vec2{opening.centre()} - way * (opening.size()[axis] / 2 + kRunUp);
    // The rim is the lowest top from the opening up that has room for the body.
    std::optional<float> rim;
    course.solids().forEachTouching(
        {{start, opening.max.z - profile.stepHeight}, {start, opening.max.z + kDeepestWell}},
        [&](const Solid& solid) {
          const bool hasRoom = !course.solids().blocker(play::bodyAt(profile, {start, solid.top()}),
                                                        solid.top() + profile.stepHeight);
          if (hasRoom) rim = std::min(rim.value_or(solid.top()), solid.top());
        });
    if (!rim) continue;
    play::Player player = play::playerAt(course, {start, *rim});
    for (int tick = 0; tick < kWalkTicks &&
                       glm::dot(player.position - start, way) < opening.size()[axis] + 2 * kRunUp;
         ++tick)
      play::tick(course, {}, {{.forward = true}, nav::yawToward(way)}, player);
    const bool isIn =
        contains(grown(opening, {kLengthTolerance, kLengthTolerance, kDeepestWell}), player.feet());
    if (isIn && player.feet().z < *rim - profile.stepHeight / 2) return true;
  }
  return false;
}

void checkFloorSlots(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings) {
  const Solids& solids = reach.map.course().solids();
  const Profile& profile = reach.map.profile();
  const std::span<const nav::Floor> floors = reach.map.floors();
  std::map<std::pair<ItemId, ItemId>, std::vector<Aabb>> slots;
  std::size_t count = 0;
  for (nav::FloorId id = 0; id < floors.size(); ++id) {
    if (count >= kMostSlots || budget.isSpent()) {
      LineFindings{solids.world(), ItemId::None, findings}.info(
          "check-incomplete", "The world has too many floors or slots to list every floor-slot");
      break;
    }
    if (!isWalkedOn(reach, id)) continue;
    const nav::Floor& floor = floors[id];
    Aabb beyond = grown(floor.box(), {0, 0, profile.stepHeight});
    beyond.max += Vec3{Vec2{profile.bodyWidth + kLengthTolerance}, 0};
    reach.map.floorTree().forEachTouching(beyond, [&](const KeyedBox& entry) {
      budget.spend(1);
      if (!isWalkedOn(reach, entry.key)) return;
      const std::optional<Aabb> slot = slotBetween(solids, floor, floors[entry.key]);
      if (!slot) return;
      slots[{floor.item, floors[entry.key].item}].push_back(*slot);
      ++count;
    });
  }
  for (const auto& [sides, parts] : slots) {
    LineFindings notes{solids.world(), sides.first, findings};
    noteSlot(notes, reach.map.course(), sides.second, parts);
  }
}

}  // namespace oz::check
