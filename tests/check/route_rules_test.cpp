#include <fmt/core.h>

#include "assets/images/image.hpp"
#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "checking.hpp"
#include "nav/reach.hpp"
#include "play/player/player.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz::check {
namespace {

using RouteFiles = std::map<std::string, std::string>;

// A thick floor, 40 across, with a wall round it.
std::string walledYard(float wallHeight = 12) {
  std::string text = "add box 0 0 -5 40 10 40\nplayerstart 0 0 0 90\n";
  for (const int side : {-21, 21}) {
    text += fmt::format("add box {0} 0 {1} 2 {2} 40\nadd box 0 {0} {1} 44 {2} 2\n", side,
                        wallHeight / 2, wallHeight);
  }
  return text;
}

std::vector<Finding> routeFindings(const World& world, std::string_view rule) {
  std::vector<Finding> found;
  const ReportPtr report = checkWorld(world);
  for (const FindingPtr& finding : report->findings) {
    if (finding->rule == rule) found.push_back(*finding);
  }
  return found;
}

Finding onlyRouteFinding(const World& world, std::string_view rule) {
  const std::vector<Finding> found = routeFindings(world, rule);
  REQUIRE(found.size() == 1);
  return found.front();
}

void checkRouteFixWorks(const World& world, const Finding& finding) {
  const World fixed = world.updated(test::changeOf(world, finding.fixes.at(0)).document);
  CHECK(routeFindings(fixed, finding.rule).empty());
  CHECK(checkWorld(fixed)->counts.errors == 0);
}

TEST_CASE("a closed yard is quiet, and its checker holds the reach") {
  const World world = test::worldOf(walledYard() + "pickup Key 5 5 1\nnpc Walker -9 0 0\n");
  for (const char* rule :
       {"unreachable", "no-way-back", "world-leak", "boundary-tall", "spawn-view"}) {
    CHECK(routeFindings(world, rule).empty());
  }
  Checker checker;
  checker.checkLocal(world);
  checker.checkGlobal(Routes::Follow);
  CHECK(checker.reach()->reaches(boxAround({5, 5, 0}, Vec3{1})));
}

// Two decks, 2 high, with a stair up to the first and this gap between them.
std::string decksApart(double gap) {
  return replaceAll(walledYard(), "playerstart 0 0", "playerstart -15 -15") +
         "add box -12 -4 0.35 4 0.7 4\nadd box -8 -4 0.7 4 1.4 4\nadd box -3 -4 1 6 2 4\n" +
         "add box -3 6 1 6 2 16\nadd box 4 15 1 20 2 2\n" +
         fmt::format("add box {} 8 1 6 2 12\n", 3 + gap);
}

TEST_CASE("a slot between two floors is reported where it holds the real player fast") {
  const World world = test::worldOf(decksApart(1));
  const Finding finding = onlyRouteFinding(world, "floor-slot");
  CHECK(finding.label == "slot 1");
  const play::Course course{Solids{world}};
  play::Player player = play::playerAt(course, finding.at.value());
  for (int count = 0; count < play::kTicksPerSecond; ++count) play::tick(course, {}, {}, player);
  CHECK(play::isStuck(course, player));
  checkRouteFixWorks(world, finding);

  CHECK(routeFindings(test::worldOf(decksApart(0)), "floor-slot").empty());
  CHECK(routeFindings(test::worldOf(decksApart(1.6)), "floor-slot").empty());
  const std::string shallow = decksApart(1) + "add box 0.5 8 0.6 1 1.2 12\n";
  CHECK(routeFindings(test::worldOf(shallow), "floor-slot").empty());
}

TEST_CASE("a pickup on a ledge that is too high says where the miss is, and by how much") {
  const World world = test::worldOf(walledYard() + "add box 10 0 2.1 8 4.2 8\npickup Key 10 0 5\n");
  const Finding finding = onlyRouteFinding(world, "unreachable");
  CHECK(finding.severity == Severity::Warning);
  CHECK(world.lineNumber(finding.place.item) == 8);
  CHECK_THAT(finding.message,
             Catch::Matchers::EndsWith("4.2, which is 0.31 more than the best jump"));
}

TEST_CASE("a teleport excuses only what it leads to") {
  const World world = test::worldOf(
      walledYard() +
          "add box 50 0 -1 4 2 4\npickup Key 50 0 1\npickup Key 90 0 1\ntrigger T 3 3 -1 5 5 4\n",
      {{"GameData/T.ozls", "entity \"T\" : trigger { actions { on_enter { teleport 50 2 0 } } }"}});
  const Finding finding = onlyRouteFinding(world, "unreachable");
  CHECK(finding.severity == Severity::Warning);
  CHECK(world.lineNumber(finding.place.item) == 9);
}

TEST_CASE("a pit with a rock in it is one finding, on its floor") {
  const World world =
      test::worldOf(walledYard() + "sub box 10 0 0 10 12 10\nadd box 10 0 -5.5 2 1 2\n");
  const Finding finding = onlyRouteFinding(world, "no-way-back");
  CHECK(world.lineNumber(finding.place.item) == 1);
  CHECK_THAT(finding.message,
             Catch::Matchers::EndsWith("is 5, which is 1.11 more than the best jump"));
}

TEST_CASE("a pool with no steps is a trap, where the same pit is none when dry") {
  const std::string pit = walledYard() + "sub box 10 0 0 10 3 10\n";
  CHECK(routeFindings(test::worldOf(pit), "no-way-back").empty());
  const World pool = test::worldOf(pit + "zone water 5 -5 -1.5 15 5 -0.2 name=pool\n");
  const Finding finding = onlyRouteFinding(pool, "no-way-back");
  CHECK(finding.severity == Severity::Warning);
  CHECK_THAT(finding.message, Catch::Matchers::EndsWith("stands in water cannot jump"));
}

TEST_CASE("an open floor, a low wall and a gap in a wall each leak once, and a ridge mends them") {
  const std::string text =
      GENERATE(std::string{test::kFloor} + "playerstart 0 0 0\n", walledYard(3),
               walledYard() + "sub box 21 0 6 4 12 3\n", walledYard() + "sub box 9 9 0 3 30 3\n");
  const World world = test::worldOf(text);
  INFO(text);
  checkRouteFixWorks(world, onlyRouteFinding(world, "world-leak"));
}

TEST_CASE("a slit that the body does not fit through is no leak") {
  CHECK(routeFindings(test::worldOf(walledYard() + "sub box 9 9 0 1.4 30 6\n"), "world-leak")
            .empty());
  CHECK(routeFindings(test::worldOf(walledYard(4)), "world-leak").empty());
}

TEST_CASE("an arrival is judged in the target world, by the feet") {
  const auto arriveAt = [](std::string_view eye) {
    return test::worldOf(walledYard() + fmt::format("portal Next 9 0 0 10 2 4 {}\n", eye),
                         {{"GameData/Worlds/Next/World.ozone", walledYard()}});
  };
  CHECK(routeFindings(arriveAt("0 0 1"), "portal-arrival").empty());
  for (const char* eye : {"0 0 0", "21 0 3", "90 0 2"}) {
    const World world = arriveAt(eye);
    checkRouteFixWorks(world, onlyRouteFinding(world, "portal-arrival"));
  }
}

TEST_CASE("an objective counts only the targets that the player can reach") {
  const RouteFiles mission{
      {"GameData/M.ozls", "entity \"M\" : mission { stats { world = Case objectives = O } }"},
      {"GameData/O.ozls",
       "entity \"O\" : objective { stats { type = kill target = Walker count = 2 } }"}};
  const std::string one = walledYard() + "npc Walker 5 0 0\nnpc Brute 9 0 0\n";
  CHECK(
      routeFindings(test::worldOf(one + "npc Walker 0 9 0\n", mission), "objective-short").empty());
  const World outside = test::worldOf(one + "add box 40 0 -1 9 2 9\nnpc Walker 40 0 0\n", mission);
  CHECK_THAT(onlyRouteFinding(outside, "objective-short").message,
             Catch::Matchers::EndsWith("the player can reach 1 of the world's 2"));
}

TEST_CASE("a rise or a low ceiling where no player gets is only an info") {
  const auto severityAt = [](int x, std::string_view rule) {
    const std::string text =
        walledYard() + fmt::format(
                           "add box 50 0 -0.5 20 1 20\nadd box {0} 5 0.525 4 1.05 4\n"
                           "add box {0} -5 4 4 1 4\n",
                           x);
    return onlyRouteFinding(test::worldOf(text), rule).severity;
  };
  for (const char* rule : {"step-rise", "headroom-trap"}) {
    CHECK(severityAt(10, rule) == Severity::Warning);
    CHECK(severityAt(50, rule) == Severity::Info);
  }
}

TEST_CASE(
    "the mistakes of patrols, spawns, boxes and glows each warn once, and their twins do not") {
  const std::string walker = "npc Walker 12 12 0\n";
  const auto nodes = [&](std::string_view first, std::string_view second) {
    return walker + fmt::format("PathNode a {}\nPathNode b {}\n", first, second);
  };
  const std::string wall = "add box 0 14 2 2 4 6 0\n";
  using Row = std::array<std::string, 3>;
  const auto [rule, wrong, right] = GENERATE_COPY(
      Row{"patrol-blocked",
          wall + nodes("-9 14 0", "9 14 0") + "PathNode c 9 19 0\nPathNode d -9 19 0\n",
          wall + nodes("-9 19 0", "9 19 0")},
      Row{"patrol-spawn", nodes("-9 1 0", "9 1 0"), nodes("-9 12 0", "9 12 0")},
      Row{"entity-buried", wall + nodes("0 14 0", "9 14 0"), nodes("0 14 -0.3", "9 14 0")},
      Row{"entity-buried", "add box 9 9 5 8 10 8 0\nnpc Floater 9 9 4\n", "npc Floater 9 9 4\n"},
      Row{"spawn-covered", "trigger T -2 -2 -1 2 2 5 once\n", "trigger T -2 -2 -1 2 2 5\n"},
      Row{"spawn-covered", "portal Out 0.5 0 0 2 2 5 0 0 2\n", "portal Out 1.5 0 0 2 2 5 0 0 2\n"},
      Row{"flat-box", "add box 9 9 3 4 0 4 0\n", "add box 9 9 3 4 0.1 4 0\n"},
      Row{"glow-clips", "add box 9 9 1 2 2 2 0 flags=16384 glow=1,0.6,0.2 glowScale=4\n",
          "add box 9 9 1 2 2 2 0 flags=16384 glow=1,0.6,0.2\n"},
      Row{"light-buried", "add box 9 9 2 4 4 4 0\nlight point 9 9 2 255 255 255 1 9\n",
          "add box 9 9 2 4 4 4 0 flags=16\nlight point 9 9 2 255 255 255 1 9\n"},
      Row{"headroom-trap", "add box 9 9 1.5 4 3 4 0\nadd box 9 9 7.5 8 1 8 0\n",
          "add box 9 9 1.5 1 3 1 0\nadd box 9 9 7.5 8 1 8 0\n"},
      Row{"floor-slot", "sub box 9 0 0 1.2 12 8 0\n", "sub box 9 0 0 0.3 12 8 0\n"});
  const auto warningsIn = [&, rule = rule](const std::string& lines) {
    return std::ranges::count(routeFindings(test::worldOf(walledYard() + lines), rule),
                              Severity::Warning, &Finding::severity);
  };
  INFO(wrong);
  CHECK(warningsIn(wrong) == 1);
  CHECK(warningsIn(right) == 0);
}

TEST_CASE("a teleport into the void is an error, and its fix puts the height second") {
  const World world = test::worldOf(
      walledYard() + "trigger T 3 3 -1 5 5 4\n",
      {{"GameData/T.ozls",
        "entity \"T\" : trigger {\nactions {\non_enter {\nteleport 10 -15 2\n}\n}\n}\n"}});
  const Finding finding = onlyRouteFinding(world, "teleport-target");
  CHECK(finding.severity == Severity::Error);
  CHECK_THAT(*test::changeOf(world, finding.fixes.at(0)).files.begin()->second.after,
             Catch::Matchers::Contains("\nteleport 10 2 -15\n"));
}

TEST_CASE("a heightmap's cliff warns, and gentle relief is quiet") {
  const auto terrain = [](bool cliff) {
    Image image = blankImage(64, 64);
    for (int place = 0; place < 64 * 64; ++place) {
      const int column = place % 64;
      const auto grey = static_cast<std::uint8_t>(cliff ? column / 32 * 255 : column * 4);
      image.texels[place] = {grey, grey, grey};
    }
    return test::worldOf("heightmap h.png h.png 0 0 0 1 64 10 64\nplayerstart 5 5 2\n",
                         {{"GameData/Worlds/Case/h.png", encodePng(image)}});
  };
  CHECK(onlyRouteFinding(terrain(true), "terrain-cliff").severity == Severity::Warning);
  CHECK(routeFindings(terrain(false), "terrain-cliff").empty());
  CHECK(routeFindings(terrain(false), "world-leak").empty());
}

TEST_CASE("a ring of 44 makes a courtyard, unless it has a roof") {
  CHECK(onlyRouteFinding(test::worldOf(walledYard(44)), "boundary-tall").severity ==
        Severity::Info);
  CHECK(routeFindings(test::worldOf(walledYard(44) + "add box 0 0 45 44 2 44\n"), "boundary-tall")
            .empty());
}

TEST_CASE("a wall hides the exit only if it is drawn") {
  const auto withWall = [](std::string_view keys) {
    return test::worldOf(fmt::format(
        "add box 0 0 -5 200 10 40\nplayerstart 0 0 0 90\nzone sky -100 -20 0 100 20 60\n"
        "portal Next 80 -2 0 81 2 4 0 0 0\nadd box 10 0 15 2 30 20 0 {}\n",
        keys));
  };
  CHECK(routeFindings(withWall(""), "exit-unseen").size() == 1);
  CHECK(routeFindings(withWall("flags=16"), "exit-unseen").empty());
}

TEST_CASE("a spawn in the middle of a plateau is noted, and one at its edge is not") {
  const std::string plateau = "add box 0 0 -0.5 200 1 200\nadd box 0 0 8 60 16 60\n";
  CHECK(routeFindings(test::worldOf(plateau + "playerstart 0 0 16 90\n"), "spawn-view").size() ==
        1);
  CHECK(routeFindings(test::worldOf(plateau + "playerstart 26 0 16 90\n"), "spawn-view").empty());
}

}  // namespace
}  // namespace oz::check
