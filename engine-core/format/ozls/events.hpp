#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// What makes the game run an action of a script.
namespace oz {

inline constexpr int kEventLineLimit = 50;
inline constexpr int kDirectLineLimit = 30;  // on_tick, and actions that are called directly

enum class ScriptEvent : std::uint8_t {
  ZoneEnter,
  ZoneExit,
  TriggerEnter,
  TriggerExit,
  WorldLoad,
  MissionStart,
  MissionComplete,
  ObjectiveProgress,
  ObjectiveComplete,
  PickupCollect,
  NpcDeath,
  NpcChase,
  NpcPatrol,
  NpcReturn,
  PlayerHurt,
  PlayerDeath,
  Use,
  Equip,
  Unequip,
  Fire,
  Reload,
  Swing,
  Hit,
  Cast,
  Unlock,
  Tick,
};

// What the script must be named like. Its declared type does not matter.
enum class ScriptRole : std::uint8_t {
  Zone,
  Trigger,
  World,
  Mission,
  Objective,
  Pickup,
  Npc,
  Player,
  HeldItem,
  Spell,
  Skill,
  Any,
};

struct EventSpec {
  ScriptEvent event = ScriptEvent::Tick;
  ScriptRole role = ScriptRole::Any;
  std::string_view longName;  // empty for an action that is only called directly
  std::string_view shortName;
  std::string_view help;
  bool isCalledDirectly = false;  // the short action, whether or not the event has run it too
};

std::span<const EventSpec> eventTable();  // in the order of ScriptEvent
const EventSpec& specOf(ScriptEvent event);

// The first event that can run an action of this name, if any.
const EventSpec* eventOfAction(std::string_view action);

}  // namespace oz
