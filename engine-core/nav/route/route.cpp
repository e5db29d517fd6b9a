#include "nav/route/route.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "nav/leaks.hpp"
#include "nav/miss.hpp"
#include "nav/route/driver.hpp"
#include "nav/verdict/judge.hpp"

namespace oz::nav {
namespace {

constexpr float kPointRange = 0.4F;
constexpr float kPointSlack = 1.5F;
constexpr int kMostPlans = 6;
constexpr Needs kNeedsOnlySkill = kNeedsTrick | kNeedsGlitch;
constexpr int kLookTicks = 90;

// With head bob, as the game starts; without, if only that setting makes the way possible.
// Among NPCs, a player who dies on a walk may live by fighting, or by running past.
constexpr std::array<Driver::Manner, 4> kManners{
    {{.movement = {.headBob = true}},
     {.movement = {.headBob = true}, .fightsAll = true},
     {.movement = {.headBob = true}, .sprints = true},
     {.movement = {.headBob = false}, .fightsAll = true}}};

// A route repeats the search, and needs more for its own moves.
Budget budgetFor(const Reach& reach, Cancelled cancelled) {
  return Budget{cancelled, unitsFor(reach.map.course().solids()) + Budget::kMostUnits};
}

struct Errand {
  std::function<SiteSets(Explorer&, const Planner&)> goal;
  std::function<bool(Driver&)> finish;  // once the plan has been followed
  bool mayArrive = true;                // it may start from a portal of another world
};

// A plan that does not come off is made again without the action that failed.
std::optional<play::Inputs> tryErrand(Explorer& explorer, const Errand& errand, std::size_t entry,
                                      const Driver::Manner& manner, Budget& budget) {
  Planner planner{explorer};
  const SiteSets goal = errand.goal(explorer, planner);
  for (int plans = 0; plans < kMostPlans && !budget.isSpent(); ++plans) {
    std::optional<Plan> plan = planner.plan(goal, entry, 0);
    if (!plan) plan = planner.plan(goal, entry, kNeedsOnlySkill);
    if (!plan) break;
    Driver driver{explorer, entry, manner, budget};
    const Action* failed = driver.follow(*plan);
    if (!failed && errand.finish(driver)) return driver.inputs();
    if (!failed || driver.game().wouldHaveEnded) break;
    planner.ban(failed);
  }
  return std::nullopt;
}

std::optional<play::Inputs> runIn(const Scope& scope, const FloorMap& map, const Errand& errand,
                                  Budget& budget) {
  Explorer explorer{scope, map, budget};
  addLongShotsIfNeeded(explorer);
  const bool hasNpcs = std::ranges::any_of(
      scope.worlds, [](const ScopedWorld& each) { return !each.world().ids(Kind::Npc).empty(); });
  for (std::size_t entry = 0; entry < (errand.mayArrive ? scope.entries.size() : 1); ++entry) {
    for (const Driver::Manner& manner : kManners) {
      if ((manner.fightsAll || manner.sprints) && manner.movement.headBob && !hasNpcs) continue;
      if (auto inputs = tryErrand(explorer, errand, entry, manner, budget)) return inputs;
    }
  }
  return std::nullopt;
}

std::optional<play::Inputs> run(const Reach& reach, const Errand& errand, Budget& budget) {
  const Scope& scope = *reach.scope;
  if (auto inputs = runIn(scope, reach.map, errand, budget)) return inputs;
  if (scope.worlds.size() > 1 || !scope.hasSideWorlds()) return std::nullopt;
  const ScopePtr wider =
      scopeOf(scope.home().solids, std::span{scope.entries}.subspan(1), SideWorlds::Follow);
  return runIn(*wider, FloorMap{reach.map.course(), budget, wider->home().tripwires()}, errand,
               budget);
}

// The sites from which a goal is stood in, or else the item is touched.
SiteSets sitesAt(Explorer& explorer, const Planner& planner, std::span<const Aabb> goals,
                 ItemId item) {
  const FloorMap& map = explorer.mapOf(0);
  const Regions& regions = explorer.regionsOf(0);
  std::set<RegionId> holding;
  for (const Aabb& goal : goals) {
    map.floorTree().forEachTouching(grown(goal, {0, 0, map.profile().stepHeight}),
                                    [&](const KeyedBox& floor) {
                                      if (standingPart(map, map.floors()[floor.key], goal))
                                        holding.insert(regions.knownRegionOf(floor.key));
                                    });
  }
  const auto leadsThere = [&](const Link& link) {
    const std::optional<std::size_t> goal = regions.goalOf(link);
    return goal ? item != ItemId::None && explorer.scope().home().sensors[*goal].item == item
                : holding.contains(regions.knownRegionOf(link.to));
  };
  SiteSets inside = planner.nothing();
  SiteSets beside = planner.nothing();
  for (SiteId id = 0; id < inside.size(); ++id) {
    const Site& site = explorer.sites()[id];
    if (site.world != std::size_t{0} || regions.floorsOf(site.region).empty()) continue;
    if (holding.contains(site.region)) inside[id] = site.reached;
    if (std::ranges::any_of(regions.linksOf(site.region), leadsThere)) beside[id] = site.reached;
  }
  return inside == planner.nothing() ? beside : inside;
}

struct Destination {
  std::vector<Aabb> goals;
  ItemId item = ItemId::None;
  bool isTrapped = false;
  std::function<bool(Driver&)> then;
};

Result<play::Inputs> routeTo(const Reach& reach, const Destination& to, Cancelled cancelled) {
  Budget budget = budgetFor(reach, cancelled);
  if (!reach.complete) return Error{"No way is known: the world is too tangled to search"};
  const auto goal = [&](Explorer& explorer, const Planner& planner) {
    SiteSets sites = sitesAt(explorer, planner, to.goals, to.item);
    const SiteSets held = to.isTrapped ? planner.traps().held : SiteSets{};
    for (SiteId id = 0; id < held.size(); ++id)
      sites[id] = explorer.sets().both(sites[id], held[id]);
    return sites;
  };
  const auto finish = [&](Driver& driver) {
    return driver.goTo(to.goals) && (!to.then || to.then(driver));
  };
  if (auto inputs = run(reach, {goal, finish}, budget)) return *std::move(inputs);
  if (budget.isSpent()) return Error{"The search for a way was stopped"};
  const play::Course& course = reach.map.course();
  const Vec3 start = play::spawnOf(course.solids()).feet;
  if (!reach.hasStart) return Error{"No way leads there: there is no floor under the spawn"};
  if (play::isStuck(course, play::playerAt(course, start)))
    return Error{fmt::format("The player starts stuck in a solid, at {}", pointText(start))};
  const bool isUnmet = std::ranges::find(reach.unmet, to.item, &Sensor::item) != reach.unmet.end();
  const bool isEntity = std::ranges::find(reach.scope->home().sensors, to.item, &Sensor::item) !=
                        reach.scope->home().sensors.end();
  const bool isMarked = isEntity ? !isUnmet : std::ranges::any_of(to.goals, [&](const Aabb& each) {
    return reach.reaches(each);
  });
  if (isMarked) return Error{"No way there replayed on the real game"};
  const std::string why = excuseFor(reach, to.goals.front(), budget).text;
  return Error{"No way leads there: " + (why.empty() ? "the player gets nowhere near it" : why)};
}

Result<Destination> destinationAt(const FloorMap& map, Vec3 point) {
  std::optional<FloorId> id = map.floorAt(point, kPointSlack);
  const auto under = map.course().solids().supportAt(point, point.z + map.profile().stepHeight);
  if (!id && under) id = map.floorAt({point.x, point.y, under->height}, kPointSlack);
  if (!id) return Error{fmt::format("There is no room to stand at {}", pointText(point))};
  const Floor& floor = map.floors()[*id];
  const Vec2 spot = floor.area.nearest(point);
  const float height = map.heightAt(floor, spot);
  return Destination{{common(floor.area, Rect{spot, spot}.grown(kPointRange))
                          .between(height - kPointRange, height + kPointRange)}};
}

}  // namespace

Result<play::Inputs> routeToItem(const Reach& reach, ItemId item, Cancelled cancelled) {
  const Solids& solids = reach.map.course().solids();
  const Item* found = solids.world().find(item);
  if (!found || !found->bounds) return Error{"That line has no place in the world"};
  Destination to{.item = item};
  if (const auto goal = goalOf(solids, *found)) to.goals.push_back(deepGoal(*goal));
  for (const Floor& floor : to.goals.empty() ? reach.map.floors() : std::span<const Floor>{}) {
    if (floor.item == item)
      to.goals.push_back(
          floor.area.between(floor.height - kPointRange, floor.height + kPointRange / 4));
  }
  return to.goals.empty() ? routeToPoint(reach, found->bounds->centre(), cancelled)
                          : routeTo(reach, to, cancelled);
}

Result<play::Inputs> routeToPoint(const Reach& reach, Vec3 point, Cancelled cancelled) {
  const Result<Destination> to = destinationAt(reach.map, point);
  return to ? routeTo(reach, *to, cancelled) : to.error();
}

Result<play::Inputs> routeToTrap(const Reach& reach, Vec3 point, Cancelled cancelled) {
  Result<Destination> to = destinationAt(reach.map, point);
  if (!to) return to.error();
  to->isTrapped = true;
  to->then = [](Driver& driver) {
    driver.press(std::vector(kLookTicks, play::Input{.yaw = driver.game().input.yaw}));
    return true;
  };
  Result<play::Inputs> route = routeTo(reach, *to, cancelled);
  return route ? route : routeToPoint(reach, point, cancelled);
}

Result<play::Inputs> routeOffEdge(const Reach& reach, Vec3 point, Cancelled cancelled) {
  Result<Destination> to = destinationAt(reach.map, point);
  if (!to) return to.error();
  to->then = [&](Driver& driver) {
    for (const Vec2 outward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
      const std::vector<play::Input> keys = fallFrom(reach, driver.game().player, outward);
      driver.press(keys);
      if (!keys.empty()) break;
    }
    return true;
  };
  return routeTo(reach, *to, cancelled);
}

Result<play::Inputs> missionRoute(const Reach& reach, Cancelled cancelled) {
  if (reach.ruling.verdict != Verdict::Finishable) return Error{reach.ruling.text()};
  Budget budget = budgetFor(reach, cancelled);
  const auto goal = [](Explorer& explorer, const Planner& planner) {
    return planner.completing(explorer.scope().stakes.objectives, true);
  };
  const auto isComplete = [&](Driver& driver) {
    const play::Game& game = driver.game();
    const std::span<const play::Progress> all =
        game.completion ? game.completion->objectives : game.objectives();
    return std::ranges::all_of(reach.scope->stakes.objectives, [&](const Objective& objective) {
      const auto progress = std::ranges::find(all, objective.name, &play::Progress::name);
      return progress != all.end() && progress->isComplete();
    });
  };
  if (auto inputs = run(reach, {goal, isComplete, false}, budget)) return *std::move(inputs);
  if (budget.isSpent()) return Error{"the search for a route was stopped"};
  return Error{"the world is finishable, but none of the ways tried came off in the real game"};
}

}  // namespace oz::nav
