#include <algorithm>
#include <cmath>
#include <set>

#include "edit/kits/placed.hpp"
#include "play/game/session.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "system/process.hpp"

namespace oz::play {
namespace {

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

// At the feet of a living Walker that is in range and in sight.
std::optional<Input> aimAtWalker(const Game& game) {
  constexpr float kRange = 30;
  for (const NpcState& npc : game.visit.npcs) {
    const Vec3 way = npc.feet + Vec3{0, 0, 0.8F} - game.player.eye();
    if (npc.mode == NpcMode::Dead || npc.type->name != "Walker") continue;
    const Ray aim{game.player.eye(), glm::normalize(way)};
    if (glm::length(way) > kRange || game.level->course.solids().cast(aim, glm::length(way)))
      continue;
    return Input{{},
                 glm::degrees(std::atan2(way.x, -way.y)),
                 glm::degrees(std::atan2(way.z, glm::length(Vec2{way})))};
  }
  return {};
}

// Plays `oztool route` with the game's own movement, standing still to shoot where that is needed.
Session playedThrough(const std::string& map, bool shoots) {
  constexpr int kMostTicksOfFire = 300 * kTicksPerSecond;
  const Result<World> world = loadWorld(folderOf(map));
  REQUIRE(world.has_value());
  const Result<Inputs> route = readInputs(outputOf("oztool", {"route"}, map), "route", 0);
  REQUIRE(route.has_value());
  Session session{Solids{*world}, route->start, {.exactMovement = true, .returnAfterFall = false}};
  int ticksOfFire = 0;
  for (const Segment& segment : route->segments) {
    for (int tick = 0; tick < segment.ticks && session.isAtHome(); ++tick) {
      while (shoots && session.game().player.grounded && ticksOfFire < kMostTicksOfFire) {
        const std::optional<Input> aim = aimAtWalker(session.game());
        if (!aim) break;
        session.advance(kOneTick, {.input = *aim, .fire = true});
        ++ticksOfFire;
      }
      session.advance(kOneTick, {segment.input});
    }
  }
  return session;
}

void checkCompleted(const Session& session, const std::string& mission, const Progress& objective) {
  const std::optional<Completion>& completion = session.game().completion;
  REQUIRE(completion.has_value());
  if (!completion) return;
  CHECK(completion->mission == mission);
  CHECK(completion->isCounted);
  REQUIRE(completion->objectives.size() == 1);
  CHECK(completion->objectives[0].name == objective.name);
  CHECK(completion->objectives[0].count == objective.count);
  CHECK(completion->objectives[0].done == objective.count);
  CHECK(session.game().deaths == 0);
  CHECK_FALSE(session.isAtHome());
}

TEST_CASE("each map passes the strict check, within the budgets, and allows nothing") {
  const std::string map = GENERATE(kPines, kGrid, kDusk, kRefinery);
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
  const std::string map = GENERATE(kPines, kGrid, kDusk, kRefinery);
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

TEST_CASE("the two outdoor maps are of full size") {
  CHECK(figureAfter(outputOf("worldcheck", {"--classic"}, kPines), "parsed ") >= 150);
  CHECK(figureAfter(outputOf("worldcheck", {"--classic"}, kDusk), "parsed ") >= 136);
}

TEST_CASE("the outdoor maps are built with kits, whose options still describe their lines") {
  const Result<World> world = loadWorld(folderOf(GENERATE(kPines, kDusk)));
  REQUIRE(world.has_value());
  std::set<std::string> kinds;
  for (const Group& group : world->groups()) {
    const Result<edit::PlacedKit> placed = edit::openKit(*world, group.heading);
    REQUIRE(placed.has_value());
    CAPTURE(placed->kit.title());
    CHECK_FALSE(placed->editedByHand);
    kinds.insert(placed->kit.name);
  }
  for (const char* kind : {"stairs", "waterfall", "pool", "cliff", "bridge", "colonnade", "pine"})
    CHECK(kinds.contains(kind));
}

TEST_CASE("a player who follows the route through Silent Pines kills five Walkers and leaves") {
  const Session session = playedThrough(kPines, true);
  checkCompleted(session, kPines, {.name = "Objective_ClearArea", .count = 5});
}

TEST_CASE("a player who follows the route through Dusk Falls takes three relics and leaves") {
  const Session session = playedThrough(kDusk, false);
  checkCompleted(session, kDusk, {.name = "Objective_CollectRelics", .count = 3});
}

TEST_CASE("each landing map has a way back") {
  CHECK_FALSE(playedThrough(GENERATE(kGrid, kRefinery), false).isAtHome());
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
