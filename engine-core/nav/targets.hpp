#pragma once

#include <string>
#include <vector>

#include "assets/scripts.hpp"
#include "nav/reach.hpp"

namespace oz::nav {

// The NPCs or pickups that add to an objective, in file order.
struct Targets {
  std::vector<ItemId> reached;
  std::vector<ItemId> unreached;

  bool isShort(const Objective& objective) const {
    return static_cast<long>(reached.size()) < objective.count;
  }
};

// Kills and pickups advance it. Any other type is advanced by scripts alone.
bool isCounted(const Objective& objective);

Targets targetsOf(const Reach& reach, const Objective& objective);

// "Relics needs 3 pickups of type relic, and the world has none"
std::string describeShortfall(const Objective& objective, const Targets& targets);

}  // namespace oz::nav
