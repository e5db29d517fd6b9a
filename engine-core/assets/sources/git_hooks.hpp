#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"

namespace oz {

// What became of each hook, in words. One that is not ours is left alone, and is an error.
std::vector<Result<std::string>> installHooks();

}  // namespace oz
