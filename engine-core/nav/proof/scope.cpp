#include "nav/proof/scope.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "nav/proof/neighbours.hpp"
#include "play/game/rules.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::nav {
namespace {

constexpr float kNpcRange = 1.5F;
constexpr float kNpcHeightRange = 2.5F;

// The feet of every body that touches the box.
Aabb touchingFeet(const Profile& profile, const Aabb& box) {
  return footprint(box)
      .grown(profile.bodyWidth / 2)
      .between(box.min.z - profile.bodyHeight, box.max.z);
}

Vec3 restingPlace(const Solids& solids, const Npc& npc) {
  const play::NpcType* type = play::findNpcType(solids.world().assets(), npc.type);
  const auto support = solids.supportAt(npc.feet, npc.feet.z + solids.world().profile().stepHeight);
  return {Vec2{npc.feet}, support && !(type && type->floats) ? support->height : npc.feet.z};
}

Aabb npcGoal(const Solids& solids, const Npc& npc) {
  return boxAround(restingPlace(solids, npc), {kNpcRange, kNpcRange, kNpcHeightRange});
}

Aabb pickupGoal(const Profile& profile, Vec3 position) {
  return touchingFeet(profile, boxAround(position, play::kPickupHalfSize));
}

float healingOf(const Assets& assets, std::string_view type) {
  constexpr float kVial = 25;
  return definitionsOf(assets).pickup(type).effect == PickupEffect::Health ? kVial : 0;
}

class SensorList {
 public:
  SensorList(const Stakes& stakes, ScopedWorld& scoped)
      : stakes_{stakes},
        scoped_{scoped},
        world_{scoped.world()},
        scripts_{scriptsOf(world_.assets())} {}

  void fill() {
    for (const Kind kind : {Kind::Portal, Kind::Trigger, Kind::Zone, Kind::Pickup, Kind::Npc}) {
      for (const ItemId id : world_.ids(kind)) addItem(*world_.find(id));
    }
    addSpawnsOf(scripts_.find(scoped_.name), ItemId::None);
    for (const Objective& objective : stakes_.objectives) addSpawnsOf(objective.file, ItemId::None);
    // What is spawned joins the list, and may spawn more.
    std::size_t next = 0;
    while (next < scoped_.sensors.size()) {
      const Sensor sensor = scoped_.sensors[next++];
      addSpawnsOf(sensor.script, sensor.item);
    }
  }

 private:
  void addItem(const Item& item) {
    Sensor sensor{
        .item = item.id(), .kind = item.kind(), .place = item.bounds.value_or(Aabb{}).centre()};
    sensor.feet = goalOf(scoped_.solids, item).value_or(Aabb{});
    if (const auto* pickup = item.as<Pickup>()) return addPickup(sensor, *pickup);
    if (const auto* npc = item.as<Npc>()) return addNpc(sensor, *npc);
    if (const auto* portal = item.as<Portal>()) {
      sensor.name = portal->world;
      sensor.hasPart = true;
    } else if (const auto* trigger = item.as<Trigger>()) {
      sensor.name = trigger->script;
      sensor.isOnce = trigger->once;
    } else if (const auto* zone = item.as<Zone>()) {
      if (!zone->gravityVector && !stakes_.scripts.contains(handlerOf(world_, item))) return;
      sensor.name = world_.zoneName(item);
      sensor.feet = touchingFeet(world_.profile(), zone->box);
      sensor.missesExit = zone->type != ZoneType::Sky && liesUnderSky(*zone);
      sensor.hasPart = zone->gravityVector.has_value();
      if (zone->gravityVector) sensor.doubt = "its gravity does not pull down";
    } else {
      return;
    }
    add(std::move(sensor), handlerOf(world_, item));
  }

  bool liesUnderSky(const Zone& zone) const {
    return std::ranges::any_of(world_.itemsTouching(zone.box), [&](const Item* item) {
      const auto* other = item->as<Zone>();
      return other && (other->type == ZoneType::Sky || other->type == ZoneType::Sound) &&
             footprint(other->box).holds(footprint(zone.box)) &&
             other->box.volume() > zone.box.volume();
    });
  }

