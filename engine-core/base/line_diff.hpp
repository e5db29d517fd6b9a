#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace oz {

// A run of lines that differs between two texts. Places count from 0, and ends are exclusive.
struct Hunk {
  std::size_t oldBegin = 0;
  std::size_t oldEnd = 0;
  std::size_t newBegin = 0;
  std::size_t newEnd = 0;

  bool operator==(const Hunk&) const = default;
};

struct LinePair {
  std::size_t oldPlace = 0;
  std::size_t newPlace = 0;
};

// Of pairs in the old side's order, the most that are in order on both sides.
std::vector<LinePair> longestOrderedRun(const std::vector<LinePair>& matches);

std::string_view withoutLineEnd(std::string_view line);

// The text's lines, each with its line end.
std::vector<std::string_view> linesWithEnds(std::string_view text);

// A patience diff, which stays fast when two large texts have nothing in common.
std::vector<Hunk> diffLines(std::span<const std::string_view> before,
                            std::span<const std::string_view> after);

}  // namespace oz
