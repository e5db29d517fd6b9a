#include "play/game/referee.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace oz::play {
namespace {

constexpr float kMessageSeconds = 4;
constexpr float kCompletionSeconds = 8;
constexpr float kPortalRestSeconds = 3;
constexpr float kReturnArmingDistance = 3.5F;
constexpr float kVialAmount = 25;
constexpr float kFullMana = 100;
constexpr std::size_t kMostMessages = 5;
constexpr std::size_t kMostEvents = 10'000;

std::string labelOf(const Objective& objective) {
  const bool any = objective.target.empty() || objective.target == "*";
  if (objective.type == "kill") return "Kill " + (any ? "enemies" : printable(objective.target));
  if (objective.type == "collect")
    return "Collect " + (any ? "items" : printable(objective.target));
  return printable(objective.name);
}

template <typename State>
std::map<ItemId, State> byItem(const std::vector<State>& states) {
  std::map<ItemId, State> found;
  for (const State& state : states) found.emplace(state.item, state);
  return found;
}

}  // namespace

int ticksIn(float seconds) {
  return static_cast<int>(std::lround(std::min(seconds, limits::kCoordinate) * kTicksPerSecond));
}

void Referee::begin(LevelPtr level) {
  game_.visit = {};
  game_.health = kFullHealth;
  adopt(std::move(level));
  if (game_.level->mission) run({game_.level->mission->file, "on_start"});
}

void Referee::adopt(LevelPtr level) {
  game_.level = std::move(level);
  const World& world = game_.world();
  Visit& visit = game_.visit;

  const auto npcs = byItem(std::exchange(visit.npcs, {}));
  world.forEach<Npc>(Kind::Npc, [&](const Item& item, const Npc& npc) {
    const NpcType* type = findNpcType(world.assets(), npc.type);
    const auto old = npcs.find(item.id());
    if (!type) {
      warnOnce({.text = fmt::format("The NPC type {} is unknown, so it spawns nothing", npc.type),
                .item = item.id()});
    } else if (old != npcs.end() && old->second.type == type && old->second.spawn == npc.feet) {
      visit.npcs.push_back(old->second);
    } else {
      visit.npcs.push_back({item.id(), type, npc.feet, npc.feet, 0, type->health});
    }
  });

  const auto pickups = byItem(std::exchange(visit.pickups, {}));
  world.forEach<Pickup>(Kind::Pickup, [&](const Item& item, const Pickup& pickup) {
    const auto old = pickups.find(item.id());
    const bool kept = old != pickups.end() && old->second.position == pickup.position;
    visit.pickups.push_back(kept ? old->second : PickupState{item.id(), pickup.position});
  });

  const std::vector<Progress> before = std::exchange(visit.objectives, {});
  if (!game_.level->mission) return;
  for (const Objective& objective : game_.level->mission->objectives) {
    const auto old = std::find_if(before.begin(), before.end(), [&](const Progress& each) {
      return each.name == objective.name;
    });
    visit.objectives.push_back(
        {objective.name, labelOf(objective), old == before.end() ? 0 : old->done, objective.count});
  }
}

void Referee::update(const Controls& controls, bool ignoreNpcs) {
  ++game_.visit.ticks;
  std::erase_if(game_.messages, [](Message& message) { return --message.ticksLeft <= 0; });
  if (game_.completion && game_.completion->ticksLeft > 0) --game_.completion->ticksLeft;
  updateZones();
  updateTriggers();
  updatePickups();
  updateWeapon(controls);
  updateShots();
  updateNpcs(ignoreNpcs);
  updatePortals();
}

void Referee::log(Event event) {
  event.text = printable(event.text);
  if (!game_.level->isHome) event.item = ItemId::None;
  if (events_.size() < kMostEvents) events_.push_back(std::move(event));
}

void Referee::show(const std::string& text) {
  const std::string shown = printable(text);
  std::erase_if(game_.messages, [&](const Message& message) { return message.text == shown; });
  if (game_.messages.size() == kMostMessages) game_.messages.erase(game_.messages.begin());
  game_.messages.push_back({shown, ticksIn(kMessageSeconds)});
}

void Referee::announce(const std::string& text, Event::Kind kind, ItemId item) {
  show(text);
  log({.kind = kind, .text = text, .item = item});
}

void Referee::warnOnce(Event event) {
  event.kind = Event::Kind::Warning;
  if (game_.visit.loggedAt.emplace(event.text, 0).second) log(std::move(event));
}

