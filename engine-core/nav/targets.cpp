#include "nav/targets.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "play/game/rules.hpp"

namespace oz::nav {

bool isCounted(const Objective& objective) {
  return objective.type == "kill" || objective.type == "collect";
}

Targets targetsOf(const Reach& reach, const Objective& objective) {
  const World& world = reach.map.course().world();
  Targets targets;
  for (const ItemId id : world.ids(objective.type == "kill" ? Kind::Npc : Kind::Pickup)) {
    if (!play::isTarget(world, objective, *world.find(id))) continue;
    (reach.entities.at(id) ? targets.reached : targets.unreached).push_back(id);
  }
  return targets;
}

std::string describeShortfall(const Objective& objective, const Targets& targets) {
  std::string wanted = counted(objective.count, objective.type == "kill" ? "NPC" : "pickup");
  if (!objective.target.empty() && objective.target != "*") {
    wanted += " of type " + printable(objective.target);
  }
  const std::size_t all = targets.reached.size() + targets.unreached.size();
  std::string found = all == 0 ? "the world has none" : fmt::format("the world has only {}", all);
  if (!targets.unreached.empty()) {
    found = fmt::format("the player can reach {} of the world's {}", targets.reached.size(), all);
  }
  return fmt::format("the objective {} needs {}, and {}", printable(objective.name), wanted, found);
}

}  // namespace oz::nav
