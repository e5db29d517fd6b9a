#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "edit/kits/placed.hpp"
#include "edit/scenery/groves.hpp"
#include "edit/scenery/plant.hpp"
#include "edit/terrain/placed.hpp"
#include "play/game/session.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "system/process.hpp"

namespace oz::play {
namespace {

const std::string kValley = "LongValley";
const std::string kPines = "Sektor_01_SilentPines";
const std::string kGrid = "Sektor_02_MegacityGrid";
const std::string kDusk = "KryoArchipel_Severny";
const std::string kRefinery = "Refinery_Complex_02B";
constexpr double kOneTick = 1.0 / kTicksPerSecond;

Path folderOf(const std::string& map) {
  return test::sourceFolder() / "GameData/Worlds" / map;
}

// What a program of ours prints for a map, once it has exited with 0.
std::string outputOf(std::string_view program, std::vector<std::string> arguments,
                     const std::string& map) {
  arguments.insert(arguments.begin(), pathText(test::program(program)));
  arguments.push_back("GameData/Worlds/" + map + "/World.ozone");
  const Result<ProcessResult> run = runProcess({std::move(arguments), test::sourceFolder()});
  REQUIRE(run.has_value());
  INFO(run->output << run->errors);
  REQUIRE(run->exitCode == 0);
  return run->output;
}

int figureAfter(const std::string& report, const std::string& label) {
  const std::size_t at = report.find(label);
  REQUIRE(at != std::string::npos);
  return std::stoi(report.substr(at + label.size()));
}

// How the game stands once `oztool play --game` has replayed `oztool route`.
nlohmann::json playedThrough(const std::string& map) {
  const test::TempFolder folder;
  const Path route = folder.write("route.json", outputOf("oztool", {"route"}, map));
  nlohmann::json end = nlohmann::json::parse(
      outputOf("oztool", {"play", "--game", "--inputs", pathText(route)}, map));
  end.erase("feet");
  return end;
}

void checkMission(const std::string& map, const std::string& praise, const std::string& next) {
  const nlohmann::json end = playedThrough(map);
  INFO(end.dump());
  CHECK(std::ranges::count(end.at("messages"), nlohmann::json(praise)) == 1);
  CHECK(end.at("world") == next);
  CHECK(end.at("mission") == next);
  CHECK(end.at("deaths") == 0);
  CHECK(end.at("warnings").empty());
  CHECK_THAT(end.at("sounds").dump(), Catch::Contains(map + "/Sounds/fall"));
}

TEST_CASE("each map passes the strict check, within the budgets, and allows nothing") {
  const std::string map = GENERATE(kValley, kPines, kGrid, kDusk, kRefinery);
  CAPTURE(map);
  const std::string report =
      outputOf("worldcheck", {"--headroom-all", "--asset-refs", "--perf", "--strict"}, map);
  CHECK_THAT(report, Catch::Contains("=== 0 error(s), 0 warning(s) ==="));
  const std::string text = *readFile(folderOf(map) / "World.ozone");
  CHECK(text.find("worldcheck:") == std::string::npos);
  // The start page shows the first line, less its "# ".
  CHECK(text.starts_with("# "));
  CHECK(text.find('\n') <= 57);
}

TEST_CASE("the game's own validator finds no error and no trap in a map") {
  const std::string map = GENERATE(kValley, kPines, kGrid, kDusk, kRefinery);
  CAPTURE(map);
  const std::string report = outputOf("worldcheck", {"--classic", "--headroom-all"}, map);
  CHECK_THAT(report, Catch::Contains("=== 0 error(s), 0 warning(s) ==="));
  CHECK(figureAfter(report, "headroom traps: ") == 0);
}

TEST_CASE("oztool cost finds each map within the budget, and its worst view cheaper still") {
  const std::string map = GENERATE(kPines, kGrid, kDusk, kRefinery);
  CAPTURE(map);
  const std::string report = outputOf("oztool", {"cost"}, map);
  CHECK_THAT(report, Catch::Contains(R"("over_budget": [])"));
  const int worst = figureAfter(report, R"("calls": )");
  CHECK(worst > 100);
  CHECK(worst <= figureAfter(report, R"("draw_calls": )"));
}

TEST_CASE("the outdoor maps leave a fifth of the draw calls free") {
  constexpr int kMostCalls = 400;
  const std::string map = GENERATE(kPines, kDusk);
  CAPTURE(map);
  CHECK(figureAfter(outputOf("oztool", {"cost"}, map), R"("draw_calls": )") <= kMostCalls);
  CHECK(figureAfter(outputOf("worldcheck", {"--perf"}, map), "draw calls ") <= kMostCalls);
}

TEST_CASE("the outdoor maps are terrain and kits, which can still be changed") {
  const Result<World> world = loadWorld(folderOf(GENERATE(kPines, kDusk)));
  REQUIRE(world.has_value());
  const std::vector<const Group*> terrains = terrain::terrainsIn(*world);
  REQUIRE(terrains.size() == 1);
  CHECK(terrain::openForEditing(*world, *terrains.front()).has_value());
  std::set<std::string> kinds;
  for (const Group& group : world->groups()) {
    if (&group == terrains.front()) continue;
    const Result<edit::PlacedKit> placed = edit::openKit(*world, group.heading);
    REQUIRE(placed.has_value());
    CAPTURE(placed->kit.title());
    CHECK_FALSE(placed->editedByHand);
    kinds.insert(placed->kit.name);
  }
  for (const char* kind : {"waterfall", "bridge", "colonnade", "pine", "sound"})
    CHECK(kinds.contains(kind));
  // The ground holds the player, so no unseen ridge has to.
  CHECK_FALSE(kinds.contains("ridge"));
}

TEST_CASE("a player who follows the route through Silent Pines kills five Walkers and leaves") {
  checkMission(kPines, "The gorge is clear. Go to the gate in the shrine.", kGrid);
}

TEST_CASE("a player who follows the route through Dusk Falls takes three relics and leaves") {
  checkMission(kDusk, "You have all three relics. Go to the gate in the temple.", kRefinery);
}

TEST_CASE("the route through Long Valley is a walk of three minutes, by both objectives") {
  const test::TempFolder folder;
  const std::string keys = outputOf("oztool", {"route"}, kValley);
  const nlohmann::json route = nlohmann::json::parse(keys);
  int ticksOfWalking = 0;
  for (const nlohmann::json& segment : route.at("input")) {
    if (!segment.at("keys").empty()) ticksOfWalking += segment.at("ticks").get<int>();
  }
  CHECK(ticksOfWalking >= 180 * kTicksPerSecond);

  const std::string file = pathText(folder.write("route.json", keys));
  const nlohmann::json end =
      nlohmann::json::parse(outputOf("oztool", {"play", "--game", "--inputs", file}, kValley));
  const std::string messages = end.at("messages").dump();
  CHECK(std::ranges::count(end.at("messages"), nlohmann::json("Collected: relic")) == 4);
  CHECK_THAT(messages,
             Catch::Contains("the gate is unbarred") && Catch::Contains("The beacon, at last"));
  CHECK(end.at("mission") == kPines);
  CHECK(end.at("deaths") == 0);
  CHECK_THAT(end.at("sounds").dump(), Catch::Contains(kValley + "/Sounds/fall"));
}

TEST_CASE("Long Valley has a forest, and leads to the spawn of Silent Pines") {
  const Result<World> valley = loadWorld(folderOf(kValley));
  const Result<World> pines = loadWorld(folderOf(kPines));
  REQUIRE((valley.has_value() && pines.has_value()));
  const auto isTree = [](const edit::Plant& plant) { return plant.species <= Species::Tree; };
  CHECK(std::ranges::count_if(edit::plantsOf(*valley), isTree) >= 500);
  const Portal& way = *valley->find(valley->ids(Kind::Portal).front())->as<Portal>();
  const Vec3 eye =
      pines->playerStart()->as<PlayerStart>()->feet + Vec3{0, 0, pines->profile().eyeHeight};
  CHECK(glm::distance(way.arrival.value_or(Vec3{0}), eye) < 0.1F);
}

TEST_CASE("each landing map leads to Dusk Falls") {
  CHECK(playedThrough(GENERATE(kGrid, kRefinery)).at("world") == kDusk);
}

TEST_CASE("the shipped worlds are one campaign, whose only warnings are the yard's three") {
  const Result<ProcessResult> run =
      runProcess({{pathText(test::program("worldcheck")), "--campaign", "--strict", "."},
                  test::sourceFolder()});
  REQUIRE(run.has_value());
  INFO(run->output << run->errors);
  std::vector<std::string_view> findings = split(run->output, '\n');
  std::erase_if(findings, [](std::string_view line) {
    return line.find(": warning: ") == line.npos && line.find(": error: ") == line.npos;
  });
  CHECK(findings.size() == 3);
  for (const std::string_view line : findings)
    CHECK(line.starts_with("GameData/Worlds/ThreeChecks/World.ozone:"));
  const std::string verdict = run->output.substr(run->output.rfind("\n=== ") + 1);
  CHECK_THAT(verdict, Catch::StartsWith("=== finishable: from ") &&
                          Catch::Contains(" to " + kRefinery + " ==="));
  // Several chains would be joined by semicolons.
  CHECK_THAT(verdict, !Catch::Contains(";"));
}

TEST_CASE("a map's sky zone sets its fog and light as the player arrives") {
  const Result<World> world = loadWorld(folderOf(GENERATE(kPines, kGrid, kDusk, kRefinery)));
  REQUIRE(world.has_value());
  Session session{Solids{*world}};
  session.advance(kOneTick, {});
  CHECK(session.game().visit.atmosphere.fog.density < 0.01F);
  CHECK(session.game().visit.atmosphere.ambient.b > 0.3F);
}

TEST_CASE("the tilesets are copies of the generated textures") {
  std::vector<std::string> generated;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator{test::sourceFolder() / "GameData/Tex"}) {
    if (file.is_regular_file()) generated.push_back(*readFile(file.path()));
  }
  const Path tileset = folderOf(GENERATE(kPines, kGrid, kDusk, kRefinery)) / "oztex/tileset";
  for (const auto& file : std::filesystem::directory_iterator{tileset}) {
    CAPTURE(pathText(file.path()));
    CHECK(std::ranges::count(generated, *readFile(file.path())) == 1);
  }
}

}  // namespace
}  // namespace oz::play
