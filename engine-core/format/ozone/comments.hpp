#pragma once

#include <string_view>
#include <vector>

// The comments that mean something to our tools. The game ignores them all.
namespace oz {

// The rules that a `# worldcheck: allow` line names; none if it is no such comment.
std::vector<std::string_view> allowedRules(std::string_view line);

}  // namespace oz
