#include "format/compare/groups.hpp"

#include <algorithm>

#include "format/ozone/comments.hpp"

namespace oz {

std::vector<GroupSpan> groupSpans(std::span<const std::string_view> lines) {
  std::vector<GroupSpan> spans;
  std::vector<std::size_t> open;
  for (std::size_t place = 0; place < lines.size(); ++place) {
    if (groupOpenedBy(lines[place])) open.push_back(place);
    const std::optional<GroupKind> closed = groupClosedBy(lines[place]);
    if (!closed || open.empty() || groupOpenedBy(lines[open.back()]) != closed) continue;
    spans.push_back({open.back(), place});
    open.pop_back();
  }
  std::ranges::sort(spans, {}, &GroupSpan::opening);
  return spans;
}

}  // namespace oz
