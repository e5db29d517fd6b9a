#include "base/line_diff.hpp"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

namespace oz {
namespace {

using Texts = std::span<const std::string_view>;

// Nesting this deep only comes of contrived input; what is left then counts as one change.
constexpr int kDeepestDiff = 16;

// The lines that stand exactly once on each side, in the old side's order.
std::vector<LinePair> uniqueMatches(Texts before, Texts after, const Hunk& range) {
  struct Tally {
    int oldCount = 0;
    int newCount = 0;
    std::size_t newPlace = 0;
  };
  // Each text is looked up once, and the table is one block.
  std::pmr::monotonic_buffer_resource block;
  std::pmr::unordered_map<std::string_view, Tally> tallies{range.oldEnd - range.oldBegin, &block};
  std::vector<const Tally*> ofOld;
  for (std::size_t place = range.oldBegin; place < range.oldEnd; ++place) {
    Tally& tally = tallies[before[place]];
    ++tally.oldCount;
    ofOld.push_back(&tally);
  }
  for (std::size_t place = range.newBegin; place < range.newEnd; ++place) {
    const auto found = tallies.find(after[place]);
    if (found == tallies.end()) continue;
    ++found->second.newCount;
    found->second.newPlace = place;
  }
  std::vector<LinePair> matches;
  for (std::size_t place = range.oldBegin; place < range.oldEnd; ++place) {
    const Tally& tally = *ofOld[place - range.oldBegin];
    if (tally.oldCount == 1 && tally.newCount == 1) matches.push_back({place, tally.newPlace});
  }
  return matches;
}

void diffRange(Texts before, Texts after, Hunk range, int depth, std::vector<Hunk>& hunks) {
  const auto bothRemain = [&] {
    return range.oldBegin < range.oldEnd && range.newBegin < range.newEnd;
  };
  while (bothRemain() && before[range.oldBegin] == after[range.newBegin]) {
    ++range.oldBegin;
    ++range.newBegin;
  }
  while (bothRemain() && before[range.oldEnd - 1] == after[range.newEnd - 1]) {
    --range.oldEnd;
    --range.newEnd;
  }
  if (range.oldBegin == range.oldEnd && range.newBegin == range.newEnd) return;

  std::vector<LinePair> anchors;
  if (bothRemain() && depth < kDeepestDiff)
    anchors = longestOrderedRun(uniqueMatches(before, after, range));
  if (anchors.empty()) {
    hunks.push_back(range);
    return;
  }
  for (const LinePair& anchor : anchors) {
    diffRange(before, after, {range.oldBegin, anchor.oldPlace, range.newBegin, anchor.newPlace},
              depth + 1, hunks);
    range.oldBegin = anchor.oldPlace + 1;
    range.newBegin = anchor.newPlace + 1;
  }
  diffRange(before, after, range, depth + 1, hunks);
}

}  // namespace

std::vector<LinePair> longestOrderedRun(const std::vector<LinePair>& matches) {
  std::vector<std::size_t> pileTops;
  std::vector<std::size_t> previous(matches.size());
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const auto pile = std::partition_point(pileTops.begin(), pileTops.end(), [&](std::size_t top) {
      return matches[top].newPlace < matches[index].newPlace;
    });
    if (pile != pileTops.begin()) previous[index] = *(pile - 1);
    if (pile == pileTops.end()) {
      pileTops.push_back(index);
    } else {
      *pile = index;
    }
  }
  std::vector<LinePair> run(pileTops.size());
  std::size_t index = pileTops.empty() ? 0 : pileTops.back();
  for (auto match = run.rbegin(); match != run.rend(); ++match) {
    *match = matches[index];
    index = previous[index];
  }
  return run;
}

std::string_view withoutLineEnd(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
  return line;
}

std::vector<std::string_view> linesWithEnds(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t feed = text.find('\n');
    lines.push_back(text.substr(0, feed == text.npos ? feed : feed + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<Hunk> diffLines(std::span<const std::string_view> before,
                            std::span<const std::string_view> after) {
  std::vector<Hunk> hunks;
  diffRange(before, after, {0, before.size(), 0, after.size()}, 0, hunks);
  return hunks;
}

}  // namespace oz
