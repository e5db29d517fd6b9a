#pragma once

#include "nav/floors.hpp"

// Whether an NPC can be shot from afar.
namespace oz::nav {

inline constexpr float kShotRange = 60;

// Where to aim from this eye so that a shot passes the NPC's feet, if nothing is in the way.
std::optional<Vec3> clearAim(const Solids& solids, Vec3 eye, Vec3 npcFeet);

// A place on these floors, near the NPC, with a clear shot at it.
std::optional<Vec3> vantageOn(const FloorMap& map, std::span<const FloorId> floors, Vec3 npcFeet,
                              Budget& budget);

}  // namespace oz::nav
