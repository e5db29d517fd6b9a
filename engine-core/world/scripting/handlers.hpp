#pragma once

#include <vector>

#include "assets/scripts.hpp"
#include "world/world.hpp"

// Which script hears of what. A world's, mission's or objective's is simply the script of its name;
// callsOf then says which actions run.
namespace oz {

// Whether the script's skybox path holds the world's folder.
bool hasOwnSky(const Assets& assets, const ScriptFile* file);

// The script that gets the events of a zone, trigger, pickup or NPC. A sound zone has none, and a
// sky zone may be given another's: the first whose skybox lies in the world's folder.
const ScriptFile* handlerOf(const World& world, const Item& item);

// What coming into a zone or trigger, taking a pickup or killing an NPC runs.
std::vector<ScriptCall> callsOnReaching(const World& world, const Item& item);
// What leaving a zone or trigger runs, when the game notices it.
std::vector<ScriptCall> callsOnLeaving(const World& world, const Item& item);

}  // namespace oz
