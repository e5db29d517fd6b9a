#include "edit/operations/operations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "edit/kits/settle.hpp"
#include "edit/operations/sections.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "world/scripting/sound_loop.hpp"
#include "world/terrain_parts.hpp"

namespace oz::edit {
namespace {

bool isSun(const Item& item) {
  const Light* light = item.as<Light>();
  return light && light->type == LightType::Directional;
}

// How far the items can fall before they meet a solid that is not one of `moving`.
std::optional<double> fallOf(const Solids& solids, const Extents& bounds, bool byCentre,
                             std::span<const ItemId> moving) {
  const Vec3 centre{bounds.centre()};
  Aabb column{Vec3{bounds.min}, Vec3{bounds.max}};
  column = byCentre ? Aabb{centre, centre} : grown(column, Vec3{-kLengthTolerance});
  column.min.z = -limits::kCoordinate;
  // What has sunk in up to its middle comes up again.
  const float highest = std::max(centre.z, static_cast<float>(bounds.min.z) + kLengthTolerance);
  std::optional<float> floor;
  if (const auto support = solids.supportAt(Vec2{centre}, highest);
      support && !solids.world().find(support->item)->as<Brush>())
    floor = support->height;
  solids.forEachTouching(column, [&](const Solid& solid) {
    if (solid.box.max.z > highest || std::binary_search(moving.begin(), moving.end(), solid.item))
      return;
    if (!terrain::isStandIn(solids.world(), solid.item))
      floor = std::max(floor.value_or(solid.box.max.z), solid.box.max.z);
  });
  // Terrain has no inside to fall through: what is buried in it comes up.
  const auto ground = terrain::drawnGroundAt(solids.world(), DVec2{centre});
  const bool isCarried =
      std::ranges::any_of(moving, [&](ItemId id) { return isTerrainPart(solids.world(), id); });
  if (ground && !isCarried && (!floor || (ground->height > *floor && ground->height <= highest)))
    floor = static_cast<float>(ground->height);
  if (!floor) return std::nullopt;
  return bounds.min.z - roundedTo(decimal(*floor), 4);
}

}  // namespace

std::optional<Extents> boundsOf(const World& world, std::span<const ItemId> ids) {
  std::optional<Extents> things;
  std::optional<Extents> sounds;
  for (const ItemId id : ids) {
    const Item* item = world.find(id);
    if (!item || !item->bounds) continue;
    const Extents own = exactBounds(*item);
    std::optional<Extents>& all = isSoundLoop(*item) ? sounds : things;
    all = merged(all.value_or(own), own);
  }
  return things ? things : sounds;
}

std::optional<Extents> bodyOf(const World& world, std::span<const ItemId> ids) {
  std::optional<Extents> bodies;
  std::optional<Extents> points;
  for (const ItemId id : ids) {
    const Item& item = *world.find(id);
    if (!item.bounds || (isSoundLoop(item) && (bodies || points))) continue;
    const bool hasBody = extentsOf(item).has_value();
    const Extents own = hasBody ? exactBounds(item) : Extents{anchorOf(item), anchorOf(item)};
    std::optional<Extents>& all = hasBody ? bodies : points;
    all = merged(all.value_or(own), own);
  }
  return bodies ? bodies : points;
}

Result<void> changeEach(Change& draft, const World& world, const LineChange& change) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  for (const ItemId id : draft.selection) {
    const Item* item = world.find(id);
    if (!item) continue;
    Result<std::string> line = change(*item);
    if (!line) return lineError(world, id, line.error().message);
    draft.document.replace(id, *std::move(line));
  }
  return {};
}

Result<void> carry(Change& draft, const World& world, std::span<const ItemId> ids,
                   const Motion& motion) {
  if (ids.empty()) return Error{"Nothing is selected"};
  for (const ItemId id : ids) {
    const Item& item = *world.find(id);
    // The sun's position is its direction: it turns with a map, and does not move with it.
    const bool staysCentred = isSun(item) && ids.size() > 1;
    draft.document.replace(
        id, carried(item, staysCentred ? Motion{motion.mirrors, motion.turn} : motion));
  }
  return carryGroups(draft, world, ids, motion);
}

std::vector<Ids> thingsIn(const World& world, std::span<const ItemId> ids) {
  std::map<ItemId, const Group*> outermost;
  for (const Group* group : wholeGroupsIn(world, ids)) {
    for (const ItemId id : group->items) outermost.emplace(id, group);
  }
  std::vector<Ids> things;
  for (const ItemId id : ids) {
    const auto group = outermost.find(id);
    if (group == outermost.end()) {
      things.push_back({id});
    } else if (id == group->second->items.front()) {
      things.push_back(group->second->items);
    }
  }
  return things;
}

Result<void> moveBy(Change& draft, const World& world, DVec3 offset) {
  return carry(draft, world, draft.selection, shiftBy(offset));
}

Result<void> turnBy(Change& draft, const World& world, DVec2 pivot, double degrees) {
  return carry(draft, world, draft.selection, turnAbout(pivot, degrees));
}

Result<void> moveFace(Change& draft, const World& world, int axis, bool upper, double distance) {
  return changeEach(draft, world, [&](const Item& item) -> Result<std::string> {
    std::optional<Extents> extents = extentsOf(item);
    if (!extents) return item.text();
    (upper ? extents->max : extents->min)[axis] += distance;
    if (extents->size()[axis] <= 0) return Error{"That face would pass the opposite one"};
    return withExtents(item, *extents);
  });
}

Result<void> remove(Change& draft) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  draft.document.remove(withAllowLines(draft.document, draft.selection));
  draft.selection.clear();
  return {};
}

Result<void> dropToFloor(Change& draft, const Solids& solids) {
  const World& world = solids.world();
  Ids moving = draft.selection;
  std::sort(moving.begin(), moving.end());
  std::vector<Ids> falling(1);
  for (const Ids& thing : thingsIn(world, moving)) {
    const bool fallsAlone = thing.size() == 1 && !world.find(thing.front())->as<Brush>();
    Ids& with = fallsAlone ? falling.emplace_back() : falling.front();
    with.insert(with.end(), thing.begin(), thing.end());
  }
  bool landed = false;
  for (const Ids& ids : falling) {
    const std::optional<Extents> bounds = boundsOf(world, ids);
    const std::optional<double> fall =
        bounds ? fallOf(solids, *bounds, &ids != falling.data(), moving) : std::nullopt;
    if (!fall) continue;
    landed = true;
    if (Result<void> done = carry(draft, world, ids, shiftBy({0, 0, -*fall})); !done) return done;
  }
  if (!landed) return Error{"There is no floor below the selection"};
  return {};
}

}  // namespace oz::edit
