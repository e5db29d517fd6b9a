#pragma once

#include "check/line_findings.hpp"
#include "check/probe.hpp"

// Headroom traps come in two steps: each ceiling's low spaces, then the places that they form.
namespace oz::check {

struct CeilingRaise {
  ItemId item = ItemId::None;  // the ceiling, or the cut that made it; None if it cannot be raised
  float underside = 0;
  double height = 0;  // of the underside afterwards
};

struct LowSpace {
  Aabb box;  // from the floor to the ceiling
  ItemId ceiling = ItemId::None;
  ItemId floor = ItemId::None;
  float needed = 0;
  bool enterable = false;  // a player's centre fits somewhere in it
  CeilingRaise raise;
};

// What the world's zones do to the room that a jump needs.
struct JumpReach {
  float most = 0;
  bool varies = false;

  bool operator==(const JumpReach&) const = default;
};

JumpReach jumpReachOf(const World& world);

// Also notes gaps that look like passages and are too low to enter.
std::vector<LowSpace> lowSpacesUnder(LineFindings& notes, Probe& probe, JumpReach reach);

// One finding for each connected place. The spaces must hold whole places.
std::vector<Finding> headroomFindings(std::span<const LowSpace* const> spaces, const World& world);

}  // namespace oz::check
