#include "play/game/level.hpp"

#include <algorithm>

namespace oz::play {
namespace {

constexpr float kAbyssDepth = 30;

}  // namespace

LevelPtr makeLevel(Solids solids, bool isHome) {
  Level level{.course = Course{std::move(solids)}, .isHome = isHome};
  const World& world = level.course.world();
  level.mission = missionOf(world.assets());
  level.exits = exitsOf(world, level.mission);
  world.forEach<PathNode>(Kind::PathNode,
                          [&](const Item&, const PathNode& node) { level.nodes.push_back(&node); });
  level.nodeAfter = patrolOrder(level.nodes);
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (zone.type == ZoneType::Sky) level.skyZones.push_back(&item);
    if (zone.fog || zone.ambient) level.zonesWithAir.push_back(&item);
  });
  world.forEach<Trigger>(
      Kind::Trigger, [&](const Item& item, const Trigger&) { level.triggers.push_back(&item); });
  world.forEach<Portal>(Kind::Portal,
                        [&](const Item& item, const Portal&) { level.portals.push_back(&item); });
  level.scripts = &scriptsOf(world.assets());
  level.definitions = &definitionsOf(world.assets());
  level.abyss = worldBounds(world).value_or(Aabb{}).min.z - kAbyssDepth;
  return std::make_shared<Level>(std::move(level));
}

void Levels::setHome(Solids solids) {
  if (solids.world().sharedAssets() != home_->course.world().sharedAssets()) others_.clear();
  home_ = makeLevel(std::move(solids), true);
}

Result<LevelPtr> Levels::named(const std::string& name) {
  const World& edited = home_->course.world();
  const Assets& assets = edited.assets();
  if (name == assets.place().name()) return home_;
  if (const auto known = others_.find(name); known != others_.end()) return known->second;
  const std::optional<Path> file = portalTargetFile(edited.assets(), name);
  if (!file || !assets.source()->isFile(*file)) return Error{"there is no such world"};
  Result<World> world = loadWorld(*file, assets.place().root, assets.source());
  if (!world) return world.error();
  return others_[name] = makeLevel(Solids{std::move(*world)}, false);
}

}  // namespace oz::play
