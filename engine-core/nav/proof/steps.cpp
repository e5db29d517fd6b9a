// How one action turns out in one state: which scripts run, and where the player then is.

#include <algorithm>
#include <cmath>

#include <utility>
#include "nav/proof/explorer.hpp"
#include "play/game/rules.hpp"

namespace oz::nav {
namespace {

constexpr int kMostHops = 16;
constexpr float kShortDrop = 3.5F;  // there is no time to steer in it
constexpr float kWallSlack = 0.3F;
constexpr float kArmingDistance = 3.5F;
const Ledger::Name kDoor{Ledger::Sort::Door, ""};
const Ledger::Name kWayBack{Ledger::Sort::WayBack, ""};

bool has(const Wires& wires, WireId wire) {
  return std::ranges::binary_search(wires, wire);
}

int ticksToSprint(const Profile& profile, float distance) {
  return 1 + static_cast<int>(distance / play::stride(profile, {.sprint = true}));
}

float gapBetweenDoors(const Link& a, const Link& b) {
  float least = INFINITY;
  for (const Rect& one : a.doors) {
    for (const Rect& other : b.doors) least = std::min(least, gapBetween(one, other));
  }
  return least;
}

Needs needsOf(Trick trick) {
  if (trick == Trick::None) return 0;
  return trick == Trick::PoolCrouch ? kNeedsGlitch : kNeedsTrick;
}

}  // namespace

Landing landingAt(const FloorMap& map, Vec3 feet) {
  const play::Course& course = map.course();
  const Solids& solids = course.solids();
  const float step = map.profile().stepHeight;
  const std::optional<Support> ground = solids.supportAt(feet, feet.z + step);
  if (ground) feet.z = std::max(feet.z, ground->height);
  const bool isInSolid =
      solids.blocker(play::bodyAt(map.profile(), feet), feet.z + step).has_value();
  if (isInSolid && play::isStuck(course, play::playerAt(course, feet)))
    return {Landing::Kind::Rock, feet};
  const bool isShort = ground && feet.z - ground->height <= kShortDrop &&
                       map.wiresAt(feet) == map.wiresAt({Vec2{feet}, ground->height});
  for (const Vec3 place : {feet, Vec3{Vec2{feet}, isShort ? ground->height : feet.z}}) {
    for (const float slack : {0.0F, kWallSlack}) {
      if (const auto floor = map.floorAt(place, slack)) return {Landing::Kind::Floor, place, floor};
    }
  }
  bool isCaught = ground.has_value();
  map.wireTree().forEachTouching({{Vec2{feet}, -INFINITY}, feet},
                                 [&](const KeyedBox&) { isCaught = true; });
  return {isCaught ? Landing::Kind::Air : Landing::Kind::Void, feet};
}

const Sensor& Explorer::sensorOf(std::size_t world, WireId wire) const {
  return scope_.worlds[world].sensors[scope_.worlds[world].wired[wire]];
}

Step Explorer::makeStep(const Action& action, const State& state) {
  const Site& site = sites_[action.from];
  Trial trial{scope_, ledger_, state, site.world.value_or(0)};
  Step step{.needs = action.link ? needsOf(action.link->trick) : Needs{0}};
  const auto stayOrGo = [&] {
    const bool isCarried = trial.outcome.teleport || trial.outcome.world;
    return isCarried ? carryOff(action, regionsOf(*site.world).wiresOf(site.region), trial, step)
                     : action.from;
  };
  hops_ = 0;
  switch (action.kind) {
    case Action::Kind::Enter:
      step.to = enter(action, trial, step);
      break;
    case Action::Kind::Follow:
      step.to = follow(action, trial, step);
      break;
    case Action::Kind::Shoot:
      if (trial.reach(*action.sensor)) step.to = stayOrGo();
      break;
    case Action::Kind::Return:
      step.to = goBack(action, trial);
      break;
    case Action::Kind::Guess:
      if (action.instruction) trial.force(*action.sensor, *action.instruction);
      step.to =
          action.instruction
              ? stayOrGo()
              : siteOf(*site.world,
                       stageOf(*site.world).regions.regionOf(static_cast<FloorId>(action.index)));
      step.needs |= kNeedsGuess;
      break;
    case Action::Kind::Pass:
      step.to = siteOf(*site.world, stageOf(*site.world).regions.regionOf(action.link->to));
      step.needs |= kNeedsGuess;
      break;
  }
  step.turns = trial.turns();
  step.outcome = trial.outcome;
  if (step.outcome.killer) step.needs |= kNeedsThirdLife;
  if (step.outcome.doubt.empty()) return step;
  step.needs |= kNeedsGuess;
  const SiteId here = site.world ? action.from : step.to;
  if (step.outcome.doubted && sites_[here].world) listGuesses(here, *step.outcome.doubted);
  const bool isMove = action.kind == Action::Kind::Follow && !action.sensor;
  const bool isListed = std::ranges::any_of(site.actions, [&](const Action* other) {
    return other->kind == Action::Kind::Pass && other->link == action.link;
  });
  if (isMove && !isListed)
    add({.kind = Action::Kind::Pass, .from = action.from, .link = action.link});
  return step;
}

SiteId Explorer::enter(const Action& action, Trial& trial, Step& step) {
  const Entry& entry = scope_.entries[action.index];
  for (const auto& [flag, value] : entry.isOnward ? scope_.broughtFlags : scope_.allFlags) {
    if (scope_.stakes.flags.contains(flag)) trial.set({Ledger::Sort::Flag, flag}, value);
  }
  trial.load(0);
  // An exit portal does not run the next mission's on_start.
  if (entry.from.empty()) trial.startMission();
  if (trial.outcome.teleport || trial.outcome.world) return carryOff(action, {}, trial, step);
  const Solids& solids = scope_.home().solids;
  Vec3 feet = entry.eye ? play::arrivalFeet(solids, *entry.eye) : play::spawnOf(solids).feet;
  // A spawn in a solid has its own finding. The rest of the map is judged from beside it.
  if (!entry.eye && landingAt(mapOf(0), feet).kind == Landing::Kind::Rock)
    feet = play::freed(mapOf(0).course(), play::playerAt(mapOf(0).course(), feet)).feet();
  return setDown(action, 0, feet, {}, trial, step);
}

// Raises the events, and gives the portal that the player then touches, if any.
const Portal* Explorer::cross(std::size_t world, const Wires& from, const Wires& to, Trial& trial) {
  for (const WireId wire : from) {
    if (!has(to, wire)) trial.leave(sensorOf(world, wire));
  }
  const Portal* portal = nullptr;
  for (const WireId wire : to) {
    if (has(from, wire)) continue;
    const Sensor& sensor = sensorOf(world, wire);
    if (world == 0) sensorsMet_[scope_.home().wired[wire]] = true;
    if (sensor.kind != Kind::Portal) {
      trial.reach(sensor);
    } else if (!portal) {
      portal = scope_.worlds[world].world().find(sensor.item)->as<Portal>();
      trial.outcome.mover = &sensor;
    }
  }
  return portal;
}

// The time in a hazard is that of a sprint from one door straight to the next.
void Explorer::endureUntil(const Action& action, const Wires& staying, Trial& trial) {
  const std::size_t world = *sites_[action.from].world;
  const auto hurts = [&](WireId wire) { return sensorOf(world, wire).hurtsInside; };
  const Wires& inside = regionsOf(world).wiresOf(sites_[action.from].region);
  if (std::ranges::any_of(inside, hurts)) {
    const int door = trial.get(kDoor);
    const float gap = door == 0 ? 0 : gapBetweenDoors(*doors_[door - 1], *action.link);
    for (const WireId wire : inside)
      trial.endure(sensorOf(world, wire), ticksToSprint(mapOf(world).profile(), gap),
                   !has(staying, wire));
    trial.set(kDoor, 0);
  }
  if (std::ranges::none_of(staying, hurts)) return;
  if (std::ranges::find(doors_, action.link) == doors_.end()) doors_.push_back(action.link);
  trial.set(kDoor, static_cast<int>(std::ranges::find(doors_, action.link) - doors_.begin()) + 1);
}

SiteId Explorer::follow(const Action& action, Trial& trial, Step& step) {
  const std::size_t world = *sites_[action.from].world;
  const FloorMap& map = mapOf(world);
  const Link& link = *action.link;
  Wires inside = regionsOf(world).wiresOf(sites_[action.from].region);
  const Wires end = action.sensor ? inside : map.wiresOf(map.floors()[link.to]);
  Wires staying = end;
  std::erase_if(staying, [&](WireId wire) {
    return action.sensor && !touches(map.wires()[wire].feet, action.sensor->feet);
  });
  endureUntil(action, staying, trial);
  const auto moveInto = [&](const Wires& wires) -> std::optional<SiteId> {
    const Portal* portal = cross(world, std::exchange(inside, wires), wires, trial);
    if (portal) return travel(action, portal->world, portal, trial, step);
    if (trial.outcome.teleport || trial.outcome.world) return carryOff(action, wires, trial, step);
    return std::nullopt;
  };
  for (const WireId wire : link.crossed) {
    Wires wires = inside;
    wires.insert(std::ranges::lower_bound(wires, wire), wire);
    if (const std::optional<SiteId> carried = moveInto(wires)) return *carried;
    const Sensor& sensor = sensorOf(world, wire);
    const float across = std::min({link.leap->aim, sensor.feet.size().x, sensor.feet.size().y});
    trial.endure(sensor, ticksToSprint(map.profile(), std::max(across, 0.0F)), true);
  }
  if (const std::optional<SiteId> carried = moveInto(end)) return *carried;
  if (action.sensor) return touch(action, *action.sensor, trial, step);
  return siteOf(world, stageOf(world).regions.regionOf(link.to));
}

// A jump up to something ends where it began. Below the take-off, the player falls on.
SiteId Explorer::touch(const Action& action, const Sensor& sensor, Trial& trial, Step& step) {
  const std::size_t world = *sites_[action.from].world;
  Stage& stage = stageOf(world);
  const Link& link = *action.link;
  const Wires& before = stage.regions.wiresOf(sites_[action.from].region);
  Wires inside = before;
  if (sensor.wire) inside.insert(std::ranges::lower_bound(inside, *sensor.wire), *sensor.wire);
  if (!sensor.wire && !trial.reach(sensor)) return kNowhere;
  if (const Portal* portal = cross(world, before, inside, trial))
    return travel(action, portal->world, portal, trial, step);
  if (trial.outcome.teleport || trial.outcome.world) return carryOff(action, inside, trial, step);
  SiteId next = action.from;
  Wires after = before;
  const bool isBelow = link.from ? sensor.feet.max.z < stage.map->floors()[*link.from].height
                                 : sensor.wire.has_value();
  if (link.leap && isBelow) {
    const auto [spot, isNew] = stage.spotsInGoals.try_emplace(*stage.regions.goalOf(link));
    const Vec2 place = footprint(sensor.feet).nearest(link.doors.back().min);
    if (isNew) spot->second = stage.regions.spotAt({place, sensor.feet.max.z});
    next = siteOf(world, spot->second);
    after = stage.regions.wiresOf(spot->second);
  } else if (sensor.wire) {
    trial.endure(sensor, 1, true);
  }
  cross(world, inside, after, trial);
  return trial.outcome.teleport || trial.outcome.world ? carryOff(action, after, trial, step)
                                                       : next;
}

SiteId Explorer::carryOff(const Action& action, const Wires& inside, Trial& trial, Step& step) {
  if (const std::optional<std::string> name = std::exchange(trial.outcome.world, std::nullopt))
    return travel(action, *name, nullptr, trial, step);
  const std::size_t world = trial.worldNumber();
  const Vec3 eye = *std::exchange(trial.outcome.teleport, std::nullopt);
  const Vec3 feet = eye - Vec3{0, 0, stageOf(world).map->profile().eyeHeight};
  return setDown(action, world, feet, inside, trial, step);
}

SiteId Explorer::travel(const Action& action, const std::string& name, const Portal* portal,
                        Trial& trial, Step& step) {
  if (scope_.isExit(name)) return kFinish;
  const auto found = std::ranges::find(scope_.worlds, name, &ScopedWorld::name);
  const auto world = static_cast<std::size_t>(found - scope_.worlds.begin());
  trial.load(found == scope_.worlds.end() ? std::nullopt : std::optional{world});
  trial.set(kWayBack, 0);
  SiteId arrival = kNowhere;
  if (found == scope_.worlds.end()) {
    const auto [away, isNew] =
        awaySites_.try_emplace(action.link, static_cast<SiteId>(sites_.size()));
    if (isNew) sites_.emplace_back();
    arrival = away->second;
  } else if (trial.outcome.teleport || trial.outcome.world) {
    return ++hops_ > kMostHops ? kNowhere : carryOff(action, {}, trial, step);
  } else {
    const Solids& solids = found->solids;
    const Vec3 feet =
        portal ? play::arrivalFeet(solids, play::arrivalEye(*portal)) : play::spawnOf(solids).feet;
    // Portals rest after one is taken.
    Wires resting = portal ? stageOf(world).map->wiresAt(feet) : Wires{};
    std::erase_if(resting, [&](WireId wire) { return sensorOf(world, wire).kind != Kind::Portal; });
    arrival = setDown(action, world, feet, resting, trial, step);
  }
  if (portal && portal->twoWay && action.link && arrival > kNowhere)
    addWayBack(action, arrival, step, trial);
  return arrival;
}

SiteId Explorer::setDown(const Action& action, std::size_t world, Vec3 feet, Wires inside,
                         Trial& trial, Step& step) {
  Stage& stage = stageOf(world);
  const Landing landing = landingAt(*stage.map, feet);
  step.landing = landing;
  if (++hops_ > kMostHops) step.landing->kind = Landing::Kind::Loop;
  if (step.landing->kind == Landing::Kind::Rock || step.landing->kind == Landing::Kind::Loop)
    return kNowhere;
  const Wires wires = landing.floor ? stage.map->wiresOf(stage.map->floors()[*landing.floor])
                                    : stage.map->wiresAt(landing.feet);
  if (action.kind == Action::Kind::Enter && hops_ == 1 && scope_.entries[action.index].eye) {
    std::ranges::copy_if(wires, std::back_inserter(inside),
                         [&](WireId wire) { return sensorOf(world, wire).kind == Kind::Portal; });
  }
  if (scope_.stakes.hasHarm) trial.set(kDoor, 0);
  if (const Portal* portal = cross(world, inside, wires, trial))
    return travel(action, portal->world, portal, trial, step);
  if (trial.outcome.teleport || trial.outcome.world) return carryOff(action, wires, trial, step);
  if (landing.floor) return siteOf(world, stage.regions.regionOf(*landing.floor));
  const auto [spot, isNew] =
      stage.spots.try_emplace({landing.feet.x, landing.feet.y, landing.feet.z});
  if (isNew) spot->second = stage.regions.spotAt(landing.feet);
  return siteOf(world, spot->second);
}

// The return portal arms once the player is some way from it, so that must be possible.
void Explorer::addWayBack(const Action& action, SiteId arrival, const Step& step, Trial& trial) {
  const Site& site = sites_[arrival];
  const auto isFar = [&](FloorId id) {
    const Rect& area = mapOf(*site.world).floors()[id].area;
    const Vec2 feet{step.landing->feet};
    return glm::length(glm::max(glm::abs(area.min - feet), glm::abs(area.max - feet))) >=
           kArmingDistance;
  };
  if (site.world && std::ranges::none_of(regionsOf(*site.world).floorsOf(site.region), isFar))
    return;
  const auto index = static_cast<std::size_t>(
      std::ranges::find(waysBack_, action.link, &WayBack::link) - waysBack_.begin());
  if (index == waysBack_.size()) waysBack_.push_back({action.link, action.from});
  trial.set(kWayBack, static_cast<int>(index) + 1);
  if (returns_.emplace(index, arrival).second)
    add({.kind = Action::Kind::Return, .from = arrival, .index = index});
}

// The player is back where they touched the portal, which rests long enough to walk through it.
SiteId Explorer::goBack(const Action& action, Trial& trial) {
  if (trial.get(kWayBack) != static_cast<int>(action.index) + 1) return kNowhere;
  const WayBack way = waysBack_[action.index];
  const std::size_t world = *sites_[way.origin].world;
  trial.load(world);
  trial.set(kWayBack, 0);
  Regions& regions = stageOf(world).regions;
  return regions.goalOf(*way.link) ? way.origin : siteOf(world, regions.regionOf(way.link->to));
}

}  // namespace oz::nav
