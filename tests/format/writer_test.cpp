#include "format/ozone/writer.hpp"

#include <cmath>

#include "format/numbers.hpp"
#include "support/catch.hpp"

namespace oz {
namespace {

TEST_CASE("numbers are written as plain, shortest decimals") {
  CHECK(formatNumber(0.1 + 0.2) == "0.3");
  CHECK(formatNumber(-0.0) == "0");
  CHECK(formatNumber(-1e-9) == "0");
  CHECK(formatNumber(0.00001) == "0.00001");
  CHECK(formatNumber(1e6) == "1000000");
  CHECK(formatNumber(std::nan("")) == "0");
}

TEST_CASE("whatever is set on any kind of line is what the game then reads") {
  for (const StatementSpec& spec : statementTable()) {
    const std::string bare = std::string{spec.keyword} + " " + std::string{spec.variant};
    for (const std::string& line : {std::string{spec.example}, bare}) {
      INFO(line);
      for (std::size_t index = 0; index < spec.numbers.size(); ++index) {
        INFO(spec.numbers[index].name);
        CHECK(readStatement(withNumber(line, index, 3))->effectiveNumber(index) == 3);
      }
      for (const KeySpec& key : spec.keys) {
        INFO(key.name);
        if (key.type == ValueType::Text) {
          CHECK(readStatement(*withText(line, key.key, "a#b.png"))->fields.text(key.key) ==
                "a#b.png");
        } else if (key.type == ValueType::Colour || key.type == ValueType::Vector) {
          CHECK(readStatement(withVector(line, key.key, {1, 0.5F, 0}))->fields.vector(key.key) ==
                Vec3{1, 0.5F, 0});
        } else if (key.type != ValueType::Pair && !key.joinsNumbers && !spec.findNumber(key.name)) {
          const float value = key.type == ValueType::Switch ? 1 : 3;
          CHECK(readStatement(withKey(line, key.key, value))->keyNumber(key.key) == value);
        }
      }
    }
  }
}

TEST_CASE("a key keeps its spelling, and a new one takes the short one") {
  CHECK(withKey("box 0 0 0 surfAlpha=0.5", Key::Alpha, 0.9) == "box 0 0 0 surfAlpha=0.9");
  CHECK(withKey("box 0 0 0", Key::Alpha, 0.9) == "box 0 0 0 alpha=0.9");
  CHECK(withKey("box 0 0 0 texScaleU=1.50", Key::TexScaleU, 1.5) == "box 0 0 0 texScaleU=1.50");
  CHECK(withKey("box pan=1,2", Key::PanV, 3) == "box pan=1,3");
  CHECK(withKey("box", Key::Flags, 2147483656.0) == "box flags=-2147483640");
}

TEST_CASE("a new key goes where the game sees it") {
  CHECK(withKey("box facepy_alpha=0.5", Key::Flags, 8) == "box flags=8 facepy_alpha=0.5");
  CHECK(withKey("box facepy_alpha=0.5 flags=2", Key::Flags, 8) == "box flags=8 facepy_alpha=0.5");
  CHECK(withKey("box 0 0 0 # wall", Key::Flags, 8) == "box 0 0 0 flags=8 # wall");
  CHECK(withKey("box texPath=\"a b", Key::Flags, 8) == "box texPath=\"a b\" flags=8");
  CHECK(*withText("zone sky 0 0 0 1 1 1 stray", Key::Name, "a") ==
        "zone sky 0 0 0 1 1 1 name=a stray");
  CHECK(*withText("door a.glb 1 2 3 0", Key::DoorKey, "Key") == "door a.glb 1 2 3 0 0 key=Key");
  CHECK(withNumber("Mesh.Static a.glb 1 2 3 scale=2", 3, 90) ==
        "Mesh.Static a.glb 1 2 3 90 scale=2");
  CHECK(withNumber("portal Hub 0 0 0 1 1 1 bidir", 8, 2) == "portal Hub 0 0 0 1 1 1 0 0 2 bidir");
}

TEST_CASE("typed text can never end its token or start a line") {
  CHECK(*withText("box", Key::TexPath, "old wall 2.png") == "box texPath=\"old wall 2.png\"");
  for (const char* text : {"a\nadd box", "a\" flags=8", "a\tb", "a\r"}) {
    CHECK_FALSE(withText("box", Key::TexPath, text).has_value());
    CHECK_FALSE(withWord("npc Walker 0 0 0", 0, text).has_value());
  }
  CHECK_FALSE(withWord("npc Walker 0 0 0", 0, "Big Brute").has_value());
  CHECK(commentLine("a\nadd box") == "# a\\x0Aadd box");
}

}  // namespace
}  // namespace oz
