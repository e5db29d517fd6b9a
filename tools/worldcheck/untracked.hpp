#pragma once

#include "comparison.hpp"
#include "outcome.hpp"

namespace oz::worldcheck {

// The index lacks what git ignores or was never given, and the rules call that missing, though the
// mapper has it on disk. Each finding that those files would end is made to name them instead.
void nameUntrackedFiles(Outcome& outcome, const Comparison& comparison, const Path& world,
                        const Job& job);

}  // namespace oz::worldcheck
