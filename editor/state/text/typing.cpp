#include "state/text/typing.hpp"

#include <functional>

#include "base/text.hpp"

namespace oz::editor {
namespace {

std::string_view indentOf(const Text& text, std::size_t line) {
  return text.line(line).substr(0, text.wordsOf(line).begin.column);
}

// Tabs where the file is indented with them.
std::string oneIndent(const Text& text) {
  constexpr std::size_t kLinesLookedAt = 100;
  for (std::size_t line = 0; line < std::min(text.size(), kLinesLookedAt); ++line) {
    if (text.line(line).starts_with('\t')) return "\t";
  }
  return std::string(kTabCells, ' ');
}

std::string_view shallower(std::string_view indent) {
  if (indent.empty()) return indent;
  return indent.substr(
      0, indent.ends_with('\t') ? indent.size() - 1 : (indent.size() - 1) / kTabCells * kTabCells);
}

bool opensBlock(std::string_view words) {
  return words.ends_with('{') || words.starts_with("if ") || words == "else";
}

bool closesBlock(std::string_view words) {
  return words == "}" || words == "else" || words == "endif";
}

// Such a mark is typed over, since a completion has written it already.
bool closesPair(std::string_view line, std::string_view mark) {
  if (mark == "\"") return std::ranges::count(line, '"') % 2 == 0;
  return mark == ")" && std::ranges::count(line, '(') == std::ranges::count(line, ')');
}

// That of the line which opened the block that this line closes.
std::string_view closingIndent(const Text& text, std::size_t line) {
  while (line > 0 && text.wordsOf(line - 1).empty()) --line;
  if (line == 0) return {};
  const std::string_view above = indentOf(text, line - 1);
  return opensBlock(trim(text.line(line - 1))) ? above : shallower(above);
}

// The selection keeps its distance from the ends of its lines, since their starts change.
Typed eachLineChanged(const Text& text, TextSelection selection,
                      const std::function<std::string(std::string_view)>& change) {
  const Range lines = linesOf(text, selection.range());
  std::vector<std::string> changed;
  for (std::size_t line = lines.begin.line; line <= lines.end.line; ++line)
    changed.push_back(change(text.line(line)));
  const auto follow = [&](Point point) {
    if (point.line > lines.end.line || (point.column == 0 && !selection.empty())) return point;
    const std::size_t length = changed[point.line - lines.begin.line].size();
    return Point{point.line,
                 length - std::min(text.line(point.line).size() - point.column, length)};
  };
  return {{lines, join(changed, "\n")}, {follow(selection.anchor), follow(selection.caret)}};
}

TextSelection shiftedBy(TextSelection selection, std::ptrdiff_t lines) {
  selection.anchor.line += lines;
  selection.caret.line += lines;
  return selection;
}

}  // namespace

Typed replaced(Range range, std::string text) {
  language::TextEdit edit{range, std::move(text)};
  const Point end = edit.end();
  return {std::move(edit), caretAt(end)};
}

Typed typed(const Text& text, TextSelection selection, std::string_view characters) {
  const Range range = selection.range();
  const std::string_view line = text.line(range.begin.line);
  const Point next{range.end.line, range.end.column + 1};
  const bool isThere =
      text.script() && range.empty() && line.substr(range.end.column).starts_with(characters);
  if (isThere && closesPair(line, characters))
    return replaced({range.begin, next}, std::string{characters});
  if (text.script() && range.empty() && range.end.column == line.size()) {
    const std::string words =
        std::string{line.substr(indentOf(text, range.end.line).size())}.append(characters);
    if (closesBlock(words)) {
      return replaced({{range.end.line, 0}, range.end},
                      std::string{closingIndent(text, range.end.line)} + words);
    }
  }
  return replaced(range, std::string{characters});
}

Typed lineBroken(const Text& text, TextSelection selection) {
  const Range range = selection.range();
  const std::string_view before = text.line(range.begin.line).substr(0, range.begin.column);
  const std::string start =
      "\n" + std::string{indentOf(text, range.begin.line).substr(0, before.size())};
  if (!text.script() || !opensBlock(trim(before))) return replaced(range, start);
  Typed broken = replaced(range, start + oneIndent(text));
  const std::string_view after = text.line(range.end.line).substr(range.end.column);
  const std::string& bytes = text.script()->bytes;
  if (trim(after).starts_with('}')) {
    broken.edit.range.end.column += after.find('}');
    broken.edit.text += start;
  } else if (trim(before).ends_with('{') && trim(after).empty() &&
             std::ranges::count(bytes, '{') > std::ranges::count(bytes, '}')) {
    broken.edit.text += start + "}";
  }
  return broken;
}

Typed erased(const Text& text, TextSelection selection, Step step) {
  if (!selection.empty()) return replaced(selection.range(), "");
  const Point caret = selection.caret;
  const std::string_view indent = indentOf(text, caret.line);
  const bool inIndent = step == Step::Left && caret.column > 0 && caret.column <= indent.size();
  selection.anchor = inIndent ? Point{caret.line, shallower(indent.substr(0, caret.column)).size()}
                              : stepped(text, caret, step);
  return replaced(selection.range(), "");
}

Typed completed(const Text& text, Range range, const language::Offer& offer) {
  const std::string start = "\n" + std::string{indentOf(text, range.begin.line)};
  const auto inPlace = [&](std::string_view part) {
    return replaceAll(replaceAll(part, "\t", oneIndent(text)), "\n", start);
  };
  if (text.script() && closesBlock(offer.beforeCaret)) {
    return replaced({{range.begin.line, 0}, range.end},
                    std::string{closingIndent(text, range.begin.line)} + offer.beforeCaret);
  }
  Typed done = replaced(range, inPlace(offer.beforeCaret));
  done.edit.text += inPlace(offer.afterCaret);
  // A name in quotes is finished, so the caret leaves them.
  if (offer.afterCaret.empty() &&
      text.line(range.end.line).substr(range.end.column).starts_with('"'))
    done.after = caretAt({done.after.caret.line, done.after.caret.column + 1});
  return done;
}

Typed indented(const Text& text, TextSelection selection, bool deeper) {
  const std::string indent = oneIndent(text);
  const Range range = selection.range();
  if (deeper && range.begin.line == range.end.line)
    return replaced(range, indent.substr(cellOf(text, range.begin) % indent.size()));
  return eachLineChanged(text, selection, [&](std::string_view line) {
    if (deeper) return line.empty() ? "" : indent + std::string{line};
    const std::size_t first = std::min(line.find_first_not_of(" \t"), line.size());
    return std::string{shallower(line.substr(0, first))}.append(line.substr(first));
  });
}

Typed commentToggled(const Text& text, TextSelection selection) {
  const auto markLength = [&](std::string_view words) -> std::size_t {
    if (words.starts_with('#')) return 1;
    return text.script() && words.starts_with("//") ? 2 : 0;
  };
  const Range lines = linesOf(text, selection.range());
  bool areComments = true;
  for (std::size_t line = lines.begin.line; line <= lines.end.line; ++line) {
    const std::string_view words = trim(text.line(line));
    areComments = areComments && (words.empty() || markLength(words) > 0);
  }
  return eachLineChanged(text, selection, [&](std::string_view old) {
    std::string line{old};
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == line.npos) return line;
    // In a world, only a # in the first column makes a comment.
    if (!areComments) return text.script() ? line.insert(first, "// ") : "# " + line;
    line.erase(first, markLength(old.substr(first)));
    return line.substr(first).starts_with(' ') ? line.erase(first, 1) : line;
  });
}

