#pragma once

#include "outcome.hpp"

namespace oz::worldcheck {

// The worlds that the next commit can affect, as git's index has them, each with only the findings
// that HEAD does not have.
Result<std::vector<Outcome>> checkStaged(const Job& job);

// Returns what it did, in words. A hook that is not ours is left alone, and is an error.
Result<std::string> installHook();

}  // namespace oz::worldcheck
