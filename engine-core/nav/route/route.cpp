#include "nav/route/route.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "nav/miss.hpp"
#include "nav/route/guide.hpp"
#include "nav/targets.hpp"
#include "play/game/rules.hpp"

namespace oz::nav {
namespace {

constexpr float kPointRange = 0.4F;
constexpr float kPointSlack = 1.5F;
constexpr float kPortalMargin = 0.15F;
constexpr float kGoalMargin = 0.1F;
constexpr int kMostDetours = 60;

// A route ends well inside its goal, so that the rounded positions of `oztool play` show it there.
Aabb deepGoal(const Aabb& goal) {
  const float margin = std::min(kGoalMargin / 10, goal.size().z / 4);
  return footprint(goal).inset(kGoalMargin / 4).between(goal.min.z + margin, goal.max.z);
}

// Portals would end the route early.
std::vector<Aabb> portalsToAvoid(const World& world, std::span<const ItemId> except, Vec3 start) {
  std::vector<Aabb> boxes;
  world.forEach<Portal>(Kind::Portal, [&](const Item& item, const Portal& portal) {
    const Aabb wide = grown(portal.box, Vec3{2 * kPortalMargin});
    if (touches(wide, play::bodyAt(world.profile(), start))) return;
    if (std::count(except.begin(), except.end(), item.id()) == 0) boxes.push_back(portal.box);
  });
  return boxes;
}

// The floors that are left when some portals are kept clear of.
class Passable {
 public:
  Passable(const Reach& reach, std::vector<Aabb> avoided, Budget& budget)
      : whole_{reach.map}, avoided_{std::move(avoided)}, budget_{budget} {
    std::vector<Aabb> wide = avoided_;
    for (Aabb& box : wide) box = grown(box, Vec3{kPortalMargin});
    if (!wide.empty()) own_.emplace(whole_.course(), budget, wide);
  }

  std::optional<std::size_t> lead(Pilot& pilot, std::span<const Aabb> goals, bool mustLand) const {
    pilot.avoid(avoided_);
    return Guide{own_ ? *own_ : whole_, pilot, budget_}.leadTo(goals, mustLand);
  }

 private:
  const FloorMap& whole_;
  std::optional<FloorMap> own_;
  std::vector<Aabb> avoided_;
  Budget& budget_;
};

// With head bob, as the game starts; without, if only that setting makes the way possible.
std::optional<play::Inputs> playOut(const Reach& reach, const std::optional<PlayerStart>& from,
                                    const std::function<bool(Pilot&)>& lead) {
  const play::Course& course = reach.map.course();
  const PlayerStart start = from.value_or(play::spawnOf(course.solids()));
  for (const bool headBob : {true, false}) {
    play::Inputs inputs{.start = from, .movement = {.headBob = headBob}};
    Pilot pilot{course, play::playerAt(course, start.feet), inputs.movement};
    const bool settled = pilot.settle();
    const std::size_t waited = pilot.keys().size();
    if (!settled) pilot.backOut();
    if (!lead(pilot)) continue;
    for (std::size_t tick = 0; tick < pilot.keys().size(); ++tick) {
      inputs.add(tick < waited ? play::Input{.yaw = start.yaw} : pilot.keys()[tick]);
    }
    // `oztool play` prints every tenth tick, and the last position should be among them.
    const float yaw = inputs.segments.empty() ? start.yaw : inputs.segments.back().input.yaw;
    for (std::size_t tick = pilot.keys().size(); tick == 0 || tick % play::kTicksPerSample != 0;
         ++tick) {
      inputs.add({.yaw = yaw});
    }
    return inputs;
  }
  return std::nullopt;
}

std::string missText(const Reach& reach, const Aabb& goal, Budget& budget) {
  if (!reach.complete) return "the world is too tangled to search";
  if (!reach.start) return "there is no floor under the spawn";
  const std::optional<Miss> miss = nearestMiss(reach, goal, budget);
  return miss ? describe(*miss) : "the player gets nowhere near it";
}

bool isTrapped(const play::Course& course, Vec3 feet) {
  return play::isStuck(course, play::playerAt(course, feet));
}

bool isReached(const Reach& reach, ItemId entity) {
  const auto found = reach.entities.find(entity);
  return found != reach.entities.end() && found->second;
}

Result<play::Inputs> routeToGoals(const Reach& reach, std::span<const Aabb> goals, ItemId item,
                                  const RouteOptions& options) {
  Budget budget{options.cancelled};
  const play::Course& course = reach.map.course();
  const Vec3 start = options.from.value_or(play::spawnOf(course.solids())).feet;
  std::vector<Aabb> portals = portalsToAvoid(course.world(), {&item, 1}, start);
  if (options.throughPortals) portals.clear();
  const Passable passable{reach, portals, budget};
  const auto inputs = playOut(reach, options.from, [&](Pilot& pilot) {
    return passable.lead(pilot, goals, false).has_value();
  });
  if (inputs) return *inputs;
  if (budget.isSpent()) return Error{"The search for a way was stopped"};
  const bool marked =
      isReached(reach, item) || std::any_of(goals.begin(), goals.end(),
                                            [&](const Aabb& goal) { return reach.reaches(goal); });
  if (!marked) return Error{"No way leads there: " + missText(reach, goals.front(), budget)};
  if (isTrapped(course, start)) {
    return Error{fmt::format("The player starts stuck in a solid, at {}", pointText(start))};
  }
  if (options.from) return Error{"No way there was found from here"};
  return Error{portals.empty() ? "No way there replayed on the real tick"
                               : "No way there was found that stays clear of the portals"};
}

// Visits targets, nearest first, and goes back on a choice that leaves the rest out of reach.
class Tour {
 public:
  struct Stop {
    Aabb goal;
    std::vector<std::size_t> objectives;
    bool visited = false;
  };

