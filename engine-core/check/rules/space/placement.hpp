#pragma once

#include "check/notes.hpp"
#include "check/probe.hpp"

namespace oz::check {

// The height at which a point in rock comes out, going straight up through solids that touch.
float surfaceAbove(Vec3 point, Probe& probe);

// Gives the latest finding the fix that moves the item's z there.
void offerHeight(LineFindings& notes, std::string description, float z);

}  // namespace oz::check
