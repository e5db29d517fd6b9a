#pragma once

#include "check/finding.hpp"

namespace oz::check {

struct Checked {
  const Document& document;
  const std::vector<FindingPtr>& findings;
};

// The findings of `later` that `earlier` does not have: of the same rule and cause, on the same
// item, and at least as grave. An earlier finding serves once.
std::vector<FindingPtr> findingsNotIn(const Checked& earlier, const Checked& later);

}  // namespace oz::check
