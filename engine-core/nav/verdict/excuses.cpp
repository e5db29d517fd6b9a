// Why something is out of reach.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "nav/miss.hpp"
#include "nav/verdict/judge.hpp"

namespace oz::nav {
namespace {

NameSet flagsEverSet(Explorer& explorer) {
  NameSet flags;
  for (const Site& site : explorer.sites()) {
    for (const Action* action : site.actions) {
      for (const Step& step : action->steps) {
        for (const Turn& turn : step.turns) {
          const auto& [sort, name] = explorer.ledger().nameOf(turn.variable);
          if (sort == Ledger::Sort::Flag && turn.after != 0) flags.insert(name);
        }
      }
    }
  }
  return flags;
}

bool setsFlag(const ScriptFile* file, const std::string& flag) {
  WorldFlags flags;
  if (file) addFlagsSetBy(*file, flags);
  return flags.contains(flag);
}

std::string whyUnset(const Reach& reach, const std::string& flag) {
  for (const Sensor* sensor : reach.unmet) {
    if (setsFlag(sensor->script, flag))
      return fmt::format("no route gets to {}, which sets it", sensor->title());
  }
  for (const Objective& objective : reach.scope->stakes.objectives) {
    if (setsFlag(objective.file, flag))
      return fmt::format("the objective {}, which sets it, cannot be completed first",
                         printable(objective.name));
  }
  return "nothing that the player can set off sets it";
}

std::string whyClosed(const Reach& reach, const Sensor& sensor, const NameSet& everSet) {
  if (std::ranges::find(reach.unmet, &sensor) != reach.unmet.end())
    return fmt::format("{} teleports there, and no route gets to that either", sensor.title());
  std::string why =
      fmt::format("{} has a teleport to there, which never takes effect", sensor.title());
  forEachCommand(*sensor.script, [&](const Program&, const Instruction& each) {
    if (each.verb != Verb::GetWorldFlag || everSet.contains(each.text)) return;
    why = fmt::format("{} leads there once the world flag {} is set, and {}", sensor.title(),
                      printable(each.text), whyUnset(reach, each.text));
  });
  return why;
}

}  // namespace

std::vector<ClosedWay> closedWaysOf(const Reach& reach, Explorer& explorer) {
  const NameSet everSet = flagsEverSet(explorer);
  std::vector<ClosedWay> ways;
  for (const Sensor& sensor : reach.scope->home().sensors) {
    if (!sensor.script) continue;
    forEachCommand(*sensor.script, [&](const Program&, const Instruction& each) {
      if (each.verb != Verb::Teleport) return;
      const Landing landing =
          landingAt(reach.map, each.point() - Vec3{0, 0, reach.map.profile().eyeHeight});
      if (landing.floor && !reach.isReached(*landing.floor))
        ways.push_back({*landing.floor, &sensor, whyClosed(reach, sensor, everSet)});
    });
  }
  // One that the player gets to comes first, since it is the one to open.
  std::stable_partition(ways.begin(), ways.end(), [&](const ClosedWay& way) {
    return std::ranges::find(reach.unmet, way.sensor) == reach.unmet.end();
  });
  return ways;
}

Excuse excuseFor(const Reach& reach, const Aabb& goal, Budget& budget) {
  const std::span<const Floor> floors = reach.map.floors();
  if (!reach.map.wires().empty()) {
    Search island{reach.map, {&goal, 1}, {.backward = true, .most = Effort::Trick}, budget};
    for (FloorId id = 0; id < floors.size(); ++id) {
      if (reach.isReached(id) && !reach.carrierOf(floors[id])) island.exclude(id);
    }
    island.start(island.goalNode(0), goal.centre());
    island.run();
    for (const ClosedWay& way : reach.closedWays) {
      if (island.arrival(way.to).reached) return {way.text, {}, way.sensor->item};
    }
    for (const Node node : island.reached()) {
      const Sensor* carrier =
          node < floors.size() && reach.isReached(node) ? reach.carrierOf(floors[node]) : nullptr;
      if (!carrier) continue;
      return {fmt::format("every way there passes through {}, which carries the player off",
                          carrier->title()),
              floors[node].box(), carrier->item};
    }
  }
  const std::optional<Miss> miss = nearestMiss(reach, goal, budget);
  return miss ? Excuse{describe(*miss), boxBetween(miss->from, miss->to), miss->item, true}
              : Excuse{};
}

}  // namespace oz::nav
