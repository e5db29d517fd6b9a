#include "format/compare/markers.hpp"

#include <algorithm>

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "format/compare/matcher.hpp"
#include "format/ozone/comments.hpp"

namespace oz {
namespace {

// 0 for any other line.
char markerSign(std::string_view line) {
  constexpr std::size_t kShortest = 7;
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (line.size() < kShortest || std::string_view{"<|=>"}.find(line[0]) == line.npos) return 0;
  const std::size_t run = std::min(line.find_first_not_of(line[0]), line.size());
  const std::string_view label = line.substr(run);
  const bool fits = trim(label).empty() || (line[0] != '=' && isSpace(label[0]));
  return run >= kShortest && fits ? line[0] : '\0';
}

struct Outcome {
  Outcome(std::string_view text, TextKind kind) : whole{linesWithEnds(text)}, bare{whole} {
    std::ranges::transform(bare, bare.begin(), withoutLineEnd);
    if (kind == TextKind::World) groups = groupSpans(bare);
  }

  std::vector<std::string_view> whole;
  std::vector<std::string_view> bare;
  std::vector<GroupSpan> groups;
};

// Whether no conflict may begin or end before this line: it is inside a group that goes whole.
std::vector<bool> boundLines(const Outcome& text, const std::vector<bool>& differs) {
  std::vector<bool> isBound(text.bare.size() + 1);
  for (const GroupSpan group : text.groups) {
    if (!differs[group.opening]) continue;
    for (std::size_t place = group.opening + 1; place <= group.closing; ++place)
      isBound[place] = true;
  }
  return isBound;
}

std::vector<Hunk> clashingRuns(const Outcome& first, const Outcome& second, TextKind kind) {
  if (kind != TextKind::World) return diffLines(first.bare, second.bare);
  std::vector<LinePair> pairs = matchItems(first.bare, second.bare).unmoved();
  std::vector<bool> firstDiffers(first.bare.size(), true);
  std::vector<bool> secondDiffers(second.bare.size(), true);
  for (const auto [one, other] : pairs)
    firstDiffers[one] = secondDiffers[other] = first.bare[one] != second.bare[other];
  const std::vector<bool> firstBound = boundLines(first, firstDiffers);
  const std::vector<bool> secondBound = boundLines(second, secondDiffers);

  std::vector<Hunk> runs;
  LinePair from;
  const auto cutAt = [&](LinePair to) {
    if (firstBound[to.oldPlace] || secondBound[to.newPlace]) return;
    const Hunk run{from.oldPlace, to.oldPlace, from.newPlace, to.newPlace};
    from = to;
    if (!std::ranges::equal(std::span{first.bare}.first(run.oldEnd).subspan(run.oldBegin),
                            std::span{second.bare}.first(run.newEnd).subspan(run.newBegin)))
      runs.push_back(run);
  };
  for (const LinePair pair : pairs) {
    cutAt(pair);
    cutAt({pair.oldPlace + 1, pair.newPlace + 1});
  }
  cutAt({first.bare.size(), second.bare.size()});
  return runs;
}

}  // namespace

std::string withMarkers(std::string_view firstWins, std::string_view secondWins, TextKind kind,
                        const MarkerStyle& style) {
  std::string text{firstWins.starts_with(kByteOrderMark) ? kByteOrderMark : ""};
  for (std::string_view* side : {&firstWins, &secondWins}) {
    if (side->starts_with(kByteOrderMark)) side->remove_prefix(kByteOrderMark.size());
  }
  const Outcome first{firstWins, kind};
  const Outcome second{secondWins, kind};
  const std::string_view end =
      !first.whole.empty() && first.whole[0].ends_with("\r\n") ? "\r\n" : "\n";
  const auto copy = [&](const Outcome& from, std::size_t begin, std::size_t last) {
    for (std::size_t place = begin; place < last; ++place) text += from.whole[place];
  };
  const auto mark = [&](char sign, std::string_view label) {
    if (!text.empty() && text != kByteOrderMark && !text.ends_with('\n')) text += end;
    text.append(style.size, sign).append(label.empty() ? "" : " ").append(label).append(end);
  };
  std::size_t next = 0;
  for (const Hunk& run : clashingRuns(first, second, kind)) {
    copy(first, next, run.oldBegin);
    mark('<', style.first);
    copy(first, run.oldBegin, run.oldEnd);
    mark('=', "");
    copy(second, run.newBegin, run.newEnd);
    mark('>', style.second);
    next = run.oldEnd;
  }
  copy(first, next, first.whole.size());
  return text;
}

std::pair<std::size_t, std::size_t> MarkedSpan::linesOf(Side side) const {
  return side == first ? std::pair{opening + 1, firstEnd} : std::pair{middle + 1, closing};
}

bool isConflictMarker(std::string_view line) {
  return markerSign(line) != 0;
}

std::vector<MarkedSpan> markedSpans(std::span<const std::string_view> lines) {
  std::vector<MarkedSpan> spans;
  std::optional<MarkedSpan> open;
  for (std::size_t place = 0; place < lines.size(); ++place) {
    const char sign = markerSign(lines[place]);
    if (sign == '<') open = MarkedSpan{place};
    if (!open) continue;
    if ((sign == '|' || sign == '=') && open->firstEnd == 0) open->firstEnd = place;
    if (sign == '=' && open->middle == 0) open->middle = place;
    if (sign != '>') continue;
    open->closing = place;
    if (splitAtSpaces(lines[place]).back() == kOwnWorkLabel) open->first = Side::Theirs;
    if (open->middle != 0) spans.push_back(*open);
    open.reset();
  }
  return spans;
}

bool hasConflicts(std::string_view text) {
  return text.find("<<<<<<<") != text.npos && !markedSpans(linesWithEnds(text)).empty();
}

std::string sideOfConflicts(std::string_view text, Side side) {
  const std::vector<std::string_view> lines = linesWithEnds(text);
  std::string kept;
  const auto copy = [&](std::pair<std::size_t, std::size_t> range) {
    for (std::size_t place = range.first; place < range.second; ++place) kept += lines[place];
  };
  std::size_t next = 0;
  for (const MarkedSpan& span : markedSpans(lines)) {
    copy({next, span.opening});
    copy(span.linesOf(side));
    next = span.closing + 1;
  }
  copy({next, lines.size()});
  return kept;
}

}  // namespace oz
