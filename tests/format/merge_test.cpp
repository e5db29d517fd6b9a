#include "format/compare/merge.hpp"

#include <fmt/core.h>

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "format/compare/markers.hpp"
#include "format/compare/matcher.hpp"
#include "support/catch.hpp"

namespace oz {
namespace {

std::string boxesAt(std::initializer_list<int> places, std::string_view rest = "0 1 1 2 1 0") {
  std::string text;
  for (const int x : places) text += fmt::format("add box {} {}\n", x, rest);
  return text;
}

// The result, which must be free of clashes whoever wins.
std::string cleanly(std::string_view base, std::string_view mine, std::string_view theirs) {
  const Merged merged = mergeTexts(base, mine, theirs, Side::Mine);
  CHECK(merged.clashes.empty());
  CHECK(mergeTexts(base, mine, theirs, Side::Theirs).text == merged.text);
  return merged.text;
}

// For each line of `after`, the line of `before` that it is, or 0.
std::vector<int> origins(std::string_view before, std::string_view after) {
  const Document old = Document::parse(before);
  Document document = old;
  reassign(document, after);
  REQUIRE(document.text() == after);
  std::vector<int> lines(document.size());
  for (std::size_t place = 0; place < lines.size(); ++place) {
    lines[place] = old.lineNumber(document[place].id);
  }
  return lines;
}

const std::string kFloorLine = "add box 0 0 -2 80 4 80 0\n";
const std::string kStartLine = "playerstart 0 30 0 0\n";
const std::string kStairs =
    "# kit stairs v=1 from=0,0,0 width=2 sum=a\nadd box 0 0 0 2 1 1 0\nadd box 0 1 1 2 1 1 0\n"
    "# end kit\n";

TEST_CASE("an item is known by its likeness, and not by its line") {
  using Lines = std::vector<int>;
  CHECK(origins(boxesAt({1, 3, 5}), boxesAt({3, 5}, "0 2 1 4 1 0")) == Lines{2, 3});
  CHECK(origins(boxesAt({1, 3, 5}), boxesAt({6, 8, 10}, "5 6 1 2 1 90")) == Lines{1, 2, 3});
  CHECK(origins(boxesAt({0, 4, 8, 12, 16, 20}), boxesAt({-5, -1, 7, 11, 15}, "6 1 1 2 1 0")) ==
        Lines{1, 2, 4, 5, 6});
  CHECK(origins(boxesAt({1, 3, 5}), boxesAt({3, 5, 7}, "4 1 1 2 1 0")) == Lines{1, 2, 3});
  CHECK(origins(boxesAt({1}), "add box 9 9 9 4 4 4 0\n") == Lines{0});
  CHECK(origins(boxesAt({1}), "add cyl 1 0 1 1 2 1 8 0\n") == Lines{0});
  CHECK(origins(boxesAt({1}), "add box 5.5 4.5 1 10 2 10 0\n") == Lines{1});
  CHECK(origins("pickup health 1 1 0\n", "pickup ammo 5 1 0\n") == Lines{0});
  CHECK(origins(boxesAt({1}) + kStartLine, kStartLine + boxesAt({9})) == Lines{2, 0});
  CHECK(origins(boxesAt({1}) + kStartLine + kFloorLine,
                kStartLine + kFloorLine + boxesAt({1}, "0 1 3 3 3 0 flags=16")) == Lines{2, 3, 1});
  CHECK(origins("zone water 0 0 0 1 1 1 name=pond\n" + kStartLine,
                kStartLine + "zone water 7 7 7 9 12 20 name=pond\n") == Lines{2, 1});
}

TEST_CASE("items are followed through a move of thousands, of which some went") {
  const bool areAlike = GENERATE(true, false);
  std::string before;
  std::string after;
  std::vector<int> expected;
  for (int index = 0; index < 1500; ++index) {
    const int width = areAlike ? 1 : 1 + index;
    before += fmt::format("add box {} {} 0 {} 1 1 0\n", index % 7 * 3, index * 3, width);
    if (index % 100 < 5) continue;
    after += fmt::format("add box {} {} 8 {} 1 1 0\n", index % 7 * 3, index * 3, width);
    expected.push_back(index + 1);
  }
  CHECK(origins(before, after) == expected);
}

TEST_CASE("a clash costs the other side nothing else") {
  const std::string base = kFloorLine + boxesAt({1, 3, 5, 7}) + kStartLine;
  const auto raised = [](std::initializer_list<int> places) {
    return boxesAt(places, "0 2 1 4 1 0");
  };
  const std::string mine = replaceAll(base, "box 1 0 1", "box 1 9 5");

  const Merged edited =
      mergeTexts(base, mine, kFloorLine + raised({1, 3, 5, 7, 9}) + kStartLine, Side::Mine);
  CHECK(edited.text == kFloorLine + "add box 1 9 5 1 4 1 0\n" + raised({3, 5, 7, 9}) + kStartLine);
  REQUIRE(edited.clashes.size() == 1);
  CHECK(edited.clashes[0].line == 2);

  const std::string deleted = kFloorLine + raised({3, 5, 7, 9}) + kStartLine;
  CHECK(mergeTexts(base, mine, deleted, Side::Mine).text ==
        kFloorLine + "add box 1 9 5 1 2 1 0\n" + raised({3, 5, 7, 9}) + kStartLine);
  CHECK(mergeTexts(base, mine, deleted, Side::Theirs).text == deleted);
  CHECK(mergeTexts(base, deleted, mine, Side::Mine).clashes.at(0).mine.empty());
}

TEST_CASE("edits of different values of one item merge, and its other bytes stay") {
  const auto [base, mine, theirs, both] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"add  box 0 0 0 1.50 1 1", "add  box 4 0 0 1.50 1 1", "sub  box 0 0 0 1.50 1 1",
           "sub  box 4 0 0 1.50 1 1"},
          {"box 0 0 0 1 1 1", "box 0 0 0 1 1 1 0 3", "box 0 0 0 1 1 1 90 alpha=0.5",
           "box 0 0 0 1 1 1 90 3 alpha=0.5"},
          {"box 0 0 0 1 1 1 flags=1 alpha=1", "box 0 0 0 1 1 1 alpha=1",
           "box 0 0 0 1 1 1 flags=1 alpha=0 # dim", "box 0 0 0 1 1 1 alpha=0 # dim"},
          {"box 0 0 0 1 1 1", "box 0.0   0 0 1 1 1", "box 2 0 0 1 1 1", "box 2   0 0 1 1 1"},
          {"box 0 0 0 1 1 1 texPath=\"a b\"", "box 0 0 0 1 1 1 texPath=\"a c\"",
           "box 0 0 7 1 1 1 texPath=\"a b\"", "box 0 0 7 1 1 1 texPath=\"a c\""},
      }));
  CHECK(cleanly(base, mine, theirs) == both);
  CHECK(cleanly(base, theirs, mine) == both);
}

