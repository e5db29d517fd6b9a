#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "format/ozone/statement_json.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz {
namespace {

using nlohmann::json;

// The game's answers hold 32-bit floats.
json withSingleFloats(json value) {
  if (value.is_number_float()) return value.get<float>();
  if (value.is_structured()) {
    for (json& member : value) member = withSingleFloats(member);
  }
  return value;
}

json dumped(std::string_view text) {
  return withSingleFloats(json::parse(statementsJson(Document::parse(text))));
}

TEST_CASE("every format case is read as the game reads it, and saved unchanged") {
  const json cases = json::parse(test::dataFile("format/cases.json"));
  REQUIRE(cases.size() > 100);
  for (const json& entry : cases) {
    INFO(entry["name"]);
    const std::string text = entry["text"];
    CHECK(dumped(text)["statements"].dump() == withSingleFloats(entry["expect"]).dump());
    CHECK(Document::parse(text).text() == text);
  }
}

TEST_CASE("every sample world matches its parse, and saves byte for byte, also as CRLF") {
  for (const Path& world : test::sampleWorlds()) {
    INFO(pathText(world));
    const std::string text = *readFile(world);
    const json expected =
        withSingleFloats(json::parse(*readFile(Path{world}.replace_extension(".parse.json"))));
    const std::string crlf = replaceAll(replaceAll(text, "\r\n", "\n"), "\n", "\r\n");
    for (const std::string& bytes : {text, crlf, std::string{trim(text)}}) {
      CHECK(json::diff(expected, dumped(bytes)).dump() == "[]");
      CHECK(Document::parse(bytes).text() == bytes);
    }
  }
}

}  // namespace
}  // namespace oz