  Tour(std::vector<Stop> stops, std::vector<int> needed, const Passable& passable,
       std::function<bool(Pilot&)> finish)
      : stops_{std::move(stops)},
        needed_{std::move(needed)},
        passable_{passable},
        finish_{std::move(finish)} {}

  bool run(Pilot& pilot) {
    if (std::all_of(needed_.begin(), needed_.end(), [](int count) { return count <= 0; })) {
      return finish_(pilot);
    }
    std::vector<Stop*> choices;
    std::vector<Aabb> goals;
    for (Stop& stop : stops_) {
      const bool wanted =
          std::any_of(stop.objectives.begin(), stop.objectives.end(),
                      [&](std::size_t objective) { return needed_[objective] > 0; });
      if (stop.visited || !wanted) continue;
      choices.push_back(&stop);
      goals.push_back(stop.goal);
    }
    const Pilot::Checkpoint before = pilot.checkpoint();
    while (const std::optional<std::size_t> chosen = passable_.lead(pilot, goals, true)) {
      mark(*choices[*chosen], true);
      if (run(pilot)) return true;
      mark(*choices[*chosen], false);
      pilot.restore(before);
      if (++detours_ > kMostDetours) break;
      choices.erase(choices.begin() + static_cast<std::ptrdiff_t>(*chosen));
      goals.erase(goals.begin() + static_cast<std::ptrdiff_t>(*chosen));
    }
    return false;
  }

 private:
  void mark(Stop& stop, bool visited) {
    stop.visited = visited;
    for (const std::size_t objective : stop.objectives) needed_[objective] += visited ? -1 : 1;
  }

