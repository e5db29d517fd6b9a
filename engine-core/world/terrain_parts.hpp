#pragma once

#include <algorithm>

#include "format/ozone/flags.hpp"
#include "world/world.hpp"

// A terrain is thousands of lines, and one thing to the mapper.
namespace oz {

inline bool isTerrainPart(const World& world, ItemId id) {
  const Group* group = world.groupOf(id);
  return group && group->comment.kind == GroupKind::Terrain;
}

// One of the unseen boxes under its picture.
inline bool isTerrainBox(const World& world, ItemId id) {
  const Item* item = isTerrainPart(world, id) ? world.find(id) : nullptr;
  const Brush* brush = item ? item->as<Brush>() : nullptr;
  return brush && brush->surface.has(flag::kCollisionProxy);
}

// An unseen brush that collides for a model which the editor has made: it is seen as that model.
inline bool standsInForModel(const World& world, ItemId id) {
  const Brush* brush = world.find(id)->as<Brush>();
  if (!brush || !brush->surface.has(flag::kCollisionProxy)) return false;
  const auto drawsModel = [&](const Group* group) {
    return group->comment.kind == GroupKind::Terrain || !group->value("baked").empty() ||
           (group->comment.kind == GroupKind::Kit && world.find(group->items.front())->as<Prop>());
  };
  return std::ranges::any_of(world.holdersOf(id), drawsModel);
}

// What stands on a terrain's picture may be this deep in the box under it, and comes to no harm.
inline bool isInTerrainSkin(const World& world, ItemId box, float depth) {
  constexpr float kSkin = 0.5F;
  return depth <= kSkin && isTerrainPart(world, box);
}

}  // namespace oz
