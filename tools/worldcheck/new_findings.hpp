#pragma once

#include "comparison.hpp"
#include "outcome.hpp"

namespace oz::worldcheck {

// The worlds that the changes can affect, each with only the findings that no baseline has.
std::vector<Outcome> checkChanges(const Comparison& comparison, const Job& job);

}  // namespace oz::worldcheck
