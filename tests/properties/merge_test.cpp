#include "format/compare/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/properties.hpp"

namespace oz::test {
namespace {

// An item as the test knows it, so that it can say what a merge must give.
struct KnownItem {
  std::string head;
  std::vector<int> numbers;
  int flags = 0;
  bool isAllowed = false;
  std::string end;

  bool hasValuesOf(const KnownItem& other) const {
    return numbers == other.numbers && flags == other.flags;
  }

  std::string text() const {
    std::string line = isAllowed ? "# worldcheck: allow moire" + end + head : head;
    for (const int number : numbers) line += fmt::format(" {}", number);
    return line + (flags == 0 ? "" : fmt::format(" flags={}", flags)) + end;
  }
};

// Items lie apart, and new ones are of other sizes: of two that are alike, no text can tell which
// was edited.
KnownItem anyKnownItem(int serial, bool isNew, const std::string& end) {
  const int least = isNew ? 100 + 10 * serial : 1;
  KnownItem item{oneOf({"add box", "sub  box", "add pyr"}),
                 {20 * serial, -30 * serial, 40 * serial + anyOf(0, 3)}};
  for (int size = 0; size < 3; ++size) item.numbers.push_back(least + anyOf(0, 2));
  item.isAllowed = anyOf(0, 5) == 0;
  item.end = end;
  return item;
}

std::optional<KnownItem> anyEditOf(KnownItem item) {
  const int choice = anyOf(0, 9);
  if (choice == 0) return std::nullopt;
  if (choice == 1) item.flags = anyOf(1, 3);
  if (choice == 2) item.isAllowed = !item.isAllowed;
  for (int count = choice - 7; count > 0; --count) item.numbers[anyOf(0, 5)] += anyOf(1, 9);
  return item;
}

struct KnownMerge {
  std::optional<KnownItem> item;
  bool clashes = false;
};

KnownMerge expectedOf(const KnownItem& base, const std::optional<KnownItem>& winner,
                      const std::optional<KnownItem>& loser) {
  if (!winner || !loser) {
    const bool clashes = !winner.value_or(loser.value_or(base)).hasValuesOf(base);
    return {clashes ? winner : std::nullopt, clashes};
  }
  KnownMerge merged{winner};
  const auto join = [&](auto was, auto& kept, auto other) {
    merged.clashes = merged.clashes || (kept != was && other != was && kept != other);
    if (kept == was) kept = other;
  };
  for (std::size_t index = 0; index < base.numbers.size(); ++index) {
    join(base.numbers[index], merged.item->numbers[index], loser->numbers[index]);
  }
  join(base.flags, merged.item->flags, loser->flags);
  join(base.isAllowed, merged.item->isAllowed, loser->isAllowed);
  return merged;
}

TEST_CASE("edits of different items or values always merge, and only a true clash drops one") {
  seedProperties();
  CHECK(rc::check([] {
    const Side winner = oneOf({Side::Mine, Side::Theirs});
    const std::string end = oneOf({"\n", "\r\n"});
    std::string base;
    std::string mine;
    std::string theirs;
    std::string expected;
    std::size_t clashes = 0;
    const auto textOf = [](const std::optional<KnownItem>& item) {
      return item ? item->text() : "";
    };
    for (int serial = 0, count = anyOf(1, 80); serial < count; ++serial) {
      const KnownItem item = anyKnownItem(3 * serial, false, end);
      const std::optional<KnownItem> own = anyEditOf(item);
      const std::optional<KnownItem> other = anyEditOf(item);
      const KnownMerge merged =
          winner == Side::Mine ? expectedOf(item, own, other) : expectedOf(item, other, own);
      clashes += merged.clashes ? 1 : 0;
      const std::string comment =
          anyOf(0, 9) == 0 ? fmt::format("{0}# Part {1}{0}", end, serial) : "";
      const std::string ownNew =
          anyOf(0, 7) == 0 ? anyKnownItem(3 * serial + 1, true, end).text() : "";
      const std::string otherNew =
          anyOf(0, 7) == 0 ? anyKnownItem(3 * serial + 2, true, end).text() : "";
      base.append(comment).append(item.text());
      mine.append(comment).append(textOf(own)).append(ownNew);
      theirs.append(comment).append(textOf(other)).append(otherNew);
      expected.append(comment).append(textOf(merged.item)).append(otherNew).append(ownNew);
    }
    const Merged merged = mergeTexts(base, mine, theirs, winner);
    RC_LOG() << base << "--- mine\n" << mine << "--- theirs\n" << theirs;
    // New lines beside deleted ones may come in either order.
    const auto sorted = [](std::string_view text) {
      const std::string joined = replaceAll(replaceAll(text, "moire\r\n", ""), "moire\n", "");
      const std::vector<std::string_view> parts = split(joined, '\n');
      std::vector<std::string> lines{parts.begin(), parts.end()};
      std::ranges::sort(lines);
      return lines;
    };
    RC_ASSERT(sorted(merged.text) == sorted(expected));
    RC_ASSERT(merged.clashes.size() == clashes);
  }));
}

TEST_CASE("any three texts merge, and every line that one side added is in the result") {
  seedProperties();
  CHECK(rc::check([] {
    const auto anyLines = [] {
      std::string text;
      for (int count = anyOf(0, 12); count > 0; --count) {
        text +=
            oneOf({"# kit a v=1", "# kit a v=2", "# end kit", "# worldcheck: allow x", "", "# c",
                   "box 1 1 1 1 1 1", "box 1 1 1 nan", "box 2 1 1 1 1 1 a=\"", "levelinfo"});
        text += oneOf({"\n", "\r\n"});
      }
      return text;
    };
    const std::string base = anyLines();
    const std::string mine = "npc Mine 0 0 0\n" + anyLines();
    const std::string theirs = "sph 0 0 0 9\n" + anyLines() + anyBytes();
    const std::string merged =
        mergeTexts(base, mine, theirs, oneOf({Side::Mine, Side::Theirs})).text;
    RC_ASSERT(merged.find("npc Mine 0 0 0") != merged.npos);
    RC_ASSERT(merged.find("sph 0 0 0 9") != merged.npos);
  }));
}

}  // namespace
}  // namespace oz::test