  std::vector<Stop> stops_;
  std::vector<int> needed_;
  const Passable& passable_;
  std::function<bool(Pilot&)> finish_;
  int detours_ = 0;
};

Result<std::vector<Tour::Stop>> stopsOf(const Reach& reach, std::span<const Objective> objectives) {
  const Solids& solids = reach.map.course().solids();
  std::map<ItemId, Tour::Stop> byItem;
  for (std::size_t place = 0; place < objectives.size(); ++place) {
    const Objective& objective = objectives[place];
    if (!isCounted(objective)) continue;
    const Targets targets = targetsOf(reach, objective);
    if (targets.isShort(objective)) return Error{describeShortfall(objective, targets)};
    for (const ItemId id : targets.reached) {
      byItem[id].goal = deepGoal(goalOf(solids, *solids.world().find(id)).value_or(Aabb{}));
      byItem[id].objectives.push_back(place);
    }
  }
  std::vector<Tour::Stop> stops;
  stops.reserve(byItem.size());
  for (auto& [id, stop] : byItem) stops.push_back(std::move(stop));
  return stops;
}

}  // namespace

Result<play::Inputs> routeToItem(const Reach& reach, ItemId item, const RouteOptions& options) {
  const Solids& solids = reach.map.course().solids();
  const Item* found = solids.world().find(item);
  if (!found || !found->bounds) return Error{"That line has no place in the world"};
  std::vector<Aabb> goals;
  if (const auto goal = goalOf(solids, *found)) goals.push_back(deepGoal(*goal));
  for (const Floor& floor : goals.empty() ? reach.map.floors() : std::span<const Floor>{}) {
    if (floor.item != item) continue;
    goals.push_back(floor.area.between(floor.height - kPointRange, floor.height + kGoalMargin));
  }
  if (goals.empty()) return routeToPoint(reach, found->bounds->centre(), options);
  return routeToGoals(reach, goals, item, options);
}

Result<play::Inputs> routeToPoint(const Reach& reach, Vec3 point, const RouteOptions& options) {
  const FloorMap& map = reach.map;
  std::optional<FloorId> id = map.floorAt(point, kPointSlack);
  const auto under = map.course().solids().supportAt(point, point.z + map.profile().stepHeight);
  if (!id && under) id = map.floorAt({point.x, point.y, under->height}, kPointSlack);
  if (!id) return Error{fmt::format("There is no room to stand at {}", pointText(point))};
  const Floor& floor = map.floors()[*id];
  const Vec2 spot = floor.area.nearest(point);
  const float height = map.heightAt(floor, spot);
  const Aabb goal = common(floor.area, Rect{spot, spot}.grown(kPointRange))
                        .between(height - kPointRange, height + kPointRange);
  return routeToGoals(reach, {&goal, 1}, ItemId::None, options);
}

Result<play::Inputs> missionRoute(const Reach& reach, const std::atomic<bool>* cancelled) {
  Budget budget{cancelled};
  const Solids& solids = reach.map.course().solids();
  const World& world = solids.world();
  const std::optional<Mission> mission = missionOf(world.assets());
  const std::vector<ItemId> exits = play::exitsOf(world, mission);
  if (exits.empty()) return Error{"the world has no portal to leave by"};
  std::vector<Aabb> exitGoals;
  exitGoals.reserve(exits.size());
  for (const ItemId id : exits) {
    exitGoals.push_back(deepGoal(goalOf(solids, *world.find(id)).value_or(Aabb{})));
  }
  if (std::none_of(exits.begin(), exits.end(), [&](ItemId id) { return isReached(reach, id); })) {
    return Error{fmt::format("the exit on line {} is unreachable: {}", world.lineNumber(exits[0]),
                             missText(reach, exitGoals[0], budget))};
  }
  const std::vector<Objective> objectives =
      mission ? mission->objectives : std::vector<Objective>{};
  const Result<std::vector<Tour::Stop>> stops = stopsOf(reach, objectives);
  if (!stops) return stops.error();
  std::vector<int> needed;
  needed.reserve(objectives.size());
  for (const Objective& each : objectives) needed.push_back(isCounted(each) ? each.count : 0);

  const Vec3 spawn = play::spawnOf(solids).feet;
  if (isTrapped(reach.map.course(), spawn)) return Error{"the player spawns stuck in a solid"};
  const Passable onTheWay{reach, portalsToAvoid(world, {}, spawn), budget};
  const Passable atTheEnd{reach, portalsToAvoid(world, exits, spawn), budget};
  const auto leave = [&](Pilot& pilot) {
    return atTheEnd.lead(pilot, exitGoals, false).has_value();
  };
  const auto inputs = playOut(reach, std::nullopt, [&](Pilot& pilot) {
    return Tour{*stops, needed, onTheWay, leave}.run(pilot);
  });
  if (inputs) return *inputs;
  if (budget.isSpent()) return Error{"the search for a route was stopped"};
  return Error{
      stops->empty()
          ? "no way to the exit replayed on the real tick, clear of the other portals"
          : "each target can be reached, but no order was found that visits enough of them "
            "before a portal and still ends at the exit"};
}

}  // namespace oz::nav
