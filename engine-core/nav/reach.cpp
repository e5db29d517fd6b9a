#include "nav/reach.hpp"

#include <algorithm>

#include <cctype>
#include "nav/proof/neighbours.hpp"
#include "nav/verdict/judge.hpp"

namespace oz::nav {
namespace {

Reach survey(const Solids& solids, SideWorlds sides, const std::atomic<bool>* cancelled) {
  Budget budget{cancelled, unitsFor(solids)};
  const ScopePtr scope = scopeOf(solids, arrivalsInto(solids.world().assets()), sides);
  Reach reach{scope, FloorMap{play::Course{solids}, budget, scope->home().tripwires()}};
  Explorer explorer{*scope, reach.map, budget};
  addLongShotsIfNeeded(explorer);
  const Planner planner{explorer};
  markFloors(reach, explorer, planner, budget);
  judge(reach, explorer, planner, budget);
  reach.complete = !budget.isSpent();
  if (!reach.complete) reach.ruling = {Verdict::NotProved, "the world is too tangled to search"};
  return reach;
}

// A side world may hold a lever, a target or the way on.
bool dependsOnSideWorlds(const Reach& reach) {
  const Scope& scope = *reach.scope;
  return reach.complete && scope.worlds.size() == 1 && scope.hasSideWorlds() &&
         (reach.ruling.verdict != Verdict::Finishable || !reach.closedWays.empty());
}

}  // namespace

std::string_view verdictName(Verdict verdict) {
  if (verdict == Verdict::Finishable) return "finishable";
  return verdict == Verdict::NotProved ? "not proved" : "not finishable";
}

std::string asSentence(std::string clause) {
  if (!clause.empty())
    clause.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(clause.front())));
  return clause;
}

const Sensor* Reach::carrierOf(const Floor& floor) const {
  for (const WireId wire : map.wiresOf(floor)) {
    if (carriers[wire]) return &scope->home().sensors[scope->home().wired[wire]];
  }
  return nullptr;
}

bool Reach::reaches(const Aabb& region) const {
  bool found = false;
  map.floorTree().search([&](const Aabb& box) { return !found && touches(box, region); },
                         [&](const KeyedBox& entry) { found = isReached(entry.key); });
  return found;
}

std::uint64_t unitsFor(const Solids& solids) {
  constexpr std::uint64_t kLeastUnits = 200'000'000;
  constexpr std::uint64_t kUnitsPerItem = 3000;  // a crowded city takes 2,400
  // Where a steep one cuts through solids, it leaves thousands of slivers to jump between.
  constexpr std::uint64_t kHeightmapUnits = 3'000'000'000;
  if (solids.terrain()) return kHeightmapUnits;
  return std::min(kLeastUnits + kUnitsPerItem * solids.world().ids().size(), Budget::kMostUnits);
}

ReachPtr computeReach(const Solids& solids, const std::atomic<bool>* cancelled) {
  Reach reach = survey(solids, SideWorlds::Skip, cancelled);
  if (dependsOnSideWorlds(reach)) reach = survey(solids, SideWorlds::Follow, cancelled);
  return std::make_shared<Reach>(std::move(reach));
}

bool lacksTerrain(const Solids& solids) {
  const Item* heightmap = solids.world().heightmap();
  return heightmap && heightmap->as<Heightmap>() && !solids.terrain();
}

}  // namespace oz::nav
