// Loading a world, portals and teleports.

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "play/game/referee/referee.hpp"

namespace oz::play {
namespace {

constexpr float kPortalRestSeconds = 3;
constexpr float kReturnArmingDistance = 3.5F;
constexpr Vec3 kReturnPortalHalfSize{1.5F};

// Takes out those that lines made, and leaves those that scripts made.
template <typename State>
std::map<ItemId, State> takenByItem(std::vector<State>& states) {
  std::map<ItemId, State> found;
  for (const State& state : states) {
    if (state.item != ItemId::None) found.emplace(state.item, state);
  }
  std::erase_if(states, [](const State& state) { return state.item != ItemId::None; });
  return found;
}

}  // namespace

void Referee::launch(LevelPtr level, const Start& start) {
  game_.stats = {
      {"max_health", kFullHealth}, {"mana", 0}, {"psychic_energy", 0}, {"level", 1}, {"xp", 0}};
  makeVisit(std::move(level));
  arrive(start.arrivalEye);
  if (start.place) {
    game_.player = playerAt(game_.level->course, start.place->feet);
    game_.input.yaw = start.place->yaw;
  }
  const Assets& assets = game_.world().assets();
  const Definitions& definitions = *game_.level->definitions;
  for (const DefinitionFault& fault : definitions.faults) {
    noteEnd(fault.key + " is no number, which crashes the game at start-up",
            {.file = fault.file, .line = fault.line});
  }
  putInHotbar(definitions.startingWeapon);
  if (const auto mission =
          start.mission ? missionNamed(assets, *start.mission) : game_.level->mission)
    activate(*mission);
  game_.worldFlags = start.worldFlags;
  if (game_.mission && start.runsOnStart)
    raiseByName(game_.mission->name, ScriptEvent::MissionStart);
  raiseByName(assets.place().name(), ScriptEvent::WorldLoad);
  endFrame();
  if (teleport_) teleport(*teleport_);
  if (travel_) game_.dueWorld = travel_->world;
}

void Referee::load(LevelPtr level, std::optional<Vec3> arrival) {
  teleport_.reset();
  makeVisit(std::move(level));
  arrive(arrival);
  raiseByName(game_.world().assets().place().name(), ScriptEvent::WorldLoad);
  endFrame();
  if (const std::optional<Vec3> eye = std::exchange(teleport_, std::nullopt)) teleport(*eye);
  if (travel_) game_.dueWorld = travel_->world;
}

void Referee::makeVisit(LevelPtr level) {
  const Atmosphere& before = game_.visit.atmosphere;
  game_.visit = {.atmosphere = {before.fog, before.ambient}};
  game_.level = std::move(level);
  game_.health = kFullHealth;
  game_.stats["health"] = kFullHealth;
  populate();
  playMusicOf(worldFolderFromRoot(game_.world().assets().place()));
}

void Referee::arrive(std::optional<Vec3> eye) {
  const Course& course = game_.level->course;
  const PlayerStart spawn = spawnOf(course.solids());
  game_.player = playerAt(course, eye ? arrivalFeet(course.solids(), *eye) : spawn.feet);
  game_.input = {.yaw = spawn.yaw};
}

void Referee::adopt(LevelPtr level) {
  // The old level keeps alive what the state still points at.
  const LevelPtr before = std::exchange(game_.level, std::move(level));
  populate();
  rebindScripts();
  rereadMission();
  game_.visit.warnings.clear();
}

void Referee::populate() {
  const World& world = game_.world();
  Visit& visit = game_.visit;
  const auto npcs = takenByItem(visit.npcs);
  const std::vector<NpcState> spawned = std::exchange(visit.npcs, {});
  const auto add = [&](ItemId item, const Npc& npc, const NpcState* old) {
    const std::size_t place = visit.npcs.size();
    addNpc(item, npc);
    if (visit.npcs.size() == place || !old || old->name != npc.type || old->spawn != npc.feet)
      return;
    const NpcState fresh = std::exchange(visit.npcs[place], *old);
    visit.npcs[place].type = fresh.type;
    visit.npcs[place].script = fresh.script;
  };
  world.forEach<Npc>(Kind::Npc, [&](const Item& item, const Npc& npc) {
    const auto old = npcs.find(item.id());
    add(item.id(), npc, old == npcs.end() ? nullptr : &old->second);
  });
  for (const NpcState& npc : spawned) add(ItemId::None, {npc.name, npc.spawn}, &npc);

  const auto pickups = takenByItem(visit.pickups);
  const std::vector<PickupState> dropped = std::exchange(visit.pickups, {});
  world.forEach<Pickup>(Kind::Pickup, [&](const Item& item, const Pickup& pickup) {
    const auto old = pickups.find(item.id());
    const bool kept = old != pickups.end() && old->second.position == pickup.position &&
                      old->second.type == pickup.type;
    visit.pickups.push_back(kept ? old->second
                                 : PickupState{item.id(), pickup.type, pickup.position});
    visit.pickups.back().respawnSeconds = respawnSeconds(world.assets(), pickup);
  });
  visit.pickups.insert(visit.pickups.end(), dropped.begin(), dropped.end());
}

// A running script goes on with its edited lines, and keeps its variables.
void Referee::rebindScripts() {
  const World& world = game_.world();
  std::erase_if(game_.running, [&](RunningScript& script) {
    const ScriptFile* file = game_.level->scripts->find(script.file->script.name);
    if (!file || file->path != script.file->path) return !world.assets().stamp(script.file->path);
    script.file = file;
    script.onTick = file->program("on_tick");
    script.owner = world.sharedAssets();
    return script.onTick == nullptr;
  });
}

void Referee::updatePortals() {
  const Player& player = game_.player;
  if (auto world = std::exchange(game_.dueWorld, std::nullopt); world && !travel_)
    travel_ = Travel{std::move(*world)};
  std::optional<ReturnPortal>& back = game_.visit.returnPortal;
  if (back && glm::distance(player.eye(), back->box.centre()) >= kReturnArmingDistance)
    back->armed = true;
  if (game_.portalRestTicks > 0) {
    --game_.portalRestTicks;
    return;
  }
  const std::vector<const Item*>& portals = game_.level->portals;
  const auto touched = std::ranges::find_if(
      portals, [&](const Item* item) { return touches(item->as<Portal>()->box, player.body); });
  if (touched != portals.end()) {
    const Portal& portal = *(*touched)->as<Portal>();
    takePortalOfMission(portal.world, (*touched)->id());
    travel_ = Travel{portal.world, arrivalEye(portal), portal.twoWay, (*touched)->id()};
  } else if (back && back->armed && touches(back->box, player.body)) {
    takePortalOfMission(back->world, ItemId::None);
    travel_ = Travel{back->world, back->eye};
  } else {
    return;
  }
  game_.portalRestTicks = ticksIn(kPortalRestSeconds);
}

void Referee::teleport(Vec3 eye) {
  const Course& course = game_.level->course;
  Player& player = game_.player;
  eye = glm::clamp(eye, -limits::kCoordinate, limits::kCoordinate);
  game_.input = facingAfterTeleport(game_.input, player.eye(), eye);
  player = playerAt(course, eye - Vec3{0, 0, course.profile().eyeHeight}, player.verticalSpeed);
}

bool Referee::travel(Levels& levels, const Travel& request) {
  const Result<LevelPtr> level = levels.named(request.world);
  if (!level) {
    const std::string text = fmt::format(
        "The way leads to {}, but {}. The game would leave the player among bare brushes.",
        request.world, level.error().message);
    if (warnOnce({.text = text, .item = request.portal})) show(text, true);
    return false;
  }
  const std::string from = game_.world().assets().place().name();
  const Vec3 leftAt = game_.player.eye();
  if (events_) announce("Loaded " + request.world, Event::Kind::Note, request.portal);
  load(*level, request.eye);
  if (request.twoWay && request.eye) {
    game_.visit.returnPortal = {boxAround(*request.eye, kReturnPortalHalfSize), from, leftAt};
  }
  return true;
}

}  // namespace oz::play