Typed linesDoubled(const Text& text, TextSelection selection) {
  const Range lines = linesOf(text, selection.range());
  const auto count = static_cast<std::ptrdiff_t>(lines.end.line - lines.begin.line) + 1;
  return {{{lines.end, lines.end}, "\n" + text.slice(lines)}, shiftedBy(selection, count)};
}

Typed linesMoved(const Text& text, TextSelection selection, bool down) {
  const Range lines = linesOf(text, selection.range());
  const std::size_t passed = down ? lines.end.line + 1 : lines.begin.line - 1;
  const bool passesEnd = passed + 1 == text.size() && text.line(passed).empty();
  if (passed >= text.size() || passesEnd)
    return {{{selection.caret, selection.caret}, ""}, selection};
  const std::string other{text.line(passed)};
  if (down) {
    return {{{lines.begin, {passed, other.size()}}, other + "\n" + text.slice(lines)},
            shiftedBy(selection, 1)};
  }
  return {{{{passed, 0}, lines.end}, text.slice(lines) + "\n" + other}, shiftedBy(selection, -1)};
}

std::optional<Typed> allReplaced(const Text& text, std::string_view sought, std::string_view by) {
  std::optional<Range> whole;
  std::string fresh;
  for (std::size_t line = 0; line < text.size(); ++line) {
    for (const Range& match : matchesOn(text, line, sought)) {
      if (whole) fresh += text.slice({whole->end, match.begin});
      fresh += by;
      whole = Range{whole ? whole->begin : match.begin, match.end};
    }
  }
  if (!whole) return std::nullopt;
  return replaced(*whole, std::move(fresh));
}

}  // namespace oz::editor
