#include <nlohmann/json.hpp>

#include "collision/engine_solids.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

using Json = nlohmann::json;

void checkAgainst(const World& world, const Json& expected, double tolerance) {
  const Result<EngineSolids> list = engineSolids(world);
  REQUIRE(list.has_value());
  const Json actual = Json::parse(toJson(*list));
  CHECK(actual["terrain"] == expected.value("terrain", Json::array()));
  for (const char* field : {"solids", "quantum"}) {
    const Json boxes = expected.value(field, Json::array());
    REQUIRE(actual[field].size() == boxes.size());
    for (std::size_t box = 0; box < boxes.size(); ++box) {
      CAPTURE(field, box);
      for (std::size_t bound = 0; bound < boxes[box].size(); ++bound) {
        const double wanted = boxes[box][bound];
        CHECK(std::abs(actual[field][box][bound].get<double>() - wanted) <= tolerance);
      }
    }
  }
}

TEST_CASE("every conformance world gives the game's solids, in the game's order") {
  const Json cases = Json::parse(test::dataFile("physics/csg.json"))["cases"];
  REQUIRE_FALSE(cases.empty());
  for (const Json& entry : cases) {
    INFO(entry["name"].get<std::string>());
    checkAgainst(test::worldOf(entry["world"].get<std::string>()), entry, 0.0002);
  }
}

TEST_CASE("every sample world gives the game's solids") {
  for (const Path& file : test::sampleWorlds()) {
    INFO(pathText(file));
    const auto expected = readFile(Path{file}.replace_extension(".solids.json"));
    const auto world = loadWorld(file);
    REQUIRE((expected.has_value() && world.has_value()));
    checkAgainst(*world, Json::parse(*expected), 0.001);
  }
}

}  // namespace
}  // namespace oz
