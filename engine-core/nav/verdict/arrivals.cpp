// What becomes of a player who comes through a portal.

#include <fmt/core.h>

#include "nav/verdict/judge.hpp"

namespace oz::nav {
namespace {

bool getsTo(const Planner& planner, const SiteSets& goal, std::size_t entry) {
  return (planner.needsFor(goal, entry).value_or(kNeedsThirdLife) & kNeedsThirdLife) == 0;
}

Fate fateIn(const Solids& solids, const Entry& entry, SideWorlds sides) {
  Budget budget{nullptr, unitsFor(solids)};
  const ScopePtr scope = scopeOf(solids, {&entry, 1}, sides);
  const FloorMap map{play::Course{solids}, budget, scope->home().tripwires()};
  Explorer explorer{*scope, map, budget};
  addLongShotsIfNeeded(explorer);
  const Fate fate = fateOf(explorer, Planner{explorer}, 1);
  if (budget.isSpent()) return Fate::Fine;
  const bool mayBeWrong =
      fate >= Fate::ShutIn && sides == SideWorlds::Skip && scope->hasSideWorlds();
  return mayBeWrong ? fateIn(solids, entry, SideWorlds::Follow) : fate;
}

}  // namespace

Fate fateOf(Explorer& explorer, const Planner& planner, std::size_t entry) {
  const Scope& scope = explorer.scope();
  const std::deque<Step>& steps =
      explorer.sites()[explorer.siteOfEntry(entry)].actions.front()->steps;
  if (steps.empty()) return Fate::Fine;
  const Landing::Kind landing = steps.front().landing.value_or(Landing{}).kind;
  if (landing == Landing::Kind::Rock) return Fate::InRock;
  if (lacksTerrain(scope.home().solids)) return Fate::Fine;
  if (landing == Landing::Kind::Void) return Fate::OverNothing;
  const Entry& way = scope.entries[entry];
  const bool needsExit = scope.needsExit();
  if (!way.isOnward && way.isTwoWay) return Fate::Fine;
  SiteSets goal = planner.completing({}, true);
  const std::vector<bool> fromSpawn = planner.sitesFrom(0);
  for (SiteId id = explorer.siteOfEntry(scope.entries.size()); id < goal.size(); ++id) {
    const Site& site = explorer.sites()[id];
    const bool isAway = site.world != std::size_t{0};
    if ((isAway && !way.isOnward) || (!needsExit && fromSpawn[id])) goal[id] = site.reached;
  }
  if (getsTo(planner, goal, entry)) return Fate::Fine;
  return getsTo(planner, goal, 0) ? Fate::ShutIn : Fate::WorldIsBroken;
}

Fate fateBeyond(const Assets& assets, const Passageway& way) {
  const Entry& entry = way.entry;
  const Vec3 eye = entry.eye.value_or(Vec3{0});
  const std::string key =
      fmt::format("fate in {} at {} {} {} {} {} {}", way.to, entry.eye.has_value(), eye.x, eye.y,
                  eye.z, entry.isTwoWay, entry.isOnward);
  return assets.remember<Fate>(key, [&] {
    const std::optional<World> world = visitNeighbour(assets, way.to);
    return world ? fateIn(Solids{*world}, entry, SideWorlds::Skip) : Fate::Fine;
  });
}

std::string_view describe(Fate fate) {
  switch (fate) {
    case Fate::InRock:
      return "inside a solid";
    case Fate::OverNothing:
      return "over nothing, and falls for ever";
    case Fate::ShutIn:
      return "where there is no way on";
    case Fate::WorldIsBroken:
      return "and nobody can reach that world's exit";
    case Fate::Fine:
      break;
  }
  return "safely";
}

}  // namespace oz::nav
