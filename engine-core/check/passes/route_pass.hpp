#pragma once

#include <atomic>
#include <vector>

#include "check/passes/report.hpp"

namespace oz::check {

// The rules that need routes: the last step of the global pass. It adds to `findings`, in any
// order, and may replace one with a demoted copy. Allow comments are applied afterwards. Once
// `cancelled` is set it should return soon, and its result is dropped.
std::shared_ptr<const nav::Reach> checkRoutes(const World& world, const Solids& solids,
                                              std::vector<FindingPtr>& findings,
                                              const std::atomic<bool>& cancelled);

}  // namespace oz::check
