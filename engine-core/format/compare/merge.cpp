#include "format/compare/merge.hpp"

#include <algorithm>

#include "base/line_diff.hpp"
#include "base/text.hpp"

namespace oz::edit {
namespace {

using Lines = std::vector<std::string_view>;

// Line ends are left out of the comparison, so that a change of them alone clashes with nothing.
Lines bareLines(std::string_view text) {
  Lines lines = linesWithEnds(text);
  for (std::string_view& line : lines) {
    if (line.ends_with('\n')) line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
  }
  return lines;
}

// One side's changes, read from the top.
class Changes {
 public:
  Changes(const Lines& base, std::string_view text) : lines_{bareLines(text)} {
    for (const Hunk& hunk : diffLines(base, lines_)) {
      const std::size_t count = hunk.oldEnd - hunk.oldBegin;
      if (count != hunk.newEnd - hunk.newBegin) {
        hunks_.push_back(hunk);
        continue;
      }
      // Lines changed in place count one by one, so that neighbours do not clash.
      for (std::size_t offset = 0; offset < count; ++offset) {
        const std::size_t from = hunk.oldBegin + offset;
        const std::size_t to = hunk.newBegin + offset;
        if (base[from] != lines_[to]) hunks_.push_back({from, from + 1, to, to + 1});
      }
    }
  }

  const Hunk* next() const { return taken_ < hunks_.size() ? &hunks_[taken_] : nullptr; }

  // Where a line of the base that lies after all taken changes stands on this side.
  std::size_t placeOf(std::size_t basePlace) const {
    if (taken_ == 0) return basePlace;
    return hunks_[taken_ - 1].newEnd + (basePlace - hunks_[taken_ - 1].oldEnd);
  }

  // Takes the next change if it lies in the range, which then grows to hold it.
  bool takeWithin(std::size_t begin, std::size_t& end) {
    const Hunk* hunk = next();
    if (!hunk || (hunk->oldBegin >= end && hunk->oldEnd != begin)) return false;
    end = std::max(end, hunk->oldEnd);
    ++taken_;
    return true;
  }

  Lines between(std::size_t first, std::size_t last) const {
    return {lines_.data() + first, lines_.data() + last};
  }

 private:
  Lines lines_;
  std::vector<Hunk> hunks_;
  std::size_t taken_ = 0;
};

std::string joinedLines(const Lines& lines, std::string_view lineEnd) {
  std::string text;
  for (const std::string_view line : lines) text.append(line).append(lineEnd);
  return text;
}

const Hunk* earlierOf(const Hunk* a, const Hunk* b) {
  if (!a || !b) return a ? a : b;
  return std::pair{a->oldBegin, a->oldEnd} <= std::pair{b->oldBegin, b->oldEnd} ? a : b;
}

}  // namespace

Merged mergeTexts(std::string_view base, std::string_view mine, std::string_view theirs,
                  Side winner) {
  if (mine == base || mine == theirs) return {std::string{theirs}, {}};
  if (theirs == base) return {std::string{mine}, {}};
  const Lines baseLines = bareLines(base);
  Changes own{baseLines, mine};
  Changes other{baseLines, theirs};
  Merged merged;
  Lines lines;
  const auto append = [&](const Lines& more) {
    lines.insert(lines.end(), more.begin(), more.end());
  };
  std::size_t copied = 0;
  while (const Hunk* first = earlierOf(own.next(), other.next())) {
    const std::size_t begin = first->oldBegin;
    const std::size_t ownBegin = own.placeOf(begin);
    const std::size_t otherBegin = other.placeOf(begin);
    std::size_t end = first->oldEnd;
    while (own.takeWithin(begin, end) || other.takeWithin(begin, end)) {
    }
    const Lines before{baseLines.data() + begin, baseLines.data() + end};
    const Lines ownLines = own.between(ownBegin, own.placeOf(end));
    const Lines otherLines = other.between(otherBegin, other.placeOf(end));
    append({baseLines.data() + copied, baseLines.data() + begin});
    copied = end;
    if (ownLines == before || ownLines == otherLines) {
      append(otherLines);
    } else if (otherLines == before) {
      append(ownLines);
    } else if (before.empty()) {
      append(otherLines);
      append(ownLines);
    } else {
      append(winner == Side::Mine ? ownLines : otherLines);
      merged.clashes.push_back({static_cast<int>(ownBegin) + 1, joinedLines(ownLines, "\n"),
                                joinedLines(otherLines, "\n")});
    }
  }
  append({baseLines.data() + copied, baseLines.data() + baseLines.size()});

  const std::string_view lineEnd = theirs.find("\r\n") != theirs.npos ? "\r\n" : "\n";
  merged.text = joinedLines(lines, lineEnd);
  if (!lines.empty() && !theirs.empty() && !theirs.ends_with('\n'))
    merged.text.resize(merged.text.size() - lineEnd.size());
  return merged;
}

}  // namespace oz::edit
