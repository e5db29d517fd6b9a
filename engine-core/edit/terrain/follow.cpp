#include "edit/terrain/follow.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "base/limits.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/generated.hpp"
#include "edit/kits/build.hpp"
#include "edit/kits/builder.hpp"
#include "edit/kits/placed.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/scenery/groves.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "world/scripting/sound_loop.hpp"
#include "world/terrain_parts.hpp"

namespace oz::terrain {
namespace {

using edit::Change;
using edit::Ids;

// Anything wider spans the ground, as a bridge does, and stays where it was built.
constexpr double kWidestFollower = 24;
constexpr double kRestingGap = 0.6;
constexpr double kHoveringGap = 1.6;

bool mayFollow(const World& world, const Item& item) {
  const Light* light = item.as<Light>();
  return item.bounds && !isTerrainPart(world, item.id()) && !item.as<Heightmap>() &&
         !isSoundLoop(item) && !(light && light->type == LightType::Directional) &&
         (item.as<Brush>() ||
          std::max(item.bounds->size().x, item.bounds->size().y) <= kWidestFollower);
}

// An entity is its point, not its marker.
Extents solidOrPoint(const Item& item) {
  return extentsOf(item) || item.as<Brush>() ? exactBounds(item)
                                             : Extents{anchorOf(item), anchorOf(item)};
}

bool isScattered(const Group* group) {
  return group && group->comment.name == "scatter";
}

// The outermost group that is small enough to stand on one spot, or that must stay in one piece.
const Group* followerAround(const World& world, ItemId id) {
  for (const Group* group : world.holdersOf(id)) {
    if (group->comment.kind != GroupKind::Container || edit::keepsPose(*group)) return group;
    const DVec3 size = edit::bodyOf(world, group->items).value_or(Extents{}).size();
    if (std::max(size.x, size.y) <= kWidestFollower) return group;
  }
  return nullptr;
}

// The items that move as one with this: a scattered tree, a group, or loose brushes that touch and
// what stands on them.
Ids thingOf(const World& world, const Item& first, std::set<ItemId>& taken) {
  const Group* group = followerAround(world, first.id());
  Ids ids{first.id()};
  taken.insert(first.id());
  const auto take = [&](ItemId id) {
    if (taken.insert(id).second) ids.push_back(id);
  };
  if (group) {
    for (const ItemId id : group->items) {
      const bool isAbove =
          glm::distance(DVec2{anchorOf(*world.find(id))}, DVec2{anchorOf(first)}) < 0.05;
      if (!isScattered(group) || isAbove) take(id);
    }
    return ids;
  }
  // The list grows as it is walked.
  for (std::size_t next = 0; next < ids.size();) {
    const Item& item = *world.find(ids[next++]);
    if (!item.as<Brush>()) continue;
    const Aabb touching = grown(*item.bounds, Vec3{kLengthTolerance});
    const Aabb over{touching.min, touching.max + Vec3{0, 0, kHoveringGap}};
    for (const Item* other : world.itemsTouching(over)) {
      if (followerAround(world, other->id()) || !mayFollow(world, *other)) continue;
      const Extents body = solidOrPoint(*other);
      if (touches(other->as<Brush>() ? touching : over, {Vec3{body.min}, Vec3{body.max}}))
        take(other->id());
    }
  }
  return ids;
}

// How far it is to move, if it stands on the ground.
std::optional<DVec3> shiftOf(const World& world, const Ids& ids, const Placed& before,
                             const Placed& after) {
  const Item& first = *world.find(ids.front());
  Extents body = solidOrPoint(first);
  for (const ItemId id : ids) {
    const Item& item = *world.find(id);
    if (item.bounds && !edit::namesMergedModel(item) && !isSoundLoop(item))
      body = merged(body, solidOrPoint(item));
  }
  const DVec2 middle{body.centre()};
  if (std::max(body.size().x, body.size().y) > kWidestFollower || !before.holds(middle) ||
      !after.holds(middle))
    return std::nullopt;
  const double ground = before.onGround(before.local(middle)).z;
  // Boughs without a trunk begin well above the ground.
  const double gap = isScattered(world.groupOf(first.id())) ? body.size().z + kHoveringGap
                     : first.as<Brush>()                    ? kRestingGap
                                                            : kHoveringGap;
  if (body.min.z > ground + gap || body.max.z < ground - kRestingGap) return std::nullopt;

  Vec2 place = after.local(middle);
  const bool isWalledIn =
      ids.size() == 1 && first.as<PlayerStart>() && !hasRoomAt(after.land->ground, place);
  if (isWalledIn) place = standingPlaceNear(after.land->ground, place, false).value_or(place);
  const DVec3 to = after.onGround(place);
  return DVec3{isWalledIn ? DVec2{to} - middle : DVec2{0}, roundedTo(to.z - ground, 2)};
}

// Of eight ways, the one with the longest walk.
int openestYaw(const Ground& ground, Vec2 place) {
  constexpr int kEighth = 45;
  std::pair longest{0, 0};
  for (int yaw = 0; yaw < 8 * kEighth; yaw += kEighth) {
    const Vec2 way = glm::round(Vec2{lookDirection(static_cast<float>(yaw))});
    int steps = 0;
    while (ground.isWalked(cellAt(place + way * static_cast<float>(steps)))) ++steps;
    if (steps > longest.first) longest = {steps, yaw};
  }
  return longest.second;
}

bool hasOtherFloor(const World& world, DVec3 feet, double above) {
  const Aabb column{Vec3{DVec3{DVec2{feet}, above}}, Vec3{feet + DVec3{0, 0, 1}}};
  return feet.z >= above && std::ranges::any_of(world.itemsTouching(column), [&](const Item* item) {
           const Brush* brush = item->as<Brush>();
           return item->as<Heightmap>() ||
                  (brush && !brush->cuts() && !brush->surface.has(flag::kNoBspCuts));
         });
}

void findStart(Change& draft, const World& world, const Placed& placed) {
  const Item* start = world.playerStart();
  const DVec3 feet = start ? anchorOf(*start) : placed.bounds().centre();
  const double ground =
      placed.holds(feet) ? placed.onGround(placed.local(feet)).z : -limits::kCoordinate;
  if (start && hasOtherFloor(world, feet, ground)) return;
  const std::optional<Vec2> place =
      standingPlaceNear(placed.land->ground, placed.local(feet), true);
  if (!place) return;
  const bool stays = start && glm::distance(*place, placed.local(feet)) < 1 &&
                     hasRoomAt(placed.land->ground, placed.local(feet));
  const DVec3 to = oz::rounded(placed.onGround(stays ? placed.local(feet) : *place), 2);
  const int yaw = openestYaw(placed.land->ground, *place);
  if (!start) {
    draft.document.insert(draft.document.size(),
                          fmt::format("playerstart {} {}", edit::pointText(to), yaw));
    return;
  }
  const std::string moved = movedBy(*start, to - feet);
  draft.document.replace(start->id(), stays ? moved : withNumber(moved, 3, yaw));
}

void widenSky(Change& draft, const World& world, const Placed& placed) {
  const Extents bounds = placed.bounds();
  const Extents wanted{glm::floor(bounds.min) - DVec3{200, 200, 20},
                       glm::ceil(bounds.max) + DVec3{200, 200, 300}};
  const Item* largest = nullptr;
  bool nameIsTaken = false;
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    nameIsTaken = nameIsTaken || zone.name == "sky";
    if (zone.type == ZoneType::Sky && (!largest || zone.box.volume() > largest->bounds->volume()))
      largest = &item;
  });
  if (largest) {
    if (!contains(*largest->bounds, Aabb{Vec3{wanted.min}, Vec3{wanted.max}}))
      draft.document.replace(largest->id(),
                             withExtents(*largest, merged(*extentsOf(*largest), wanted)));
    return;
  }
  // Without one, the game's fog hides all beyond 100 units.
  const std::string name = nameIsTaken ? "terrain_sky" : "sky";
  draft.document.insert(draft.document.size(),
                        fmt::format("zone sky {} {} 1 name={}", edit::pointText(wanted.min),
                                    edit::pointText(wanted.max), name));
  edit::provideZoneScript(draft, world, name, name);
}

