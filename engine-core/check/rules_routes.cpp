// The rule table's rows about where the player can get.

#include <array>

#include "check/rule_rows.hpp"

namespace oz::check {
namespace {

constexpr auto kRouteRules = std::to_array<Rule>({
    {"unreachable", kWarning, "Out of the player's reach",
     "No route from the spawn gets to this pickup, NPC, trigger or portal, with any jump that the "
     "game allows. The message says where a route comes nearest, and by how much it misses."},
    {"no-way-back", kWarning, "A place with no way out",
     "The player can get here, and from here cannot reach a portal; in a world without one, the "
     "spawn. Add steps of 0.9 or a ladder zone. Nobody can jump while standing in water."},
    {"world-leak", kWarning, "An open edge",
     "The player can step off here with nothing below, and the game has no kill plane. A running "
     "jump with a crouch takes 3.89, so make the boundary 4 higher than any floor near it."},
    {"floor-slot", kInfo, "A slot that holds the player fast",
     "Two floors that the player walks to are 0.1 to 1.5 apart, over a drop of more than 1. "
     "Crossing is safe, but whoever stops there sinks until both sides block. Close the slot, or "
     "widen it."},
    {"portal-arrival", kWarning, "An arrival in rock or over nothing",
     "A portal's arrival point is the eye, so the feet are 2 lower, and the game does not lift "
     "them out of a solid. Write the floor's height plus 2."},
    {"objective-short", kWarning, "Too few targets for an objective",
     "An objective counts only NPCs or pickups whose type is exactly its target. The world has "
     "fewer within the player's reach than the count. Add some, or lower the count."},
    {"terrain-cliff", kWarning, "A cliff in a heightmap",
     "A heightmap holds the player up but has no sides: a steep slope is walked up, and a cliff is "
     "walked through. Keep its relief gentle, and build real height from boxes."},
    {"boundary-tall", kInfo, "A boundary that hides the sky",
     "A ring of walls more than 24 high turns an outdoor map into a courtyard. A ridge of about 12 "
     "holds the player and keeps the sky."},
    {"spawn-view", kInfo, "A spawn with nothing to see",
     "A spawn in the middle of a plateau opens on a floor, and one before a wall on the wall. Put "
     "it at the edge of a height, facing the map."},
});

}  // namespace

std::span<const Rule> routeRuleTable() {
  return kRouteRules;
}

}  // namespace oz::check
