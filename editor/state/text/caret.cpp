#include "state/text/caret.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace oz::editor {
namespace {

enum class Glyph : std::uint8_t { Space, Word, Mark };

Glyph glyphAt(std::string_view line, std::size_t at) {
  const char c = line[at];
  if (isSpace(c)) return Glyph::Space;
  const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
                        static_cast<unsigned char>(c) >= 0x80;
  const bool leadsDigit = (c == '.' || c == '-') && at + 1 < line.size() && isDigit(line[at + 1]);
  return isLetter || isDigit(c) || leadsDigit ? Glyph::Word : Glyph::Mark;
}

std::size_t runStart(std::string_view line, std::size_t at, Glyph glyph) {
  while (at > 0 && glyphAt(line, at - 1) == glyph) --at;
  return at;
}

std::size_t runEnd(std::string_view line, std::size_t at, Glyph glyph) {
  while (at < line.size() && glyphAt(line, at) == glyph) ++at;
  return at;
}

Point steppedLeft(const Text& text, Point from, bool byWord) {
  if (from.column == 0)
    return from.line == 0 ? from : Point{from.line - 1, text.line(from.line - 1).size()};
  if (!byWord) return text.clamped({from.line, from.column - 1});
  const std::string_view line = text.line(from.line);
  const std::size_t at = runStart(line, from.column, Glyph::Space);
  return {from.line, at == 0 ? 0 : runStart(line, at, glyphAt(line, at - 1))};
}

Point steppedRight(const Text& text, Point from, bool byWord) {
  const std::string_view line = text.line(from.line);
  if (from.column == line.size()) return from == text.end() ? from : Point{from.line + 1, 0};
  if (!byWord) return {from.line, from.column + characterAt(line, from.column).length};
  const std::size_t at = runEnd(line, from.column, Glyph::Space);
  return {from.line, at == line.size() ? at : runEnd(line, at, glyphAt(line, at))};
}

}  // namespace

std::size_t cellAfter(char first, std::size_t cell) {
  return first == '\t' ? (cell / kTabCells + 1) * kTabCells : cell + 1;
}

std::size_t cellOf(const Text& text, Point point) {
  const std::string_view line = text.line(point.line).substr(0, point.column);
  std::size_t cell = 0;
  for (std::size_t at = 0; at < line.size(); at += characterAt(line, at).length)
    cell = cellAfter(line[at], cell);
  return cell;
}

Point pointAtCell(const Text& text, std::size_t line, std::size_t cell) {
  if (line >= text.size()) return text.end();
  const std::string_view bytes = text.line(line);
  std::size_t at = 0;
  for (std::size_t reached = 0; at < bytes.size(); at += characterAt(bytes, at).length) {
    const std::size_t next = cellAfter(bytes[at], reached);
    if (reached + next > 2 * cell) break;
    reached = next;
  }
  return {line, at};
}

Point stepped(const Text& text, Point from, Step step) {
  switch (step) {
    case Step::Left:
    case Step::WordLeft:
      return steppedLeft(text, from, step == Step::WordLeft);
    case Step::Right:
    case Step::WordRight:
      return steppedRight(text, from, step == Step::WordRight);
    case Step::LineStart: {
      const Point first = text.wordsOf(from.line).begin;
      return from == first ? Point{from.line, 0} : first;
    }
    case Step::LineEnd:
      return {from.line, text.line(from.line).size()};
    case Step::TextStart:
      return {};
    default:
      return text.end();
  }
}

Range wordAt(const Text& text, Point point) {
  const std::string_view line = text.line(point.line);
  if (line.empty()) return {point, point};
  std::size_t at = std::min(point.column, line.size() - 1);
  if (at > 0 && glyphAt(line, at - 1) == Glyph::Word) --at;
  const Glyph glyph = glyphAt(line, at);
  return language::onLine(point.line, runStart(line, at, glyph), runEnd(line, at, glyph));
}

Range linesOf(const Text& text, Range range) {
  const bool stopsAtStart = range.end.column == 0 && range.end.line > range.begin.line;
  const std::size_t last = range.end.line - (stopsAtStart ? 1 : 0);
  return {{range.begin.line, 0}, {last, text.line(last).size()}};
}

std::vector<Range> matchesOn(const Text& text, std::size_t line, std::string_view sought) {
  if (sought.empty()) return {};
  const std::string bytes =
      lowerCase(sought) == sought ? lowerCase(text.line(line)) : std::string{text.line(line)};
  std::vector<Range> matches;
  for (std::size_t at = bytes.find(sought); at != bytes.npos;
       at = bytes.find(sought, at + sought.size()))
    matches.push_back(language::onLine(line, at, at + sought.size()));
  return matches;
}

std::optional<Range> findIn(const Text& text, std::string_view sought, Point from, bool backwards) {
  const std::size_t size = text.size();
  for (std::size_t gone = 0; gone <= size; ++gone) {
    std::vector<Range> matches =
        matchesOn(text, (backwards ? from.line + size - gone : from.line + gone) % size, sought);
    if (gone == 0)
      std::erase_if(matches, [&](const Range& match) { return (match.begin < from) != backwards; });
    if (!matches.empty()) return backwards ? matches.back() : matches.front();
  }
  return std::nullopt;
}

std::optional<Point> endOfDifference(const Text& earlier, const Text& later) {
  const std::size_t shared = std::min(earlier.size(), later.size());
  std::size_t head = 0;
  while (head < shared && earlier.line(head) == later.line(head)) ++head;
  if (head == shared)
    return earlier.size() == later.size() ? std::nullopt : std::optional{later.end()};
  const auto fromEnd = [](const Text& text, std::size_t back) {
    return text.line(text.size() - 1 - back);
  };
  std::size_t tail = 0;
  while (std::max<std::size_t>(head, 1) + tail < shared &&
         fromEnd(earlier, tail) == fromEnd(later, tail))
    ++tail;
  const std::string_view was = fromEnd(earlier, tail);
  const std::string_view now = fromEnd(later, tail);
  if (later.size() - tail == head) return Point{head - 1, now.size()};  // whole lines went
  const auto differs = std::mismatch(now.rbegin(), now.rend(), was.rbegin(), was.rend()).first;
  return later.clamped({later.size() - 1 - tail, static_cast<std::size_t>(now.rend() - differs)});
}

}  // namespace oz::editor
