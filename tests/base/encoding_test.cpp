#include "base/encoding.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"

namespace oz {
namespace {

using namespace std::string_view_literals;

TEST_CASE(
    "UTF-16 is known by its mark or by its start, and a damaged character costs only itself") {
  CHECK(decodeUtf16("\xFF\xFEx\0\x3D\xD8\x00\xDE"sv) == "x\U0001F600");
  CHECK(decodeUtf16("\xFE\xFF\0x\x04\x16"sv) == "x\u0416");
  CHECK(decodeUtf16("#\0 \0\x16\x04"sv) == "# \u0416");
  CHECK(decodeUtf16("\0#\0 "sv) == "# ");
  CHECK(decodeUtf16("\xFF\xFE\x3D\xD8x\0\x3D\xD8"sv) == "\uFFFDx\uFFFD");
  CHECK_FALSE(decodeUtf16("add box"));
  CHECK_FALSE(decodeUtf16("x\0y\0\0\0\x01\x02"sv));
}

TEST_CASE("printable text keeps whole characters, and spells out controls and stray bytes") {
  CHECK(printable("x\u00FC\U0001F600") == "x\u00FC\U0001F600");
  CHECK(printable("\x1B\xC2\x9B\xC0\x80\xE2\x82") == R"(\x1B\xC2\x9B\xC0\x80\xE2\x82)");
}

TEST_CASE("a label that is cut within a character still has its code points") {
  CHECK(codePoints("x\u0416\xE2\x82") == U"x\u0416\uFFFD");
}

}  // namespace
}  // namespace oz