double liftAt(DVec3 foot, const Placed& before, const Placed& after) {
  if (!before.holds(foot) || !after.holds(foot)) return 0;
  const double ground = before.onGround(before.local(foot)).z;
  return std::abs(foot.z - ground) > kHoveringGap
             ? 0
             : roundedTo(after.onGround(after.local(foot)).z - ground, 2);
}

// One that is a single model is built again on the new ground.
void settleScatter(Change& draft, const World& world, ItemId heading) {
  Result<edit::PlacedKit> kit = edit::openKit(world, heading);
  if (!kit) return;
  const Ids selection = draft.selection;
  const bool isModel =
      !kit->editedByHand && edit::namesMergedModel(*world.find(kit->items.front()));
  if (!isModel || !edit::rebuildKit(draft, edit::worldAfter(draft, world), heading, kit->kit))
    edit::storeKit(draft, world, *std::move(kit));
  draft.selection = selection;
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
}

}  // namespace

Result<void> followGround(Change& draft, const World& world, const Placed& before,
                          const Placed& after) {
  std::vector<const Item*> items;
  for (const ItemId id : world.ids()) {
    const Item* item = world.find(id);
    if (mayFollow(world, *item) && before.holds(DVec2{item->bounds->centre()}))
      items.push_back(item);
  }
  // Brushes first, so that they take along what stands on them.
  std::stable_partition(items.begin(), items.end(),
                        [](const Item* item) { return item->as<Brush>() != nullptr; });
  std::set<ItemId> taken;
  std::set<ItemId> scatters;
  for (const Group& group : world.containers()) {
    if (edit::isGrove(group)) taken.insert(group.items.begin(), group.items.end());
  }
  for (const Item* item : items) {
    if (taken.contains(item->id())) continue;
    const Ids ids = thingOf(world, *item, taken);
    const std::optional<DVec3> shift = shiftOf(world, ids, before, after);
    if (!shift || *shift == DVec3{0}) continue;
    if (const Group* group = followerAround(world, item->id()); isScattered(group)) {
      scatters.insert(group->heading);
      for (const ItemId id : ids) draft.document.replace(id, movedBy(*world.find(id), *shift));
    } else if (Result<void> moved = edit::carry(draft, world, ids, shiftBy(*shift)); !moved) {
      return moved;
    }
  }
  for (const ItemId heading : scatters) settleScatter(draft, world, heading);
  return edit::reseatGroves(draft, world, [&](DVec3 foot) { return liftAt(foot, before, after); });
}

void moveOnto(Change& draft, const World& world, const Placed& placed) {
  constexpr double kPickupHeight = 0.7;
  for (const Kind kind : {Kind::Pickup, Kind::Npc, Kind::PathNode}) {
    for (const ItemId id : world.ids(kind)) {
      const Item& item = *world.find(id);
      if (!item.bounds || !placed.holds(anchorOf(item))) continue;
      const double depth = placed.onGround(placed.local(anchorOf(item))).z - anchorOf(item).z;
      const double lift = roundedTo(depth + (kind == Kind::Pickup ? kPickupHeight : 0), 2);
      if (depth > 0) draft.document.replace(id, movedBy(item, {0, 0, lift}));
    }
  }
  findStart(draft, world, placed);
  widenSky(draft, world, placed);
}

}  // namespace oz::terrain
