#include <nlohmann/json.hpp>

#include "play/player/inputs.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "support/worlds.hpp"

namespace oz::play {
namespace {

using Json = nlohmann::json;

TEST_CASE("every conformance trace replays to the game's positions") {
  const Json cases = Json::parse(test::dataFile("physics/traces.json"))["cases"];
  REQUIRE_FALSE(cases.empty());
  for (const Json& entry : cases) {
    INFO(entry["name"].get<std::string>());
    const World world = test::worldOf(entry["world"].get<std::string>());
    const Result<Inputs> inputs = readInputs(entry.dump(), "case", spawnOf(Solids{world}).yaw);
    REQUIRE(inputs.has_value());
    const Course course{Solids{world, inputs->pixels}};
    const std::vector<Vec3> feet = replay(course, *inputs);
    const Json actual = Json::parse(feetJson(feet))["feet"];
    REQUIRE(actual.size() == entry["feet"].size());
    double worst = 0;
    for (std::size_t sample = 0; sample < actual.size(); ++sample) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const double wanted = entry["feet"][sample][axis];
        worst = std::max(worst, std::abs(actual[sample][axis].get<double>() - wanted));
      }
    }
    CHECK(worst <= 0.005);

    const Result<Inputs> again = readInputs(toJson(*inputs), "written", 0);
    REQUIRE(again.has_value());
    CHECK(replay(Course{Solids{world, again->pixels}}, *again) == feet);
  }
}

TEST_CASE("an inputs file may be UTF-16, as PowerShell writes what a program prints") {
  std::string wide = "\xFF\xFE";
  for (const char c : std::string_view{R"({"input": [{"ticks": 7}]})"}) wide += {c, '\0'};
  CHECK(readInputs(wide, "run.json", 0)->ticks() == 7);
}

TEST_CASE("a faulty inputs file is refused with the place and the cause") {
  const auto messageFor = [](std::string_view json) {
    const Result<Inputs> inputs = readInputs(json, "run.json", 0);
    return inputs ? std::string{} : inputs.error().message;
  };
  CHECK(messageFor("{\n\"input\": [,").starts_with("run.json: not JSON: parse error at line 2"));
  CHECK(messageFor("[]") == "run.json: input must be a list of segments");
  CHECK(messageFor(R"({"input": [{"ticks": 1}, {"ticks": -1}]})")
            .starts_with("run.json: input[1].ticks must be a whole number"));
  CHECK(messageFor(R"({"input": [{"ticks": 1, "keys": ["fly"]}]})") ==
        "run.json: input[0].keys must be among forward, back, left, right, jump, sprint, "
        "crouch, fire, reload and use, and not \"fly\"");
  CHECK(messageFor("// by hand\n{\"input\": []}").empty());
  CHECK(messageFor(R"({"start": {"feet": [1, 2]}, "input": []})") ==
        "run.json: start.feet must be [x, y, z]");
  CHECK(messageFor(R"({"heightmap_pixels": [[1, 2], [3]], "input": []})")
            .starts_with("run.json: heightmap_pixels must be rows of equal length"));
  CHECK(messageFor(R"({"input": [{"ticks": 2000000}, {"ticks": 2000000}]})") ==
        "run.json: input must be at most 2160000 ticks");
}

}  // namespace
}  // namespace oz::play
