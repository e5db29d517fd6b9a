#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "nav/floors.hpp"

namespace oz::nav {

enum class Status : std::uint8_t {
  Walked,  // with no jump: on foot, off edges, swimming or by ladder
  Jumped,
  NoWayBack,  // no exit can be reached from it; in a world without one, the spawn
  Unreachable,
};

// Where the player can get to from the spawn, with the game's exact movement. It never changes.
struct Reach {
  FloorMap map;
  std::vector<Status> statuses;  // by floor
  // For each pickup, NPC, trigger and portal: the floor that it is reached from, if any.
  std::map<ItemId, std::optional<FloorId>> entities;
  std::optional<FloorId> start;  // none when there is no floor under the spawn
  bool leadsToExit = false;
  bool complete = true;  // false when it was cancelled, or the world was too tangled to finish

  bool isReached(FloorId floor) const { return statuses[floor] != Status::Unreachable; }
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

// Where the feet must be to take a pickup, fight an NPC, or set off a trigger or a portal.
std::optional<Aabb> goalOf(const Solids& solids, const Item& item);

}  // namespace oz::nav