TEST_CASE("line ends, the mark and a missing last line end merge as edits do") {
  CHECK(cleanly("box 1\r\n# a\nbox 9 9 9", "box 2\r\n# a\nbox 9 9 9", "box 1\r\n# a\nbox 9 9 8") ==
        "box 2\r\n# a\nbox 9 9 8");
  CHECK(cleanly("box 1\n", "box 2\n# new\n",
                "\xEF\xBB\xBF"
                "box 1\r\n") ==
        "\xEF\xBB\xBF"
        "box 2\r\n# new\r\n");
}

TEST_CASE("an edit follows an item that the other side moved in the file") {
  const std::string base = boxesAt({1}) + kFloorLine + kStartLine;
  const std::string last = kFloorLine + kStartLine + boxesAt({1});
  CHECK(cleanly(base, last, replaceAll(base, "box 1 0", "box 1 4")) ==
        replaceAll(last, "box 1 0", "box 1 4"));
  const std::string longer = base + "# a\n# b\n";
  const Merged twice = mergeTexts(longer, last + "# a\n# b\n",
                                  longer.substr(boxesAt({1}).size()) + boxesAt({1}), Side::Mine);
  CHECK(twice.text == last + "# a\n# b\n");
  CHECK(twice.clashes.size() == 1);
}

TEST_CASE("what both sides add is kept, once, and outside a new section") {
  CHECK(cleanly(kFloorLine, kFloorLine + boxesAt({1, 3}), kFloorLine + boxesAt({1})) ==
        kFloorLine + boxesAt({1, 3}));
  CHECK(cleanly(kFloorLine, kFloorLine + boxesAt({5, 1}), boxesAt({1}) + kFloorLine) ==
        boxesAt({1}) + kFloorLine + boxesAt({5}));
  CHECK(cleanly(kFloorLine, kFloorLine + boxesAt({1}), kFloorLine + "# Roof\n" + boxesAt({3})) ==
        kFloorLine + boxesAt({1}) + "# Roof\n" + boxesAt({3}));
}

TEST_CASE("an allow comment stays with its statement") {
  const std::string allow = "# worldcheck: allow moire\n";
  const std::string other = "# worldcheck: allow z-fight\n";
  CHECK(cleanly(kFloorLine, boxesAt({1}) + kFloorLine, allow + kFloorLine) ==
        boxesAt({1}) + allow + kFloorLine);
  CHECK(cleanly(kFloorLine, other + kFloorLine, allow + kFloorLine) == allow + other + kFloorLine);
  CHECK(cleanly(kFloorLine + kStartLine, kStartLine, allow + kFloorLine + kStartLine) ==
        kStartLine);
}

TEST_CASE("a comment that both sides rewrote clashes") {
  const Merged merged = mergeTexts("# Yard\n", "# Court\n", "# The garden\n", Side::Theirs);
  CHECK(merged.text == "# The garden\n");
  CHECK(merged.clashes.size() == 1);
}

