#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace oz {

// The places of the two comments that enclose a group, such as a kit.
struct GroupSpan {
  std::size_t opening = 0;
  std::size_t closing = 0;
};

// By rising opening. A comment with no partner makes no group.
std::vector<GroupSpan> groupSpans(std::span<const std::string_view> lines);

}  // namespace oz
