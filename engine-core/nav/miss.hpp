#pragma once

#include <string>

#include "nav/reach.hpp"

namespace oz::nav {

// Where a route to something out of reach comes closest to working.
struct Miss {
  enum class Kind : std::uint8_t { TooHigh, TooFar, TooNarrow, TooLow, InWater, Walled };
  Kind kind = Kind::Walled;
  Vec3 from{0};  // on a floor that the player gets to
  Vec3 to{0};
  float measured = 0;  // the rise, the gap, the width or the headroom
  float limit = 0;
  ItemId item = ItemId::None;  // the ledge, the ceiling or the wall
};

// None when the player gets nowhere near.
std::optional<Miss> nearestMiss(const Reach& reach, const Aabb& goal, Budget& budget);

// From these floors, to one that has a way back.
std::optional<Miss> nearestWayOut(const Reach& reach, std::span<const FloorId> trap,
                                  Budget& budget);

// "at 4 0 0 the rise is 4.2, which is 0.31 more than the best jump"
std::string describe(const Miss& miss);

// "4 0.5 -2"
std::string pointText(Vec3 point);

}  // namespace oz::nav
