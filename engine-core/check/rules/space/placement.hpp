#pragma once

#include "check/line_findings.hpp"
#include "check/probe.hpp"

namespace oz::check {

// The height at which a point in rock comes out, going straight up through solids that touch.
float surfaceAbove(Vec3 point, Probe& probe);

// Gives the latest finding the fix that moves the item's z there.
void offerHeight(LineFindings& notes, std::string description, float z);

// The room that an entity takes.
struct Stance {
  float radius = 0;
  float height = 0;     // above its point
  float clearance = 0;  // of its point, over the floor
  bool needsFloor = true;
  float deepestLift = 0;  // from any deeper, the top is more likely a roof than its place
};

// Gives the latest finding the fixes that take the item out of the rock, the shortest way first.
void offerWaysOut(LineFindings& notes, Probe& probe, Vec3 at, const Stance& stance);

}  // namespace oz::check
