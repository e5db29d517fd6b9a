#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "nav/floors.hpp"
#include "nav/verdict/ruling.hpp"
#include "nav/verdict/snag.hpp"

namespace oz::nav {

enum class Status : std::uint8_t {
  Walked,  // with no jump: on foot, off edges, swimming or by ladder
  Jumped,
  NoWayBack,  // some who get there can reach no exit; in a world without one, the spawn
  Unreachable,
};

// Where the player can get to from the spawn and from each arrival, with the game's exact movement
// and whatever its scripts do. It never changes.
struct Reach {
  ScopePtr scope;
  FloorMap map;
  std::vector<Status> statuses;      // by floor
  std::vector<bool> carriers;        // by tripwire: it carries off whoever comes into it
  std::vector<const Sensor*> unmet;  // the portals, triggers, pickups and NPCs that nobody gets to
  std::map<FloorId, std::string> trapNotes;  // "without the world flag seal"
  std::vector<bool> walkedInto;              // by floor: with no jump, be it a trap or not
  std::vector<ClosedWay> closedWays;
  std::vector<Snag> snags;
  Ruling ruling;
  bool hasStart = false;  // the spawn sets the player down somewhere
  bool hasWayOut = false;
  bool reachesExit = false;
  bool complete = true;  // false when it was cancelled, or the world was too tangled to finish

  bool isReached(FloorId floor) const { return statuses[floor] != Status::Unreachable; }
  // The portal or teleport that takes whoever steps on the floor, if one does.
  const Sensor* carrierOf(const Floor& floor) const;
  // Whether any floor in the region is.
  bool reaches(const Aabb& region) const;

  // Calls visit(Floor, Status) for all floors but the perches in water and on ladders.
  template <typename Visit>
  void forEachGround(const Visit& visit) const {
    for (FloorId id = 0; id < statuses.size(); ++id) {
      if (!map.floors()[id].isPerch()) visit(map.floors()[id], statuses[id]);
    }
  }
};
using ReachPtr = std::shared_ptr<const Reach>;

// The work that a search of all its floors may take. A few lines cannot ask for the most.
std::uint64_t unitsFor(const Solids& solids);

// It returns soon after `cancelled` is set.
ReachPtr computeReach(const Solids& solids, const std::atomic<bool>* cancelled = nullptr);

// The world has a heightmap whose image does not load here, though it may in the game.
bool lacksTerrain(const Solids& solids);

}  // namespace oz::nav
