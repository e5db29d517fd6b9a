#include "nav/route/driver.hpp"

#include <algorithm>
#include <climits>

namespace oz::nav {
namespace {

constexpr float kGoalMargin = 0.1F;
constexpr float kDoorDepth = 0.4F;
constexpr std::size_t kMostDoorFloors = 24;
constexpr float kArmedDistance = 3.9F;
constexpr int kLongestRespawn = 10 * 60 * play::kTicksPerSecond;
constexpr int kScriptTicks = 3;
constexpr int kLegTries = 3;

void addWires(Wires& wires, std::span<const WireId> more) {
  for (const WireId wire : more) {
    const auto place = std::ranges::lower_bound(wires, wire);
    if (place == wires.end() || *place != wire) wires.insert(place, wire);
  }
}

}  // namespace

Aabb deepGoal(const Aabb& goal) {
  const float margin = std::min(kGoalMargin / 10, goal.size().z / 4);
  return footprint(goal).inset(kGoalMargin / 4).between(goal.min.z + margin, goal.max.z);
}

Driver::Driver(Explorer& explorer, std::size_t entry, const Manner& manner, Budget& budget)
    : explorer_{explorer},
      manner_{manner},
      budget_{budget},
      levels_{explorer.scope().home().solids},
      inputs_{.movement = manner.movement},
      site_{explorer.siteOfEntry(entry)} {
  const Solids& solids = explorer.scope().home().solids;
  if (const std::optional<Vec3> eye = explorer.scope().entries[entry].eye)
    inputs_.start = PlayerStart{play::arrivalFeet(solids, *eye), play::spawnOf(solids).yaw};
  game_ = play::startGame(levels_.home(), {.place = inputs_.start});
  // The world's own script may have teleported the player already.
  inputs_.game =
      glm::distance(game_.player.feet(), inputs_.start.value_or(play::spawnOf(solids)).feet) > 1;
}

bool Driver::tick(const play::Controls& controls) {
  inputs_.addControls(controls);
  ++ticks_;
  const play::Stepped stepped = play::step(game_, levels_, controls, {manner_.movement});
  wasCarried_ = stepped.teleported || stepped.travelled || stepped.portal != ItemId::None;
  if (wasCarried_) spared_.clear();
  budget_.spend(game_.visit.npcs.size() + 10);
  return !game_.wouldHaveEnded && !budget_.isSpent();
}

bool Driver::idle() {
  if (const auto attacker = threat(std::nullopt, false)) return shoot(*attacker);
  return tick({{.yaw = game_.input.yaw, .pitch = game_.input.pitch}});
}

void Driver::press(std::span<const play::Input> keys) {
  for (const play::Input& input : keys) tick({input});
}

play::Inputs Driver::inputs() const {
  play::Inputs inputs = inputs_;
  const play::Input last = inputs.segments.empty() ? game_.input : inputs.segments.back().input;
  for (std::size_t ticks = ticks_; ticks == 0 || ticks % play::kTicksPerSample != 0; ++ticks)
    inputs.add({.yaw = last.yaw, .pitch = last.pitch});
  return inputs;
}

void Driver::openRegion(Bounds& bounds, RegionId region) const {
  const Regions& regions = explorer_.regionsOf(*site().world);
  bounds.floors.resize(map().floors().size());
  for (const FloorId floor : regions.floorsOf(region)) bounds.floors[floor] = true;
  addWires(bounds.wires, regions.wiresOf(region));
}

Bounds Driver::boundsHere() const {
  Bounds bounds{.tricks = false};
  openRegion(bounds, site().region);
  return bounds;
}

// The nearest floors of the part that the link leads to, well inside their tripwires.
std::vector<Aabb> Driver::goalsIn(const Link& link) const {
  const Regions& regions = explorer_.regionsOf(*site().world);
  std::vector<std::pair<float, FloorId>> near{{0, link.to}};
  for (const FloorId id : regions.floorsOf(regions.knownRegionOf(link.to))) {
    const Floor& floor = map().floors()[id];
    const Vec3 feet = game_.player.feet();
    near.emplace_back(glm::distance(feet, {floor.area.nearest(feet), floor.height}), id);
  }
  std::sort(near.begin(), near.end());
  near.resize(std::min(near.size(), kMostDoorFloors));
  std::vector<Aabb> goals;
  for (const auto& entry : near) {
    const Floor& floor = map().floors()[entry.second];
    Rect area = floor.area;
    for (const WireId wire : map().wiresOf(floor))
      area = common(area, footprint(map().wires()[wire].feet).inset(kGoalMargin / 4));
    if (area.size().x < 0 || area.size().y < 0) continue;
    const float slack = floor.isPerch() ? floor.band : kDoorDepth;
    const float height = map().heightAt(floor, area.centre());
    goals.push_back(area.inset(kGoalMargin).between(height - slack, height + slack));
  }
  return goals;
}

const Action* Driver::follow(const Plan& plan) {
  std::optional<Leg> leg;
  for (const PlannedStep& planned : plan) {
    const Action& action = *planned.action;
    if (action.kind != Action::Kind::Enter) {
      if (!site().world) return &action;
      if (!leg) leg = Leg{.bounds = boundsHere()};
      leg->isLast = &planned == &plan.back();
      const Link* link = action.link;
      if (link) leg->bounds.tricks = leg->bounds.tricks || link->trick != Trick::None;
      const Regions& regions = explorer_.regionsOf(*site().world);
      const bool movesOn = link && !action.sensor;
      if (movesOn) openRegion(leg->bounds, regions.knownRegionOf(link->to));
      // A move that sets nothing off is left to the next leg.
      const bool isQuiet =
          movesOn && link->from && link->crossed.empty() && !leg->isLast &&
          regions.wiresOf(regions.knownRegionOf(link->to)) == regions.wiresOf(site().region);
      if (!isQuiet && !take(planned, *leg)) return &action;
      if (!isQuiet) leg.reset();
    }
    site_ = planned.step->to;
  }
  return nullptr;
}

bool Driver::take(const PlannedStep& planned, Leg& leg) {
  const Action& action = *planned.action;
  const Step& step = *planned.step;
  if (action.kind == Action::Kind::Return) return goBack();
  if (action.kind != Action::Kind::Follow && action.kind != Action::Kind::Shoot) return false;
  const Sensor* sensor = action.sensor;
  const bool isHunt = sensor && sensor->kind == Kind::Npc;
  const bool carries = step.landing || step.to == kFinish || step.outcome.reloads;
  leg.carries = carries && !isHunt;
  inputs_.game =
      inputs_.game || (carries && (step.to != kFinish || step.outcome.mover->kind != Kind::Portal));
  if (action.kind == Action::Kind::Shoot) {
    leg.goals = {boxAround(action.place, {kGoalMargin, kGoalMargin, kDoorDepth})};
  } else {
    addWires(leg.bounds.wires, action.link->crossed);
    if (sensor && sensor->wire) addWires(leg.bounds.wires, {&*sensor->wire, 1});
    leg.goals = sensor ? std::vector{deepGoal(sensor->feet)} : goalsIn(*action.link);
    leg.mustLand = sensor && !leg.carries && step.to == action.from;
    if (!action.link->from) return fall(planned, leg);
  }
  if (isHunt) leg.quarry = npcOf(*sensor);
  const bool isPickup = sensor && sensor->kind == Kind::Pickup;
  // Its place is still walked to, so that the next leg starts where it was planned to.
  if (isPickup && !isDoneAlready(planned) && !awaitPickup(*sensor)) return false;
  return walk(leg) && (!isHunt || hunt(planned));
}

// Things are also taken and killed by the way.
bool Driver::isDoneAlready(const PlannedStep& planned) const {
  if (planned.action->sensor->script || planned.action->sensor->heals > 0) return false;
  return std::ranges::all_of(planned.step->turns, [&](const Turn& turn) {
    const Ledger::Name& name = explorer_.ledger().nameOf(turn.variable);
    const auto progress = std::ranges::find(game_.objectives(), name.second, &play::Progress::name);
    return name.first != Ledger::Sort::Count ||
           (progress != game_.objectives().end() && progress->done >= turn.after);
  });
}

bool Driver::awaitPickup(const Sensor& sensor) {
  int left = INT_MAX;
  for (int waited = 0; waited < kLongestRespawn; ++waited) {
    const auto& pickups = game_.visit.pickups;
    const auto state =
        std::find_if(pickups.rbegin(), pickups.rend(), [&](const play::PickupState& each) {
          return each.type == sensor.name && each.position == sensor.place;
        });
    // One that comes back under the player's feet is taken at once.
    if (state != pickups.rend() &&
        (state->present || state->respawnTicks == 0 || state->respawnTicks > left))
      return true;
    if (state != pickups.rend()) left = state->respawnTicks;
    if (!idle()) return false;
  }
  return false;
}

bool Driver::walk(const Leg& leg) {
  const ScopedWorld& world = explorer_.scope().worlds[*site().world];
  const bool isHurt = std::ranges::any_of(
      leg.bounds.wires, [&](WireId wire) { return world.sensors[world.wired[wire]].hurtsInside; });
  for (int tries = 0; tries < kLegTries; ++tries) {
    wasCarried_ = false;
    Pilot pilot{map().course(), game_.player, manner_.movement, ticks_};
    pilot.hurry(isHurt || manner_.sprints);
    const std::optional<FloorId> here = map().floorAt(game_.player.feet(), kDoorDepth);
    pilot.relyOnQuantum(here && map().floors()[*here].onQuantum);
    Guide guide{map(), pilot, leg.bounds, budget_};
    const bool floats = here && map().floors()[*here].isPerch() && ticks_ > 0;
    if (!floats && !game_.player.grounded && !pilot.settle(game_.input.yaw)) pilot.backOut();
    if (!guide.leadTo(leg.goals, leg.mustLand) || !feed(pilot.keys(), leg)) return false;
    const bool isThere = game_.player.position == pilot.player().position;
    if (wasCarried_ || isThere) return wasCarried_ || !leg.carries;
  }
  return false;
}

// False if the game has ended, or has carried the player off where the plan does not.
bool Driver::feed(std::span<const play::Input> keys, const Leg& leg) {
  for (std::size_t next = 0; next < keys.size(); ++next) {
    const bool mayStop = next % play::kTicksPerSample == 0 && game_.player.grounded &&
                         keys[next].pitch <= 0 && !keys[next].keys.sprint &&
                         !game_.input.keys.crouch;
    while (const std::optional<std::size_t> target =
               mayStop ? threat(leg.quarry, true) : std::nullopt) {
      if (!shoot(*target)) return false;
      if (wasCarried_) return leg.quarry.has_value();
    }
    if (!tick({keys[next]})) return false;
    if (!wasCarried_) continue;
    // Without the game, nothing takes the player away, and the last position must be in the exit.
    for (++next; leg.isLast && !inputs_.game && next < keys.size(); ++next, ++ticks_)
      inputs_.add(keys[next]);
    return leg.carries;
  }
  // A script may take a tick or two, and portals rest after one is taken.
  for (int left = game_.portalRestTicks + kScriptTicks; leg.carries && !wasCarried_ && left > 0;
       --left) {
    if (!tick({{.yaw = game_.input.yaw, .pitch = game_.input.pitch}})) return false;
  }
  return true;
}

bool Driver::fall(const PlannedStep& planned, const Leg& leg) {
  const Link& link = *planned.action->link;
  const Target target =
      planned.action->sensor ? Target{leg.goals.front()} : targetOf(map(), map().floors()[link.to]);
  Pilot pilot{map().course(), game_.player, manner_.movement, ticks_};
  const Vec2 end = footprint(target.feet).inset(kDoorDepth).nearest(link.doors.back().min);
  return Guide{map(), pilot, leg.bounds, budget_}.fallTo(end, target) && feed(pilot.keys(), leg) &&
         wasCarried_ == leg.carries;
}

// Away from the return portal, so that it arms, and into it once it has rested.
bool Driver::goBack() {
  if (!game_.visit.returnPortal || !site().world) return false;
  const Vec3 eye = game_.visit.returnPortal->box.centre();
  Leg leg{.bounds = boundsHere()};
  for (const FloorId id : explorer_.regionsOf(*site().world).floorsOf(site().region)) {
    const Floor& floor = map().floors()[id];
    for (const Rect& far : carve(floor.area, {Rect{eye, eye}.grown(kArmedDistance)}, budget_))
      leg.goals.push_back(far.between(floor.height - kDoorDepth, floor.height + kDoorDepth));
  }
  if (!game_.visit.returnPortal->armed && !walk(leg)) return false;
  while (game_.portalRestTicks > 0) {
    if (!idle()) return false;
  }
  const Profile& profile = map().profile();
  leg.goals = {boxAround(eye - Vec3{0, 0, profile.eyeHeight}, Vec3{profile.bodyWidth})};
  leg.carries = true;
  return walk(leg);
}

bool Driver::goTo(std::span<const Aabb> goals) {
  if (!site().world) return false;
  Leg leg{{goals.begin(), goals.end()}, boundsHere()};
  // What is sought may be one move beyond the region, or in a tripwire.
  leg.bounds.floors.clear();
  leg.bounds.tricks = true;
  leg.isLast = true;
  if (walk(leg)) return true;
  for (const Aabb& goal : goals) addWires(leg.bounds.wires, map().wiresAt(goal.centre()));
  leg.carries = true;
  return walk(leg) || std::ranges::any_of(goals, [&](const Aabb& goal) {
           return contains(goal, game_.player.feet());
         });
}

}  // namespace oz::nav
