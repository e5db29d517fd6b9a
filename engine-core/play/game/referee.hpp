#pragma once

#include <utility>

#include "play/game/game.hpp"

namespace oz::play {

int ticksIn(float seconds);

// Applies the game's rules to a Game, and tells of them in Events. It holds no state of its own.
class Referee {
 public:
  Referee(Game& game, Events& events) : game_{game}, events_{events} {}

  // Starts the level and its mission. The caller places the player.
  void begin(LevelPtr level);
  // Takes an edited state of the same world. What was taken or killed stays so.
  void adopt(LevelPtr level);
  // Everything that follows the player's move in a tick.
  void update(const Controls& controls, bool ignoreNpcs);

  // On screen and in the log.
  void announce(const std::string& text, Event::Kind kind, ItemId item = ItemId::None);
  void giveItem(const std::string& name);

 private:
  // referee.cpp
  void log(Event event);
  void show(const std::string& text);
  void warnOnce(Event event);
  void changeHealth(float amount);
  void countTarget(ItemId target);
  void advanceObjective(std::size_t place, int amount);
  void updatePickups();
  void updatePortals();
  void completeMission();

  // actions.cpp
  struct Call {
    const ScriptFile* file = nullptr;
    std::string_view action;
    ItemId cause = ItemId::None;
  };
  void updateZones();
  void updateTriggers();
  void runZone(ItemId zone, std::string_view action);
  void runTrigger(ItemId trigger, std::string_view action, std::string_view fallback);
  void run(const Call& call);
  bool runCommand(const Call& call, const ScriptCommand& command);
  bool runAssignment(const Call& call, const ScriptCommand& command);
  void playSound(const Call& call, const std::string& written);

  // combat.cpp
  void updateWeapon(const Controls& controls);
  void useMedkit(HotbarSlot& slot);
  void strike(const WeaponType& weapon);
  void updateShots();
  void hurt(NpcState& npc, float damage);
  void updateNpcs(bool ignorePlayer);

  Game& game_;
  Events& events_;
};

}  // namespace oz::play
