#pragma once

#include <utility>

#include "play/game/stepping.hpp"

namespace oz::play {

int ticksIn(float seconds);

// Applies the game's rules to a Game, and tells of them in Events. It lives for one frame, and
// holds only what waits for that frame's end.
class Referee {
 public:
  Referee(Game& game, Events* events) : game_{game}, events_{events} {}

  // referee.cpp
  Stepped runTick(Levels& levels, const Controls& controls, const StepOptions& options);
  // On screen and in the log.
  void announce(const std::string& text, Event::Kind kind, ItemId item = ItemId::None);

  // travel.cpp
  void launch(LevelPtr level, const Start& start);
  void load(LevelPtr level, std::optional<Vec3> arrival);
  void adopt(LevelPtr level);

 private:
  struct Travel {
    std::string world;
    std::optional<Vec3> eye;  // none for the spawn
    bool twoWay = false;
    ItemId portal = ItemId::None;
  };

  // referee.cpp
  void log(Event event);
  void show(const std::string& text, bool isOurs = false);
  bool warnOnce(Event event);
  void noteEnd(const std::string& why, Event where = {});
  void changeStat(const NamedChange& change);
  void hurtPlayer();
  void playSound(const std::string& written, ItemId cause = ItemId::None);
  void playOwnSound(std::string_view stat);
  void playMusicOf(const std::string& folder);
  void endFrame();

  // travel.cpp
  void makeVisit(LevelPtr level);
  void arrive(std::optional<Vec3> eye);
  void populate();
  void rebindScripts();
  void updatePortals();
  void teleport(Vec3 eye);
  bool travel(Levels& levels, const Travel& request);

  // missions.cpp
  void activate(const Mission& mission);
  void rereadMission();
  void takePortalOfMission(const std::string& target, ItemId portal);
  void countTarget(std::string_view objectiveType, const std::string& target);
  void changeObjective(const NamedChange& change, ItemId cause);

  // regions.cpp
  void updateSkyZone();
  void updateZone();
  void updateZoneAir();
  void updateTriggers();
  void enterZone(const Item& zone);
  void leaveZone(ItemId zone);

  // script_runner.cpp
  struct Caller {
    const ScriptFile* file = nullptr;
    ItemId cause = ItemId::None;
    Instance* own = nullptr;  // an NPC's or a held item's, for the direct calls
  };
  // Whether an action asked to consume the item.
  bool raise(const Caller& caller, ScriptEvent event);
  void raiseByName(std::string_view name, ScriptEvent event);
  Instance* keptInstance(const ScriptFile& file);
  void tickScripts();
  bool run(const Caller& caller, const ScriptCall& call, Instance& instance);
  void report(const Caller& caller, const ScriptCall& call, const Effects& effects,
              Instance& instance);
  void apply(Effects& effects, ItemId cause);

  // gear.cpp
  void updatePickups();
  void collect(const PickupState& pickup);
  void putInHotbar(const std::string& name);
  void updateHand(const Controls& controls);
  bool raiseInHand(ScriptEvent event);
  void useItem();

  // combat.cpp
  void updateWeapon(const Controls& controls);
  void fire(const WeaponType& weapon);
  void strike(const WeaponType& weapon);
  void updateShots();
  void hurt(NpcState& npc, float damage);
  void blast(const AreaDamage& area);

  // npcs.cpp
  void addNpc(ItemId item, const Npc& npc);
  void updateNpcs(bool ignorePlayer);
  void noteNewMode(NpcState& npc);

  Game& game_;
  Events* events_;
  NamedStats heldStats_;
  int objectiveEvents_ = 0;

  // What waits for the end of the frame.
  std::optional<Event> message_;
  AirEffects air_;
  std::vector<ScriptSpawn> newNpcs_;
  std::vector<ScriptSpawn> newPickups_;
  std::vector<AreaDamage> blasts_;
  std::vector<ScriptShot> newShots_;
  std::optional<Vec3> teleport_;  // the eye
  std::optional<Travel> travel_;
};

}  // namespace oz::play
