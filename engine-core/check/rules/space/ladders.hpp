#pragma once

#include "check/line_findings.hpp"
#include "check/probe.hpp"

namespace oz::check {

// `ladder-short`: walking forward takes the player off the ladder, or into its wall, below the top.
void checkLadder(LineFindings& notes, Probe& probe, const Zone& zone);

}  // namespace oz::check
