#pragma once

#include <deque>

#include "nav/proof/trial.hpp"
#include "nav/regions.hpp"

namespace oz::nav {

// What a step asks for, beyond an ordinary player and a script that is understood.
using Needs = std::uint8_t;
inline constexpr Needs kNeedsTrick = 1;
inline constexpr Needs kNeedsGlitch = 2;
inline constexpr Needs kNeedsGuess = 4;
inline constexpr Needs kNeedsThirdLife = 8;
inline constexpr Needs kNeedsAnything = 15;

using SiteId = std::uint32_t;
inline constexpr SiteId kFinish = 0;
inline constexpr SiteId kNowhere = 1;  // the step cannot be taken, or holds the player fast

// Where a teleport or a portal sets the player down.
struct Landing {
  enum class Kind : std::uint8_t { Floor, Air, Rock, Void, Loop };
  Kind kind = Kind::Floor;
  Vec3 feet{0};
  std::optional<FloorId> floor;

  bool holdsFast() const { return kind >= Kind::Rock; }
};
Landing landingAt(const FloorMap& map, Vec3 feet);

// How a move turns out, in all states that agree with its turns.
struct Step {
  Turns turns;
  SiteId to = kNowhere;
  Needs needs = 0;
  Trial::Outcome outcome;
  std::optional<Landing> landing;  // if the player is carried off
};

// Something that the player can do at a site.
struct Action {
  enum class Kind : std::uint8_t {
    Enter,   // the world, by entry `index`
    Follow,  // the link
    Shoot,   // the sensor, from `place`
    Return,  // through the portal that way back `index` leaves
    Guess,   // the sensor's script runs `instruction`, or its gravity leads to floor `index`
    Pass,    // follows the link, and a script that is not understood does nothing
  };
  Kind kind = Kind::Follow;
  SiteId from = kNowhere;
  const Link* link = nullptr;
  const Sensor* sensor = nullptr;
  const Instruction* instruction = nullptr;
  std::size_t index = 0;
  Vec3 place{0};
  std::deque<Step> steps;
};

// A region of a world, or somewhere that has none: before an entry, or in a world not followed.
struct Site {
  std::optional<std::size_t> world;
  RegionId region = kNoRegion;
  std::vector<Action*> actions;
  StateSet reached = StateSet::None;
  StateSet surely = StateSet::None;  // with no guess
  StateSet waiting = StateSet::None;
  bool isListed = false;
};

// Searches over place and progress together, from every entry.
class Explorer {
 public:
  // The map is of the scope's first world, with its tripwires.
  Explorer(const Scope& scope, const FloorMap& home, Budget& budget);

  // Lets NPCs with a part be shot from wherever they are seen, which is slow to find out.
  void addLongShots();

  const Scope& scope() const { return scope_; }
  const std::deque<Site>& sites() const { return sites_; }
  SiteId siteOfEntry(std::size_t entry) const { return static_cast<SiteId>(kNowhere + 1 + entry); }
  const FloorMap& mapOf(std::size_t world) const { return *stages_[world]->map; }
  const Regions& regionsOf(std::size_t world) const { return stages_[world]->regions; }
  // Of the first world: whether anybody gets to each sensor.
  const std::vector<bool>& sensorsMet() const { return sensorsMet_; }
  StateSets& sets() { return sets_; }
  Ledger& ledger() { return ledger_; }
  // With all that a load makes anew.
  Turns turnsOf(const Step& step) const;

 private:
  struct Stage {
    std::unique_ptr<FloorMap> own;
    const FloorMap* map = nullptr;
    Regions regions;
    std::map<RegionId, SiteId> sites;
    std::map<std::array<float, 3>, RegionId> spots;
    std::map<std::size_t, RegionId> spotsInGoals;
  };
  struct WayBack {
    const Link* link = nullptr;
    SiteId origin = kNowhere;
  };

  // explorer.cpp
  Stage& stageOf(std::size_t world);
  SiteId siteOf(std::size_t world, RegionId region);
  void add(Action action);
  void listActions(SiteId id);
  void listGuesses(SiteId id, const Sensor& sensor);
  void offer(SiteId id, StateSet states);
  void take(Action& action, StateSet states);
  void spread();

  // steps.cpp
  Step makeStep(const Action& action, const State& state);
  SiteId enter(const Action& action, Trial& trial, Step& step);
  SiteId follow(const Action& action, Trial& trial, Step& step);
  SiteId touch(const Action& action, const Sensor& sensor, Trial& trial, Step& step);
  SiteId goBack(const Action& action, Trial& trial);
  SiteId carryOff(const Action& action, const Wires& inside, Trial& trial, Step& step);
  SiteId travel(const Action& action, const std::string& name, const Portal* portal, Trial& trial,
                Step& step);
  SiteId setDown(const Action& action, std::size_t world, Vec3 feet, Wires inside, Trial& trial,
                 Step& step);
  const Portal* cross(std::size_t world, const Wires& from, const Wires& to, Trial& trial);
  void endureUntil(const Action& action, const Wires& staying, Trial& trial);
  void addWayBack(const Action& action, SiteId arrival, const Step& step, Trial& trial);
  const Sensor& sensorOf(std::size_t world, WireId wire) const;

  const Scope& scope_;
  Budget& budget_;
  StateSets sets_;
  Ledger ledger_;
  std::vector<std::unique_ptr<Stage>> stages_;
  std::deque<Site> sites_;
  std::deque<Action> actions_;
  std::deque<SiteId> queue_;
  bool guesses_ = false;
  std::vector<bool> sensorsMet_;
  std::vector<const Link*> doors_;  // by which a hazard was entered
  std::vector<WayBack> waysBack_;
  std::map<const Link*, SiteId> awaySites_;
  std::set<std::pair<std::size_t, SiteId>> returns_;
  int hops_ = 0;  // of the step being made
};

}  // namespace oz::nav
