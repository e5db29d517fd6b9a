#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "play/game/level.hpp"
#include "play/player/inputs.hpp"
#include "world/atmosphere.hpp"

// The state of a game in progress, as plain values: a copy is a point to rewind to.
namespace oz::play {

inline constexpr float kFullStamina = 100;

struct Instance {
  ScriptMemory memory;
  std::map<std::size_t, int> loggedAt;  // the tick, by the place of a line of on_tick
};

// A script with on_tick, from its first event until the session ends.
struct RunningScript {
  AssetsPtr owner;  // keeps the file alive, in later worlds too
  const ScriptFile* file = nullptr;
  const Program* onTick = nullptr;
  Instance instance;
};

enum class NpcMode : std::uint8_t { Idle, Patrol, Chase, Return, Dead };

struct NpcState {
  ItemId item = ItemId::None;  // none for one that a script made
  std::string name;            // its type, as written
  const NpcType* type = nullptr;
  const ScriptFile* script = nullptr;
  Vec3 spawn{0};
  Vec3 feet{0};
  float yaw = 0;
  float health = 0;
  float verticalSpeed = 0;
  NpcMode mode = NpcMode::Idle;
  int idleTicks = 0;
  int hurtTicks = 0;  // counts down after a hit, for a flash
  int screamRestTicks = 0;
  std::size_t node = 0;
  Instance instance;

  Aabb body() const { return npcBodyAt(feet); }
};

struct PickupState {
  ItemId item = ItemId::None;  // none for one that a script made
  std::string type;
  Vec3 position{0};
  float respawnSeconds = 0;
  bool present = true;
  int respawnTicks = 0;  // 0 when it is gone for good
};

struct Shot {
  Vec3 position{0};
  Vec3 velocity{0};
  float damage = 0;
  int ticksLeft = 0;
};

struct HotbarSlot {
  std::string name;  // empty for a free slot
  std::optional<WeaponType> weapon;
  int rounds = 0;
  Instance instance;
};

struct Gear {
  std::array<HotbarSlot, kHotbarSlots> hotbar;
  std::vector<std::string> waiting;  // weapons for which the hotbar had no room
  std::map<std::string, int> backpack;
  std::map<std::string, float> defenseBySlot;
  int coins = 0;
  int selected = 0;
  int cooldownTicks = 0;
  int reloadTicks = 0;
  float stamina = kFullStamina;
  bool useHeld = false;
  std::uint32_t shotsFired = 0;

  const HotbarSlot& inHand() const { return hotbar[selected]; }
};

struct Progress {
  std::string name;
  std::string label;  // "Kill Walker"
  int done = 0;
  int count = 1;
  std::string type;
  std::string target;

  bool isComplete() const { return count > 0 && done >= count; }
};

// It stays active in side worlds.
struct ActiveMission {
  std::string name;
  std::string world;
  std::string nextWorld;  // empty for one that never completes
  std::vector<Progress> objectives;
  int startedAt = 0;  // the tick
};

struct Message {
  std::string text;
  int ticksLeft = 0;
  bool isOurs = false;  // the play-test's own word, which the game does not show
};

// The exit that was taken last, with the objectives as they stood.
struct Completion {
  std::string mission;  // the world's name where it has no mission
  std::vector<Progress> objectives;
  float seconds = 0;
  int ticksLeft = 0;       // for which to show it
  bool isCounted = false;  // the game completes a mission only at a portal to the next one's world
};

// The way back that a two-way portal leaves at its arrival point.
struct ReturnPortal {
  Aabb box;
  std::string world;
  Vec3 eye{0};
  bool armed = false;
};

// A sound that has been started. Each file has one.
struct Voice {
  Path file;
  int startedAt = 0;  // the tick

  bool operator==(const Voice&) const = default;
};

// What lasts as long as the player stays in one world.
struct Visit {
  std::vector<NpcState> npcs;
  std::vector<PickupState> pickups;
  std::vector<Shot> shots;
  Atmosphere atmosphere;
  bool inZoneFog = false;  // that of a zone's line
  bool inZoneAmbient = false;
  ItemId zone = ItemId::None;  // the last ordinary one, which the player may have left unnoticed
  ItemId skyZone = ItemId::None;
  std::vector<ItemId> insideTriggers;
  std::vector<ItemId> spentTriggers;
  std::optional<ReturnPortal> returnPortal;
  std::vector<Voice> voices;
  std::optional<Voice> music;
  std::set<std::string> warnings;  // those given, so that each is given once
  int ticks = 0;
};

struct Game {
  LevelPtr level;
  Player player;
  Input input;  // of the last tick, but turned by a portal or a teleport
  float health = kFullHealth;
  NamedStats stats;  // as scripts read them: health again, max_health, mana, xp and any other
  int deaths = 0;    // the second ends the real game
  int strikeRestTicks = 0;  // counts down from a hit by an NPC
  int flashTicks = 0;       // counts down from being hurt
  int portalRestTicks = 0;
  int ticks = 0;
  Gear gear;
  Visit visit;
  WorldFlags worldFlags;
  std::vector<RunningScript> running;
  std::optional<ActiveMission> mission;
  std::optional<Completion> completion;
  std::optional<std::string> dueWorld;  // a change_world that a load itself ran waits for a tick
  std::vector<Message> messages;        // oldest first
  // Why the real game would have crashed, quit or been lost by now. The play-test says so, and goes
  // on.
  std::optional<std::string> wouldHaveEnded;

  const World& world() const { return level->course.world(); }
  std::span<const Progress> objectives() const {
    return mission ? std::span<const Progress>{mission->objectives} : std::span<const Progress>{};
  }
};

enum class MarkKind : std::uint8_t { Stuck, Bump, Fall };

struct Event {
  enum class Kind : std::uint8_t {
    Action,   // an event reached a script
    Script,   // a command ran
    Note,     // a pickup, a kill, an objective, a new world
    Warning,  // a line that is not understood, a missing world or sound, a crash
    Message,  // the game shows `text`
    Sound,    // the game starts the path `text`
    Mark,     // one was added to the trail
  };
  Kind kind = Kind::Note;
  std::string text;            // printable and on one line, but for a message or a sound
  Path file;                   // the sound; for an action or a command, its script
  int line = 0;                // in that script
  ItemId item = ItemId::None;  // what caused it, if that is in the world being edited
  int tick = 0;
};
using Events = std::vector<Event>;

}  // namespace oz::play
