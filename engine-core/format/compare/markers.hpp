#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/compare/merge.hpp"
#include "format/compare/version.hpp"

// Git's conflict markers, written and read.
namespace oz {

struct MarkerStyle {
  std::string first = "ours";
  std::string second = "theirs";
  std::size_t size = 7;
};
// A rebase replays the mapper's own work as the second side.
inline constexpr std::string_view kOwnWorkLabel = "mine";

// One text from the two outcomes of a merge, with markers round each item in which they differ.
// A kit, or a group whose comment differs, is one item.
std::string withMarkers(std::string_view firstWins, std::string_view secondWins, TextKind kind,
                        const MarkerStyle& style = {});

// The places of one conflict's marker lines.
struct MarkedSpan {
  std::size_t opening = 0;
  std::size_t firstEnd = 0;  // the middle one, or the one before the base's lines
  std::size_t middle = 0;
  std::size_t closing = 0;
  Side first = Side::Mine;

  // From the side's first line up to its end.
  std::pair<std::size_t, std::size_t> linesOf(Side side) const;
};

bool isConflictMarker(std::string_view line);
// Markers without their partners make no span.
std::vector<MarkedSpan> markedSpans(std::span<const std::string_view> lines);
bool hasConflicts(std::string_view text);
// With every conflict settled for that side.
std::string sideOfConflicts(std::string_view text, Side side);

}  // namespace oz