  void addPickup(Sensor sensor, const Pickup& pickup) {
    sensor.name = pickup.type;
    sensor.place = pickup.position;
    sensor.feet = pickupGoal(world_.profile(), pickup.position);
    sensor.isOnce = play::respawnSeconds(world_.assets(), pickup) <= 0;
    if (stakes_.hasHarm) sensor.heals = healingOf(world_.assets(), pickup.type);
    sensor.hasPart = sensor.heals > 0 || stakes_.counts(Kind::Pickup, pickup.type);
    add(std::move(sensor), scripts_.find(pickup.type));
  }

  void addNpc(Sensor sensor, const Npc& npc) {
    if (!play::findNpcType(world_.assets(), npc.type)) return;
    sensor.name = npc.type;
    sensor.place = restingPlace(scoped_.solids, npc);
    sensor.feet = npcGoal(scoped_.solids, npc);
    sensor.isOnce = true;
    sensor.hasPart = stakes_.counts(Kind::Npc, npc.type);
    add(std::move(sensor), scripts_.find(npc.type));
  }

  void addSpawnsOf(const ScriptFile* file, ItemId runner) {
    if (!stakes_.scripts.contains(file) || !spawners_.insert(file).second) return;
    forEachCommand(*file, [&](const Program&, const Instruction& each) {
      constexpr std::size_t kRespawnPlace = 3;
      if (!isProgress(stakes_, scripts_, each)) return;
      if (each.verb == Verb::SpawnPawn)
        addNpc({.item = runner, .kind = Kind::Npc, .isSpawned = true}, {each.text, each.point()});
      if (each.verb != Verb::SpawnPickup) return;
      Pickup pickup{each.text, each.point()};
      if (each.numberCount > kRespawnPlace) pickup.respawnSeconds = each.numbers[kRespawnPlace];
      addPickup({.item = runner, .kind = Kind::Pickup, .isSpawned = true}, pickup);
    });
  }

  void add(Sensor sensor, const ScriptFile* script) {
    if (stakes_.scripts.contains(script)) {
      sensor.script = script;
      sensor.hasPart = true;
      const std::string doubt = doubtAbout(stakes_, scripts_, *script);
      if (!doubt.empty()) sensor.doubt = "its script " + doubt;
      forEachCommand(*script, [&](const Program& program, const Instruction& each) {
        sensor.hurtsInside = sensor.hurtsInside || (program.action == "on_tick" && isHarm(each));
      });
    }
    // A pickup that only counts does no harm when it is taken by the way.
    const bool isForced = sensor.kind == Kind::Pickup ? sensor.script && sensor.doubt.empty()
                                                      : sensor.hasPart && sensor.kind != Kind::Npc;
    if (isForced) {
      sensor.wire = static_cast<WireId>(scoped_.wired.size());
      scoped_.wired.push_back(scoped_.sensors.size());
    }
    scoped_.sensors.push_back(std::move(sensor));
  }

  const Stakes& stakes_;
  ScopedWorld& scoped_;
  const World& world_;
  const Scripts& scripts_;
  std::set<const ScriptFile*> spawners_;
};

// The worlds that those in the list lead to, short of the exit.
void addSideWorlds(std::vector<World>& worlds, std::vector<Solids>& solids, std::string_view exit) {
  NameSet known{worlds.front().assets().place().name(), std::string{exit}};
  for (std::size_t next = 0; next < worlds.size(); ++next) {
    for (const Passageway& way : waysOutOf(worlds[next])) {
      if (!known.insert(way.to).second) continue;
      const Solids* side = neighbourNamed(solids.front(), way.to);
      if (!side) continue;
      solids.push_back(*side);
      worlds.push_back(side->world());
    }
  }
}

bool leadsTo(std::span<const World> worlds, std::string_view target) {
  return std::ranges::any_of(worlds, [&](const World& world) {
    return std::ranges::any_of(waysOutOf(world),
                               [&](const Passageway& way) { return way.to == target; });
  });
}

void noteFlags(Scope& scope) {
  for (const ScriptFile* file : scope.stakes.scripts) addFlagsSetBy(*file, scope.allFlags);
  const auto isForeign = [&](const std::string& flag) { return !scope.allFlags.contains(flag); };
  if (std::ranges::none_of(scope.stakes.flags, isForeign)) return;
  for (const auto& [flag, value] : flagsOfRoot(scope.home().world().assets())) {
    if (!scope.stakes.flags.contains(flag) || !isForeign(flag)) continue;
    scope.allFlags[flag] = value;
    // A mission begins with none.
    if (!scope.mission) scope.broughtFlags[flag] = value;
  }
}

}  // namespace

