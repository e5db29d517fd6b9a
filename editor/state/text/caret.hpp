#pragma once

#include <algorithm>
#include <optional>

#include "language/text.hpp"

// Moving about in a text. On screen a character takes one cell, and a tab reaches to the next stop.
namespace oz::editor {

using language::Point;
using language::Range;
using language::Text;

inline constexpr std::size_t kTabCells = 4;

struct TextSelection {
  Point anchor;
  Point caret;

  Range range() const { return {std::min(anchor, caret), std::max(anchor, caret)}; }
  bool empty() const { return anchor == caret; }
  bool operator==(const TextSelection&) const = default;
};

inline TextSelection caretAt(Point point) {
  return {point, point};
}

inline TextSelection selectionOf(Range range) {
  return {range.begin, range.end};
}

// The cell after a character that begins in this one.
std::size_t cellAfter(char first, std::size_t cell);
std::size_t cellOf(const Text& text, Point point);
// A line past the last gives the end of the text.
Point pointAtCell(const Text& text, std::size_t line, std::size_t cell);

enum class Step : std::uint8_t {
  Left,
  Right,
  WordLeft,
  WordRight,
  LineStart,  // its first word, or from there its very start
  LineEnd,
  TextStart,
  TextEnd,
};
Point stepped(const Text& text, Point from, Step step);

// What a double click takes: a name, a number with its sign and point, or a run of anything else.
Range wordAt(const Text& text, Point point);
// The lines that the range touches, whole and without the last line end. A line counts only if the
// range goes past its start.
Range linesOf(const Text& text, Range range);

// Letter case counts only if what is sought has a capital.
std::vector<Range> matchesOn(const Text& text, std::size_t line, std::string_view sought);
// The first that begins at the point or later; backwards, the last that begins before it. Both go
// round the end.
std::optional<Range> findIn(const Text& text, std::string_view sought, Point from, bool backwards);

// Where the later text stops differing from the earlier. None if they are equal.
std::optional<Point> endOfDifference(const Text& earlier, const Text& later);

}  // namespace oz::editor