void Referee::changeHealth(float amount) {
  game_.health = std::min(game_.health + amount, kFullHealth);
  if (game_.health > 0) return;
  game_.health = kFullHealth;
  ++game_.deaths;
  announce(game_.deaths == 1 ? "You died. The game refills your health once."
                             : "You died again: in the game, this is game over.",
           Event::Kind::Note);
}

void Referee::countTarget(ItemId target) {
  const World& world = game_.world();
  for (std::size_t place = 0; place < game_.visit.objectives.size(); ++place) {
    const Objective& objective = game_.level->mission->objectives[place];
    if (isTarget(world, objective, *world.find(target))) advanceObjective(place, 1);
  }
}

void Referee::advanceObjective(std::size_t place, int amount) {
  Progress& progress = game_.visit.objectives[place];
  if (progress.isComplete()) return;
  progress.done = static_cast<int>(
      std::clamp<std::int64_t>(std::int64_t{progress.done} + amount, 0, progress.count));
  log({.text = fmt::format("{}: {} of {}", progress.label, progress.done, progress.count)});
  if (progress.isComplete()) run({game_.level->mission->objectives[place].file, "on_complete"});
}

void Referee::giveItem(const std::string& name) {
  Gear& gear = game_.gear;
  const WeaponType* weapon = findWeaponType(game_.world().assets(), name);
  auto* const slot = std::find_if(gear.hotbar.begin(), gear.hotbar.end(), [&](const auto& each) {
    return each.name.empty() || (weapon && each.name == name);
  });
  if (name == "HealthVial") {
    changeHealth(kVialAmount);
  } else if (name == "ManaVial") {
    game_.mana = std::min(game_.mana + kVialAmount, kFullMana);
  } else if ((weapon || name == "Medkit") && slot != gear.hotbar.end()) {
    *slot = {name, weapon, weapon ? weapon->magazine : 0};
  } else {
    ++gear.backpack[name];
  }
}

void Referee::updatePickups() {
  for (PickupState& state : game_.visit.pickups) {
    if (state.respawnTicks > 0 && --state.respawnTicks == 0) state.present = true;
    if (!state.present || !touches(boxAround(state.position, kPickupHalfSize), game_.player.body)) {
      continue;
    }
    const Pickup& pickup = *game_.world().find(state.item)->as<Pickup>();
    state.present = false;
    state.respawnTicks = ticksIn(respawnSeconds(pickup));
    announce("Picked up " + pickup.type, Event::Kind::Note, state.item);
    giveItem(pickup.type);
    countTarget(state.item);
  }
}

void Referee::updatePortals() {
  const Player& player = game_.player;
  std::optional<ReturnPortal>& back = game_.visit.returnPortal;
  if (back && glm::distance(player.eye(), back->box.centre()) >= kReturnArmingDistance) {
    back->armed = true;
  }
  if (game_.portalRestTicks > 0) {
    --game_.portalRestTicks;
    return;
  }
  game_.world().forEach<Portal>(Kind::Portal, [&](const Item& item, const Portal& portal) {
    if (game_.travel || !touches(portal.box, player.body)) return;
    const std::vector<ItemId>& exits = game_.level->exits;
    if (std::count(exits.begin(), exits.end(), item.id()) > 0) completeMission();
    game_.travel = Travel{portal.world, arrivalEye(portal), portal.twoWay, item.id()};
  });
  if (!game_.travel && back && back->armed && touches(back->box, player.body)) {
    game_.travel = Travel{back->world, back->eye, true};
  }
  if (game_.travel) game_.portalRestTicks = ticksIn(kPortalRestSeconds);
}

void Referee::completeMission() {
  if (std::exchange(game_.visit.completed, true)) return;
  const std::optional<Mission>& mission = game_.level->mission;
  const std::vector<Progress>& objectives = game_.visit.objectives;
  game_.completion = Completion{
      printable(mission ? mission->file->script.name : game_.world().assets().place().name()),
      objectives, static_cast<float>(game_.visit.ticks) * kTickSeconds,
      ticksIn(kCompletionSeconds)};
  const auto met = std::count_if(objectives.begin(), objectives.end(),
                                 [](const Progress& each) { return each.isComplete(); });
  log({.text = mission ? fmt::format("Mission complete, with {} of {} met", met,
                                     counted(objectives.size(), "objective"))
                       : "Reached the exit"});
  if (mission) run({mission->file, "on_complete"});
}

}  // namespace oz::play