std::string Sensor::title() const {
  const std::string shown = printable(name);
  if (kind == Kind::Portal) return "the portal to " + shown;
  if (kind == Kind::Npc) return "the NPC " + shown;
  if (kind == Kind::Pickup) return "the pickup " + shown;
  return (kind == Kind::Zone ? "the zone " : "the trigger ") + shown;
}

std::vector<Tripwire> ScopedWorld::tripwires() const {
  std::vector<Tripwire> wires;
  for (const std::size_t index : wired) {
    const Sensor& sensor = sensors[index];
    const Item* item = world().find(sensor.item);
    const auto* zone = item && sensor.kind == Kind::Zone ? item->as<Zone>() : nullptr;
    wires.push_back(
        {sensor.feet, sensor.kind == Kind::Trigger || (zone && zone->type == ZoneType::Sky)});
  }
  return wires;
}

bool Scope::needsExit() const {
  return (mission && !mission->next.empty()) ||
         std::ranges::any_of(waysOutOf(home().world()),
                             [&](const Passageway& way) { return isExit(way.to); });
}

bool Scope::hasSideWorlds() const {
  return std::ranges::any_of(waysOutOf(home().world()), [&](const Passageway& way) {
    return !isExit(way.to) && way.to != home().name;
  });
}

ScopePtr scopeOf(const Solids& solids, std::span<const Entry> arrivals, SideWorlds sides) {
  Scope scope{.mission = missionOf(solids.world().assets()), .entries = {Entry{}}};
  scope.entries.insert(scope.entries.end(), arrivals.begin(), arrivals.end());
  std::vector<World> worlds{solids.world()};
  std::vector<Solids> all{solids};
  if (scope.mission) scope.exitWorld = nextWorldOf(*scope.mission);
  if (!scope.exitWorld.empty() &&
      (sides == SideWorlds::Follow || !leadsTo(worlds, scope.exitWorld)))
    addSideWorlds(worlds, all, scope.exitWorld);
  // `next-mismatch` tells of a mission that nothing completes. Any way on must then do.
  if (!scope.exitWorld.empty() && !leadsTo(worlds, scope.exitWorld)) {
    scope.exitWorld.clear();
    worlds.resize(1);
  }
  scope.stakes = stakesOf(worlds, scope.mission);
  for (std::size_t place = 0; place < worlds.size(); ++place) {
    scope.worlds.push_back({worlds[place].assets().place().name(), all[place]});
    SensorList{scope.stakes, scope.worlds.back()}.fill();
  }
  noteFlags(scope);
  return std::make_shared<const Scope>(std::move(scope));
}

std::optional<Aabb> goalOf(const Solids& solids, const Item& item) {
  const Profile& profile = solids.world().profile();
  if (const auto* pickup = item.as<Pickup>()) return pickupGoal(profile, pickup->position);
  if (const auto* portal = item.as<Portal>()) return touchingFeet(profile, portal->box);
  if (const auto* npc = item.as<Npc>()) return npcGoal(solids, *npc);
  const auto* trigger = item.as<Trigger>();
  if (!trigger) return std::nullopt;
  return footprint(trigger->box)
      .between(trigger->box.min.z - profile.eyeHeight, trigger->box.max.z - profile.eyeHeight);
}

}  // namespace oz::nav
