#include "format/ozone/document.hpp"

#include "format/compare/matcher.hpp"
#include "format/ozone/patch.hpp"
#include "support/catch.hpp"

namespace oz {
namespace {

TEST_CASE("a world within the limits of size is not refused for its number of words") {
  std::string line = "box";
  for (int word = 0; word < 30'000; ++word) line += " x";
  std::string text;
  for (int count = 0; count < 300; ++count) text += line + "\n";
  CHECK(checkWorldText(text, "World.ozone").has_value());
}

TEST_CASE("a new line takes its neighbours' line end, and a missing last one stays missing") {
  Document document = Document::parse("box 1\r\nbox 2");
  document.insert(2, "box 3");
  CHECK(document.text() == "box 1\r\nbox 2\r\nbox 3");
}

TEST_CASE("lines keep their ids when the text is assigned anew") {
  Document document = Document::parse("box 1\nbox 2\nbox 3\n");
  const ItemId second = document[1].id;
  const ItemId third = document[2].id;
  reassign(document, "# new\nbox 1\nbox 20\nbox 3\n");
  CHECK(document.find(second)->text == "box 20");
  CHECK(document.lineNumber(third) == 4);
}

TEST_CASE("a patch for a line that has changed or gone is refused whole") {
  Document document = Document::parse("box 1\nbox 2\n");
  const Patch patch{replaceLine(document.shared(0), "box 5"), removeLine(document.shared(1))};
  document.replace(document[1].id, "box 3");
  CHECK_FALSE(applyPatch(document, patch).has_value());
  CHECK(document.text() == "box 1\nbox 3\n");
}

TEST_CASE("a binary file is refused with its place") {
  using namespace std::string_view_literals;
  const Result<Document> read = readDocument("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"sv, "a.ozone");
  REQUIRE_FALSE(read.has_value());
  CHECK(read.error().message ==
        "a.ozone:3: holds a zero byte: this is a binary file, not Ozone text");
}

}  // namespace
}  // namespace oz
