#pragma once

#include "check/probe.hpp"

namespace oz::check {

// A side of a box, by the way that it faces.
struct Side {
  int axis = 0;
  float sign = 1;

  int along() const { return 1 - axis; }
  float edgeOf(const Aabb& box) const { return sign > 0 ? box.max[axis] : box.min[axis]; }
  bool operator==(const Side&) const = default;
};
inline constexpr std::array kSides{Side{0, -1}, Side{0, 1}, Side{1, -1}, Side{1, 1}};

// A stretch of a solid's edge where a player, standing on a lower floor, meets it.
struct Riser {
  Solid upper;
  Solid floor;
  Side side;
  float from = 0;  // along the edge
  float to = 0;

  float rise() const { return upper.top() - floor.top(); }
  // The part of the plan between two distances in front of the edge.
  Rect strip(float nearer, float farther) const;
  Aabb face() const { return strip(0, 0).between(floor.top(), upper.top()); }
};

// The highest rise that is taken for a step. Anything higher is cover, on purpose.
float highestStep(const Profile& profile);

// The risers of one side with a rise above `least` and up to `most`, where the player has room
// both below and on top.
std::vector<Riser> risersOf(const Solid& upper, Side side, float least, float most,
                            const Profile& profile, Probe& probe);

}  // namespace oz::check
