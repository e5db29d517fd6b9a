#pragma once

#include "comparison.hpp"
#include "outcome.hpp"

namespace oz::worldcheck {

// The worlds that the changes can affect, each with only the findings that no baseline has.
std::vector<Outcome> checkChanges(const Comparison& comparison, const Job& job);

// The findings of `later` that `earlier` does not have: of the same rule and cause, on the same
// item, and at least as grave. An earlier finding serves once.
std::vector<check::FindingPtr> findingsNotIn(const Outcome& earlier, const Outcome& later);

}  // namespace oz::worldcheck
