#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace oz::test {

// The game validator's headroom scan, done its own way: every sample against every box. It is the
// baseline of the benchmark and the cross-check of the fast scan. Gives each trap's floor point.
std::vector<Vec3> plainHeadroomScan(std::span<const Aabb> boxes);

}  // namespace oz::test
