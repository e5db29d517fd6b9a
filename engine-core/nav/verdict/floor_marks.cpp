// Which floors are walked to, jumped to, or a trap; and the steps after which there is no way on.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "nav/proof/sight.hpp"
#include "nav/verdict/judge.hpp"

namespace oz::nav {
namespace {

bool isAtHome(const Site& site) {
  return site.world == std::size_t{0} && site.reached != StateSet::None;
}

// A floor that only carries the player off is reached too, though nobody goes on from it.
void markReached(Reach& reach, const Explorer& explorer) {
  const Regions& regions = explorer.regionsOf(0);
  const ScopedWorld& home = reach.scope->home();
  reach.statuses.assign(reach.map.floors().size(), Status::Unreachable);
  for (const std::size_t sensor : home.wired)
    reach.carriers.push_back(explorer.sensorsMet()[sensor]);
  const auto mark = [&](RegionId region) {
    const std::span<const FloorId> floors = regions.floorsOf(region);
    if (floors.empty() || reach.isReached(floors.front())) return;
    for (const FloorId floor : floors) reach.statuses[floor] = Status::Jumped;
  };
  for (const Site& site : explorer.sites()) {
    if (!isAtHome(site)) continue;
    mark(site.region);
    for (const WireId wire : regions.wiresOf(site.region))
      reach.carriers[wire] =
          reach.carriers[wire] && home.sensors[home.wired[wire]].kind == Kind::Portal;
    for (const Link& link : regions.linksOf(site.region)) {
      if (!regions.goalOf(link) && link.crossed.empty()) mark(regions.knownRegionOf(link.to));
    }
  }
}

void markWalked(Reach& reach, const Explorer& explorer, Budget& budget) {
  Search search{reach.map, {}, {.most = Effort::Drop}, budget};
  for (FloorId floor = 0; floor < reach.statuses.size(); ++floor) {
    if (!reach.isReached(floor)) search.exclude(floor);
  }
  const auto isWalked = [&](FloorId floor) { return search.arrival(floor).reached; };
  const auto startAfter = [&](const Action& action, const Step& step) {
    const Site& to = explorer.sites()[step.to];
    const Link* link = action.link;
    const bool isTaken = !link || !link->from || isWalked(action.sensor ? *link->from : link->to);
    if (!step.landing || !isAtHome(to) || !isTaken) return false;
    std::vector<FloorId> floors;
    if (step.landing->floor) floors.push_back(*step.landing->floor);
    for (const Link& fall : explorer.regionsOf(0).linksOf(to.region)) {
      if (!fall.from && fall.to < reach.statuses.size()) floors.push_back(fall.to);
    }
    std::erase_if(floors, isWalked);
    for (const FloorId floor : floors) search.start(floor);
    search.run();
    return !floors.empty();
  };
  for (bool hasGrown = true; hasGrown && !budget.isSpent();) {
    hasGrown = false;
    for (const Site& site : explorer.sites()) {
      for (const Action* action :
           site.world.value_or(0) == 0 ? site.actions : std::vector<Action*>{}) {
        for (const Step& step : action->steps) hasGrown = startAfter(*action, step) || hasGrown;
      }
    }
  }
  reach.walkedInto.resize(reach.statuses.size());
  for (const Node floor : search.reached()) {
    reach.walkedInto[floor] = true;
    reach.statuses[floor] = Status::Walked;
  }
}

void listUnmet(Reach& reach, const Explorer& explorer, Budget& budget) {
  std::vector<FloorId> reached;
  const std::vector<Sensor>& sensors = reach.scope->home().sensors;
  for (std::size_t index = 0; index < sensors.size(); ++index) {
    const Sensor& sensor = sensors[index];
    if (explorer.sensorsMet()[index] || sensor.isSpawned || sensor.kind == Kind::Zone) continue;
    if (sensor.kind == Kind::Npc) {
      reached.clear();
      reach.map.floorTree().forEachTouching(boxAround(sensor.place, Vec3{kShotRange}),
                                            [&](const KeyedBox& floor) {
                                              if (reach.isReached(floor.key))
                                                reached.push_back(floor.key);
                                            });
      if (vantageOn(reach.map, reached, sensor.place, budget)) continue;
    }
    reach.unmet.push_back(&sensor);
  }
}

// What the held player has, or lacks, that a free one at the same place does not.
std::string differenceOf(Explorer& explorer, StateSet held, StateSet free) {
  const State bad = explorer.sets().anyOf(held);
  const State good = explorer.sets().anyOf(free);
  State both = bad;
  both.insert(good.begin(), good.end());
  std::string text;
  for (const auto& entry : both) {
    const auto& [sort, name] = explorer.ledger().nameOf(entry.first);
    const int value = valueIn(bad, entry.first);
    if (value == valueIn(good, entry.first) || sort > Ledger::Sort::Count) continue;
    std::string part = fmt::format("before the objective {} is complete", printable(name));
    if (sort != Ledger::Sort::Count) {
      const std::string what =
          (sort == Ledger::Sort::Flag ? "the world flag " : "$") + printable(name);
      part = value == 0 ? fmt::format("before {} is set", what)
                        : fmt::format("with {} at {}", what, value);
    }
    // An objective matters through the flag that it sets, which says more.
    if (text.empty() || sort == Ledger::Sort::Flag) text = part;
    if (sort == Ledger::Sort::Flag && value == 0) break;
  }
  return text;
}

// The others are traps whatever the player has done.
std::vector<bool> leadingToFreeSites(const Planner& planner, const Planner::Traps& traps) {
  std::vector<bool> leads(traps.free.size());
  std::vector<SiteId> open;
  const auto add = [&](SiteId id) {
    if (!leads[id]) open.push_back(id);
    leads[id] = true;
  };
  for (SiteId id = 0; id < leads.size(); ++id) {
    if (traps.free[id] != StateSet::None) add(id);
  }
  while (!open.empty()) {
    const SiteId id = open.back();
    open.pop_back();
    for (const auto& [action, step] : planner.stepsInto(id)) {
      if ((step->needs & kNeedsGlitch) == 0) add(action->from);
    }
  }
  return leads;
}

// A site that is free in some states is blamed only where a step turns a free player into a held
// one.
void markTraps(Reach& reach, Explorer& explorer, const Planner& planner) {
  const Planner::Traps traps = planner.traps();
  StateSets& sets = explorer.sets();
  reach.hasWayOut = traps.hasWayOut;
  std::set<const Sensor*> blamed;
  const std::vector<bool> opens = leadingToFreeSites(planner, traps);
  for (SiteId id = 0; id < traps.held.size(); ++id) {
    if (traps.held[id] == StateSet::None) continue;
    const std::span<const FloorId> floors =
        explorer.regionsOf(0).floorsOf(explorer.sites()[id].region);
    bool isTrap = !opens[id];
    for (const auto& [action, step] :
         isTrap ? std::span<const PlannedStep>{} : planner.stepsInto(id)) {
      const StateSet before =
          sets.both(explorer.sites()[action->from].surely, traps.free[action->from]);
      const StateSet lost = sets.both(sets.after(before, explorer.turnsOf(*step)), traps.held[id]);
      if (lost == StateSet::None || (step->needs & kNeedsGuess) != 0) continue;
      const std::string why =
          traps.free[id] == StateSet::None ? "" : differenceOf(explorer, lost, traps.free[id]);
      const Sensor* changer = step->outcome.changer;
      if (changer) {
        if (!blamed.insert(changer).second) continue;
        reach.snags.push_back(
            {Snag::Kind::Softlock,
             fmt::format("whoever sets off {}{}{} can no longer reach {}", changer->title(),
                         why.empty() ? "" : " ", why, traps.hasWayOut ? "any exit" : "the spawn"),
             changer, placeOf(explorer, *action), "no way on"});
      } else if (!floors.empty()) {
        isTrap = true;
        reach.trapNotes.emplace(floors.front(), why);
      }
    }
    for (const FloorId floor : isTrap ? floors : std::span<const FloorId>{})
      reach.statuses[floor] = Status::NoWayBack;
  }
}

}  // namespace

void markFloors(Reach& reach, Explorer& explorer, const Planner& planner, Budget& budget) {
  const std::deque<Step>& launch = explorer.sites()[explorer.siteOfEntry(0)].actions.front()->steps;
  reach.hasStart =
      !launch.empty() && !(launch.front().landing && launch.front().landing->holdsFast() &&
                           !launch.front().outcome.mover);
  markReached(reach, explorer);
  markWalked(reach, explorer, budget);
  listUnmet(reach, explorer, budget);
  if (!budget.isSpent()) markTraps(reach, explorer, planner);
}

}  // namespace oz::nav
