#pragma once

#include <string>

#include "world/reshape.hpp"

// Moves, turns and mirrors, and what they do to an item's line.
namespace oz {

// In this order: a mirror that takes x to -x, a turn about the origin as `rot` turns, and a shift.
struct Motion {
  bool mirrors = false;
  double turn = 0;  // from 0 to under 360
  DVec3 shift{0};

  DVec3 direction(DVec3 way) const;
  DVec3 point(DVec3 place) const { return direction(place) + shift; }
  // Exact for quarter turns, and else the box round it.
  Extents box(const Extents& extents) const;

  Motion then(const Motion& next) const;
  Motion inverse() const;
  bool onlyShifts() const { return !mirrors && turn == 0; }
  bool keepsAxes() const;
  bool operator==(const Motion&) const = default;
};

Motion shiftBy(DVec3 offset);
Motion turnAbout(DVec2 pivot, double degrees);
// Across the plane at this x, for axis 0, or this y.
Motion mirrorAcross(int axis, double at);

// With all that has a side or a direction: faces' keys, pans, wind, gravity and jets.
std::string carried(const Item& item, const Motion& motion);

// Whether the two mean the same to the game, but for their names and for what carrying rounds.
bool isSameButForName(const Item& a, const Item& b);

}  // namespace oz
