#pragma once

#include <memory>

#include "format/ozls/interpreter.hpp"
#include "nav/floors.hpp"
#include "nav/proof/stakes.hpp"

namespace oz::nav {

// Something that the player can get to: a portal, trigger, zone, pickup or NPC.
struct Sensor {
  ItemId item = ItemId::None;  // for what a script spawns, the item that runs the script
  Kind kind = Kind::Trigger;
  std::string name;  // the type, the script or the portal's world
  Vec3 place{0};
  Aabb feet;
  bool hasPart = false;                // else it is only asked whether anybody gets there
  const ScriptFile* script = nullptr;  // if that has a part
  std::optional<WireId> wire;
  bool isOnce = false;
  bool isSpawned = false;
  bool missesExit = false;  // a zone under a sky zone
  bool hurtsInside = false;
  float heals = 0;
  std::string doubt;  // why it cannot be followed: "its script reads $xp"

  std::string title() const;  // "the trigger Gate"
};

struct ScopedWorld {
  std::string name;
  Solids solids;
  std::vector<Sensor> sensors;
  std::vector<std::size_t> wired;  // the sensor of each tripwire

  const World& world() const { return solids.world(); }
  std::vector<Tripwire> tripwires() const;
};

// A way into a world.
struct Entry {
  std::optional<Vec3> eye;  // none for the spawn
  std::string from;         // the world that holds the portal; empty for a launch
  bool isTwoWay = false;
  bool isOnward = true;  // the portal ends its own world, so the game must go on from here

  bool operator==(const Entry&) const = default;
};

// All that a proof reads.
struct Scope {
  std::vector<ScopedWorld> worlds;  // the first is the one being proved
  std::optional<Mission> mission;
  std::string exitWorld;  // empty if any other world will do
  Stakes stakes;
  std::vector<Entry> entries;  // the launch first
  WorldFlags broughtFlags;     // what a player may come with
  WorldFlags allFlags;         // and one who has been here before

  const ScopedWorld& home() const { return worlds.front(); }
  bool isExit(std::string_view world) const {
    return exitWorld.empty() ? world != home().name : world == exitWorld;
  }
  // It is of a mission that leads on, or there is a way to another world.
  bool needsExit() const;
  bool hasSideWorlds() const;
};
using ScopePtr = std::shared_ptr<const Scope>;

enum class SideWorlds : std::uint8_t { Skip, Follow };

// `arrivals` follow the launch among the entries.
ScopePtr scopeOf(const Solids& solids, std::span<const Entry> arrivals, SideWorlds sides);

// Where the feet must be to take a pickup, fight an NPC, or set off a trigger or a portal.
std::optional<Aabb> goalOf(const Solids& solids, const Item& item);

}  // namespace oz::nav
