#include "nav/proof/explorer.hpp"

#include <algorithm>

#include <utility>
#include "nav/proof/sight.hpp"

namespace oz::nav {
namespace {

constexpr std::size_t kWorkPerStep = 2000;
constexpr float kSlantedReach = 4;  // how far beyond its zone a turned gravity may lead

std::vector<Goal> goalsOf(const ScopedWorld& world) {
  std::vector<Goal> goals;
  goals.reserve(world.sensors.size());
  for (const Sensor& sensor : world.sensors)
    goals.push_back({sensor.feet, sensor.wire, !sensor.hasPart});
  return goals;
}

int largestCount(const Scope& scope) {
  int largest = 1;
  for (const Objective& objective : scope.stakes.objectives)
    largest = std::max(largest, objective.count);
  return largest;
}

}  // namespace

Explorer::Explorer(const Scope& scope, const FloorMap& home, Budget& budget)
    : scope_{scope},
      budget_{budget},
      sets_{budget},
      stages_(scope.worlds.size()),
      sites_(siteOfEntry(scope.entries.size())),
      sensorsMet_(scope.home().sensors.size()) {
  stages_.front() =
      std::make_unique<Stage>(Stage{nullptr, &home, {home, goalsOf(scope.home()), budget}});
  for (std::size_t entry = 0; entry < scope.entries.size(); ++entry) {
    add({.kind = Action::Kind::Enter, .from = siteOfEntry(entry), .index = entry});
    offer(siteOfEntry(entry), StateSet::Fresh);
  }
  spread();
}

Explorer::Stage& Explorer::stageOf(std::size_t world) {
  if (stages_[world]) return *stages_[world];
  const ScopedWorld& scoped = scope_.worlds[world];
  auto own = std::make_unique<FloorMap>(play::Course{scoped.solids}, budget_, scoped.tripwires());
  const FloorMap* map = own.get();
  stages_[world] =
      std::make_unique<Stage>(Stage{std::move(own), map, {*map, goalsOf(scoped), budget_}});
  return *stages_[world];
}

SiteId Explorer::siteOf(std::size_t world, RegionId region) {
  const auto [entry, isNew] =
      stageOf(world).sites.try_emplace(region, static_cast<SiteId>(sites_.size()));
  if (isNew) sites_.push_back({world, region});
  return entry->second;
}

// It is tried with whatever has reached its site so far.
void Explorer::add(Action action) {
  Site& site = sites_[action.from];
  site.actions.push_back(&actions_.emplace_back(std::move(action)));
  if (site.waiting == StateSet::None && site.reached != StateSet::None)
    queue_.push_back(actions_.back().from);
  site.waiting = guesses_ ? site.reached : site.surely;
}

void Explorer::listActions(SiteId id) {
  if (std::exchange(sites_[id].isListed, true) || !sites_[id].world) return;
  const std::size_t world = *sites_[id].world;
  const Regions& regions = regionsOf(world);
  // Targets that are alike stand for one another, so no more are followed than are needed.
  std::map<std::pair<Kind, std::string_view>, int> alike;
  for (const Link& link : regions.linksOf(sites_[id].region)) {
    const std::optional<std::size_t> goal = regions.goalOf(link);
    const Sensor* sensor = goal ? &scope_.worlds[world].sensors[*goal] : nullptr;
    if (goal && world == 0) sensorsMet_[*goal] = true;
    if (sensor && !sensor->hasPart) continue;
    const bool onlyCounts = sensor && sensor->isOnce && !sensor->wire && !sensor->script &&
                            !sensor->isSpawned && !link.leap;
    if (onlyCounts && ++alike[{sensor->kind, sensor->name}] > largestCount(scope_)) continue;
    add({.from = id, .link = &link, .sensor = sensor});
  }
}

// Whatever the script might do, it may do here.
void Explorer::listGuesses(SiteId id, const Sensor& sensor) {
  const auto isListed = [&](const Action* action) {
    return action->kind == Action::Kind::Guess && action->sensor == &sensor;
  };
  if (std::ranges::any_of(sites_[id].actions, isListed)) return;
  const std::size_t world = *sites_[id].world;
  const Scripts& scripts = scriptsOf(scope_.worlds[world].world().assets());
  const auto addFrom = [&](const ScriptFile& file) {
    forEachCommand(file, [&](const Program&, const Instruction& each) {
      if (isProgress(scope_.stakes, scripts, each))
        add({.kind = Action::Kind::Guess, .from = id, .sensor = &sensor, .instruction = &each});
    });
  };
  if (sensor.script) {
    addFrom(*sensor.script);
    forEachCommand(*sensor.script, [&](const Program&, const Instruction& each) {
      const ScriptFile* granted = each.verb == Verb::GrantItem ? scripts.find(each.text) : nullptr;
      if (granted) addFrom(*granted);
    });
    return;
  }
  std::set<RegionId> seen;
  mapOf(world).floorTree().forEachTouching(
      grown(sensor.feet, Vec3{kSlantedReach}), [&](const KeyedBox& floor) {
        if (seen.insert(stageOf(world).regions.regionOf(floor.key)).second)
          add({.kind = Action::Kind::Guess, .from = id, .sensor = &sensor, .index = floor.key});
      });
}

void Explorer::offer(SiteId id, StateSet states) {
  Site& site = sites_[id];
  const StateSet fresh = sets_.without(states, guesses_ ? site.reached : site.surely);
  if (id == kNowhere || fresh == StateSet::None) return;
  site.reached = sets_.either(site.reached, fresh);
  if (!guesses_) site.surely = sets_.either(site.surely, fresh);
  if (site.waiting == StateSet::None) queue_.push_back(id);
  site.waiting = sets_.either(site.waiting, fresh);
}

Turns Explorer::turnsOf(const Step& step) const {
  Turns turns = step.turns;
  if (!step.outcome.reloads) return turns;
  for (const Variable variable : ledger_.ofVisit()) {
    if (std::ranges::find(step.turns, variable, &Turn::variable) == step.turns.end())
      turns.push_back({variable, Turn::kAny, 0});
  }
  std::ranges::sort(turns, {}, &Turn::variable);
  return turns;
}

// Each step that is known takes its share of the states. One that is left over makes a new step.
void Explorer::take(Action& action, StateSet states) {
  for (std::size_t place = 0; states != StateSet::None && !budget_.isSpent(); ++place) {
    if (place == action.steps.size()) {
      budget_.spend(kWorkPerStep);
      action.steps.push_back(makeStep(action, sets_.anyOf(states)));
    }
    const Step& step = action.steps[place];
    budget_.spend(step.turns.size() + 1);
    const StateSet share = sets_.allowing(states, step.turns);
    if (share == StateSet::None) continue;
    states = sets_.without(states, share);
    if (guesses_ || (step.needs & kNeedsGuess) == 0)
      offer(step.to, sets_.after(share, turnsOf(step)));
  }
}

// First what is sure, and then what guesses add to it.
void Explorer::spread() {
  const auto drain = [&] {
    while (!queue_.empty() && !budget_.isSpent()) {
      const SiteId id = queue_.front();
      listActions(id);
      queue_.pop_front();
      const StateSet states = std::exchange(sites_[id].waiting, StateSet::None);
      // Taking an action may add sites, and so move this one.
      std::size_t next = 0;
      while (next < sites_[id].actions.size()) take(*sites_[id].actions[next++], states);
    }
  };
  guesses_ = false;
  drain();
  guesses_ = true;
  for (const Action& action : actions_) {
    const auto isGuess = [](const Step& step) { return (step.needs & kNeedsGuess) != 0; };
    Site& site = sites_[action.from];
    if (site.waiting != StateSet::None || std::ranges::none_of(action.steps, isGuess)) continue;
    site.waiting = site.reached;
    queue_.push_back(action.from);
  }
  drain();
}

void Explorer::addLongShots() {
  guesses_ = false;
  for (SiteId id = 0, count = static_cast<SiteId>(sites_.size()); id < count; ++id) {
    if (!sites_[id].world || sites_[id].surely == StateSet::None) continue;
    const std::size_t world = *sites_[id].world;
    for (const Sensor& sensor : scope_.worlds[world].sensors) {
      if (sensor.kind != Kind::Npc || !sensor.hasPart || budget_.isSpent()) continue;
      const auto floors = regionsOf(world).floorsOf(sites_[id].region);
      if (const std::optional<Vec3> place = vantageOn(mapOf(world), floors, sensor.place, budget_))
        add({.kind = Action::Kind::Shoot, .from = id, .sensor = &sensor, .place = *place});
    }
  }
  spread();
}

}  // namespace oz::nav