TEST_CASE("a kit is never half of one build and half of another") {
  const std::string wider =
      replaceAll(replaceAll(kStairs, " 2 1 1", " 4 1 1"), "2 sum=a", "4 sum=b");
  const std::string longer =
      replaceAll(replaceAll(kStairs, "# end", "add box 0 2 2 2 1 1 0\n# end"), "sum=a", "sum=c");
  const std::string after = std::string{kFloorLine} + kStartLine;
  for (const std::string& theirs : {longer, std::string{}}) {
    const Merged merged =
        mergeTexts(kStairs + kStartLine, wider + kStartLine, theirs + after, Side::Mine);
    CHECK(merged.text == wider + after);
    CHECK(merged.clashes.size() == 1);
    CHECK(mergeTexts(kStairs, wider, theirs, Side::Theirs).text == theirs);
  }
  CHECK(cleanly(kStairs, wider, replaceAll(kStairs, " sum", " title=Top sum")) ==
        replaceAll(wider, " sum", " title=Top sum"));
  const std::string rest = boxesAt({11, 13, 15, 17, 19});
  CHECK(cleanly(kStairs + rest, rest + kStairs, longer + rest) == rest + longer);
  const std::string pool = "# kit pool v=1 sum=d\nsub box 9 9 0 4 1 4 0\n# end kit\n";
  CHECK(cleanly(kStairs + pool, longer + pool, kStairs) == longer);
}

TEST_CASE("an item that was moved and reshaped at once still takes the other side's edit") {
  const Merged merged = mergeTexts("add box 0 0 1 4 2 4 0\n", "add box 5 3 1.5 4 3 4 0\n",
                                   "add box 0 0 1 4 2 4 0 flags=2048\n", Side::Mine);
  CHECK(merged.text == "add box 5 3 1.5 4 3 4 0 flags=2048\n");
  CHECK(merged.clashes.empty());
}

TEST_CASE("two new levelinfo lines are one clash, wherever they stand") {
  const auto outcome = [](Side winner) {
    return mergeTexts("box\n", "levelinfo 0 4\nbox\n", "box\nlevelinfo 0 8\n", winner).text;
  };
  CHECK(withMarkers(outcome(Side::Mine), outcome(Side::Theirs), TextKind::World) ==
        "<<<<<<< ours\nlevelinfo 0 4\n=======\nlevelinfo 0 8\n>>>>>>> theirs\nbox\n");
}

TEST_CASE("markers keep a file's line ends, part neighbours, and give each side back") {
  const std::string first = "npc Walker 1 0 0\r\nnpc Brute 1 9 0";
  const std::string second = "npc Walker 2 0 0\r\nnpc Brute 2 9 0";
  const std::string marked = withMarkers(first, second, TextKind::World);
  CHECK(markedSpans(linesWithEnds(marked)).size() == 2);
  CHECK(sideOfConflicts(marked, Side::Mine) == first + "\r\n");
  CHECK(sideOfConflicts(marked, Side::Theirs) == second + "\r\n");
  const std::string_view withBase = "<<<<<<< HEAD\na\n||||||| 1f\nb\n=======\nc\n>>>>>>> mine\n";
  CHECK(sideOfConflicts(withBase, Side::Mine) == "c\n");
  CHECK(sideOfConflicts(withBase, Side::Theirs) == "a\n");
  CHECK_FALSE(hasConflicts("<<<<<<< ours\na\n>>>>>>> theirs\n"));
}

TEST_CASE("a script merges by line, even neighbours") {
  const Merged merged =
      mergeLines("a\nb\nc\nd\n", "a\nB\nc\nd\nmine\n", "top\na\nb\nC\nd\ntheirs\n", Side::Mine);
  CHECK(merged.text == "top\na\nB\nC\nd\ntheirs\nmine\n");
  CHECK(merged.clashes.empty());
  CHECK(mergeLines("a\nb\n", "A\nb\n", "a\r\nb\r\n", Side::Mine).text == "A\r\nb\r\n");
  CHECK(mergeLines("a\nb\nc\n", "a\nc\n", "a\nb\nC\n", Side::Mine).text == "a\nC\n");
}

TEST_CASE("two changes to one line of a script clash, and the named side wins") {
  const Merged merged = mergeLines("a\nb\nc\n", "a\nmine\nc\n", "a\ntheirs\nC\n", Side::Mine);
  CHECK(merged.text == "a\nmine\nC\n");
  REQUIRE(merged.clashes.size() == 1);
  CHECK(merged.clashes[0].line == 2);
  CHECK(mergeLines("a\nb\n", "a\nB\n", "a\n", Side::Theirs).text == "a\n");
  CHECK(mergeLines("a\nb\n", "a\nB\n", "a\n", Side::Theirs).clashes.size() == 1);
}

}  // namespace
}  // namespace oz
