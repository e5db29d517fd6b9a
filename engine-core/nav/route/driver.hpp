#pragma once

#include "nav/proof/planner.hpp"
#include "nav/route/guide.hpp"
#include "play/game/stepping.hpp"

namespace oz::nav {

// Plays a plan on the real game. A pilot finds the keys of each leg on the player's tick alone; the
// game then gets them, and has the last word on where the player is.
class Driver {
 public:
  struct Manner {
    play::Movement movement;
    bool fightsAll = false;  // else it walks past what it need not kill
    bool sprints = false;
  };

  Driver(Explorer& explorer, std::size_t entry, const Manner& manner, Budget& budget);

  // Gives the action that did not come off, if one did not.
  const Action* follow(const Plan& plan);
  // Within the region in which the plan has ended.
  bool goTo(std::span<const Aabb> goals);
  // These keys, whatever comes of them.
  void press(std::span<const play::Input> keys);

  const play::Game& game() const { return game_; }
  // They end on a tick that `oztool play` prints.
  play::Inputs inputs() const;

 private:
  struct Leg {
    std::vector<Aabb> goals;
    Bounds bounds;
    bool mustLand = false;
    bool carries = false;  // it ends in a teleport or a portal
    bool isLast = false;
    std::optional<std::size_t> quarry;  // an NPC to shoot at on the way
  };

  // driver.cpp
  const Site& site() const { return explorer_.sites()[site_]; }
  const FloorMap& map() const { return explorer_.mapOf(*site().world); }
  Bounds boundsHere() const;
  void openRegion(Bounds& bounds, RegionId region) const;
  std::vector<Aabb> goalsIn(const Link& link) const;
  bool take(const PlannedStep& planned, Leg& leg);
  bool walk(const Leg& leg);
  bool feed(std::span<const play::Input> keys, const Leg& leg);
  bool fall(const PlannedStep& planned, const Leg& leg);
  bool goBack();
  bool isDoneAlready(const PlannedStep& planned) const;
  bool awaitPickup(const Sensor& sensor);
  bool tick(const play::Controls& controls);
  bool idle();

  // marksman.cpp
  std::optional<std::size_t> npcOf(const Sensor& sensor) const;
  std::optional<Vec3> aimAt(std::size_t npc, float range) const;
  std::optional<std::size_t> threat(std::optional<std::size_t> quarry, bool isWalking) const;
  bool shoot(std::size_t npc);
  bool hunt(const PlannedStep& planned);

  Explorer& explorer_;
  Manner manner_;
  Budget& budget_;
  play::Levels levels_;
  play::Game game_;
  play::Inputs inputs_;
  std::size_t ticks_ = 0;
  SiteId site_;
  bool wasCarried_ = false;       // on the last tick
  std::set<std::size_t> spared_;  // NPCs that no shot from here has hit
};

// A route ends well inside its goal, so that the rounded positions of `oztool play` show it there.
Aabb deepGoal(const Aabb& goal);

}  // namespace oz::nav
