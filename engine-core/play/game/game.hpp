#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "play/game/rules.hpp"
#include "play/player/player.hpp"
#include "world/atmosphere.hpp"

// The state of a game in progress, as plain values: a copy is a point to rewind to.
namespace oz::play {

inline constexpr int kHotbarSlots = 8;

// What the user holds down. Fire repeats while held; jump, reload and use act once a press.
struct Controls {
  Input input;
  bool fire = false;
  bool reload = false;
  bool use = false;         // takes a Medkit from the hotbar
  std::optional<int> slot;  // from 0
};

// One world, made ready for play.
struct Level {
  Course course;
  std::optional<Mission> mission;
  std::vector<ItemId> exits;
  std::vector<const PathNode*> nodes;
  std::vector<std::size_t> nodeAfter;
  float abyss = 0;     // below this height, the player has fallen out of the world
  bool isHome = true;  // the world being edited, and not one that a portal loaded
};
using LevelPtr = std::shared_ptr<const Level>;

LevelPtr makeLevel(Solids solids, bool isHome);

enum class NpcMode : std::uint8_t { Idle, Patrol, Chase, Return, Dead };

struct NpcState {
  ItemId item = ItemId::None;
  const NpcType* type = nullptr;
  Vec3 spawn{0};
  Vec3 feet{0};
  float yaw = 0;
  float health = 0;
  float verticalSpeed = 0;
  NpcMode mode = NpcMode::Idle;
  int idleTicks = 0;
  int hurtTicks = 0;  // counts down after a hit, for a flash
  std::size_t node = 0;

  Aabb body() const { return {feet - Vec3{0.5F, 0.5F, 0}, feet + Vec3{0.5F, 0.5F, 1.8F}}; }
};

struct PickupState {
  ItemId item = ItemId::None;
  Vec3 position{0};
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
  const WeaponType* weapon = nullptr;
  int rounds = 0;
};

struct Gear {
  std::array<HotbarSlot, kHotbarSlots> hotbar;
  std::map<std::string, int> backpack;
  int selected = 0;
  int cooldownTicks = 0;
  int reloadTicks = 0;
  std::uint32_t shotsFired = 0;

  const HotbarSlot& inHand() const { return hotbar[selected]; }
};

struct Progress {
  std::string name;
  std::string label;  // "Kill Walker"
  int done = 0;
  int count = 1;

  bool isComplete() const { return done >= count; }
};

struct Message {
  std::string text;
  int ticksLeft = 0;
};

// The mission whose exit was taken last, with its objectives as they stood.
struct Completion {
  std::string mission;  // the world's name where it has no mission
  std::vector<Progress> objectives;
  float seconds = 0;
  int ticksLeft = 0;  // for which to show it
};

struct Travel {
  std::string world;
  std::optional<Vec3> eye;  // none for the spawn
  bool twoWay = false;
  ItemId portal = ItemId::None;
};

// The way back that a two-way portal leaves at its arrival point.
struct ReturnPortal {
  Aabb box;
  std::string world;
  Vec3 eye{0};
  bool armed = false;
};

// What lasts as long as the player stays in one world.
struct Visit {
  std::vector<NpcState> npcs;
  std::vector<PickupState> pickups;
  std::vector<Shot> shots;
  std::vector<Progress> objectives;
  Atmosphere atmosphere;
  ItemId zone = ItemId::None;
  ItemId skyZone = ItemId::None;
  std::vector<ItemId> insideTriggers;
  std::vector<ItemId> spentTriggers;
  std::map<std::string, float> variables;  // by "script/name"; flags by "flagN"
  std::map<std::string, int> loggedAt;     // the tick, by script line or by note
  std::optional<ReturnPortal> returnPortal;
  bool completed = false;
  int ticks = 0;
};

struct Game {
  LevelPtr level;
  Player player;
  Input input;  // of the last tick
  float health = kFullHealth;
  float mana = 0;
  int deaths = 0;           // the second ends the real game; the play-test says so and goes on
  int strikeRestTicks = 0;  // counts down from a hit by an NPC, also for a flash
  int portalRestTicks = 0;
  Gear gear;
  Visit visit;
  std::vector<Message> messages;  // oldest first
  std::optional<Completion> completion;
  std::optional<Travel> travel;  // asked for on this tick
  std::optional<Vec3> teleport;  // the same; the feet

  const World& world() const { return level->course.world(); }
};

enum class MarkKind : std::uint8_t { Stuck, Bump, Fall };

struct Event {
  enum class Kind : std::uint8_t {
    Script,   // a command ran
    Note,     // a pickup, a kill, an objective, a new world
    Warning,  // an unknown command, a missing world or sound
    Sound,    // play `file`
    Mark,     // one was added to the trail
  };
  Kind kind = Kind::Note;
  std::string text;            // printable, on one line
  Path file;                   // the sound; for a command, its script
  int line = 0;                // in that script
  ItemId item = ItemId::None;  // what caused it, if that is in the world being edited
};
using Events = std::vector<Event>;

}  // namespace oz::play
