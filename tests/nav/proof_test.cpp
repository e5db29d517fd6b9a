#include <algorithm>

#include "gated.hpp"
#include "nav/leaks.hpp"
#include "nav/proof/state_sets.hpp"
#include "support/catch.hpp"

namespace oz::nav {
namespace {

using Catch::Matchers::Contains;
using Catch::Matchers::StartsWith;

const Vec3 kSecond{kRoomWidth, 0, 0};

// Two rooms with a wall between, and the exit in the second.
Sketch twoRooms() {
  return roomsInARow({0, 0}).lines(exitAt(kSecond + Vec3{8, 0, 0}));
}

// The second lies 6 lower, with no wall.
Sketch overADrop() {
  return roomsInARow({0, -6, -6}, {false, true}).lines(exitAt({2 * kRoomWidth + 8, 0, -6}));
}

// The ruling, after making sure that a route agrees with it and replays to the next world.
std::string rulingOf(const Sketch& sketch) {
  const Solids solids{sketch.world()};
  const ReachPtr reach = computeReach(solids);
  const Result<play::Inputs> route = missionRoute(*reach);
  INFO(reach->ruling.text());
  INFO((route ? "" : route.error().message));
  CHECK(route.has_value() == (reach->ruling.verdict == Verdict::Finishable));
  if (route) {
    const play::GameRun run =
        play::replayGame(solids, play::readInputs(play::toJson(*route), "route", 0).value());
    CHECK(run.game.world().assets().place().name() == "Next");
    CHECK_FALSE(run.game.wouldHaveEnded);
  }
  return reach->ruling.text();
}

std::string snagsOf(const Sketch& sketch) {
  std::string text;
  const ReachPtr reach = computeReach(Solids{sketch.world()});
  for (const Snag& snag : reach->snags) text += snag.text + "\n";
  return text;
}

constexpr std::string_view kPlainly = "finishable: the exit can be reached";
constexpr std::string_view kWholly =
    "finishable: every objective can be completed, and then the exit reached";

TEST_CASE("sets of states behave as the plain sets that they stand for") {
  Budget budget;
  StateSets sets{budget};
  Dice dice{1};
  const auto randomState = [&] {
    State state;
    for (Variable variable = 0; variable < 3; ++variable) {
      if (const int value = static_cast<int>(dice.below(3)) - 1) state[variable] = value;
    }
    return state;
  };
  for (int round = 0; round < 200; ++round) {
    std::array<std::set<State>, 2> plain;
    std::array<StateSet, 2> made{};
    for (int count = 0; count < 16; ++count) {
      const State state = randomState();
      plain[count % 2].insert(state);
      made[count % 2] = sets.either(made[count % 2], sets.only(state));
    }
    const Turns turns{{1, static_cast<int>(dice.below(2)), 1}, {2, Turn::kAny, 0}};
    State state = randomState();
    const bool inFirst = plain[0].contains(state);
    CHECK(sets.holds(sets.both(made[0], made[1]), state) == (inFirst && plain[1].contains(state)));
    CHECK(sets.holds(sets.without(made[0], made[1]), state) ==
          (inFirst && !plain[1].contains(state)));
    CHECK(plain[0].contains(sets.anyOf(made[0])));
    const bool allows = valueIn(state, 1) == turns[0].before;
    CHECK(sets.holds(sets.allowing(made[0], turns), state) == (inFirst && allows));
    State later = state;
    later[1] = 1;
    later.erase(2);
    if (inFirst && allows) CHECK(sets.holds(sets.after(made[0], turns), later));
    CHECK(sets.holds(sets.before(made[1], turns), state) == (allows && plain[1].contains(later)));
  }
}

TEST_CASE("a gate opens by a lever, a key, a kill, an objective or a stat") {
  Sketch sketch = twoRooms().trigger("Gate", {8, 0, 0}, gateTo("seal", kSecond));
  CHECK_THAT(rulingOf(sketch),
             Contains("seal is set, and nothing that the player can set off sets it"));
  const std::string sets = "set_worldflag seal 1";
  CHECK(rulingOf(Sketch{sketch}.trigger("Lever", {-8, 8, 0}, sets, "once")) == kPlainly);
  CHECK(rulingOf(Sketch{sketch}
                     .lines("pickup Seal -8 8 1")
                     .script("Seal", "on_collect {;" + sets + ";}", "pickup")) == kPlainly);
  CHECK(rulingOf(Sketch{sketch}
                     .lines("npc Walker -8 8 0")
                     .script("Walker", "on_death {;" + sets + ";}", "pawn")) == kPlainly);
  CHECK(rulingOf(Sketch{sketch}
                     .lines("npc Brute -8 8 0;npc Brute -8 -8 0")
                     .mission("Clear")
                     .objective("Clear", "type = kill;count = 2", sets)) == kWholly);
  sketch.trigger("Coin", {-8, 8, 0}, "playerstat coins += 1", "once");
  sketch.script("Gate", "on_enter {;if ($coins >= 2);" + teleportTo(kSecond) + ";endif;}");
  CHECK_THAT(rulingOf(sketch), StartsWith("not finishable"));
  CHECK(rulingOf(sketch.trigger("Coin2", {-8, -8, 0}, "playerstat coins += 1", "once")) ==
        kPlainly);
}

TEST_CASE("a drop taken before the lever is a trap, and its ghost takes it so") {
  const Sketch sketch =
      overADrop()
          .trigger("Lever", {-8, 8, 0}, "set_worldflag seal 1")
          .trigger("Gate", {kRoomWidth + 8, 0, -6}, gateTo("seal", {2 * kRoomWidth, 0, -6}));
  CHECK_THAT(rulingOf(sketch), Contains("a player can get stuck"));
  const Solids solids{sketch.world()};
  const ReachPtr reach = computeReach(solids);
  const Vec3 below{kRoomWidth, 6, -6};
  CHECK(reach->statuses[reach->map.floorAt(below).value()] == Status::NoWayBack);
  CHECK(reach->trapNotes.begin()->second == "before the world flag seal is set");
  const play::GameRun run = play::replayGame(solids, routeToTrap(*reach, below).value());
  CHECK(glm::distance(run.feet.back(), below) < 1);
  CHECK_FALSE(run.game.worldFlags.contains("seal"));
}

TEST_CASE("a once gate that is tried too early is a softlock") {
  const Sketch sketch = twoRooms()
                            .trigger("Lever", {-8, 8, 0}, "set_worldflag seal 1")
                            .trigger("Gate", {8, 0, 0}, gateTo("seal", kSecond), "once");
  CHECK_THAT(rulingOf(sketch), StartsWith("finishable"));
  CHECK_THAT(snagsOf(sketch), StartsWith("whoever sets off the trigger Gate"));
}

TEST_CASE("objectives down two one-way drops exclude each other") {
  Sketch sketch = roomsInARow({0, -6, -6});
  sketch.trigger("Left", {-8, 8, 0}, teleportTo({kRoomWidth, 0, -6}))
      .trigger("Right", {8, 8, 0}, teleportTo({2 * kRoomWidth, 0, -6}));
  sketch.lines(exitAt({kRoomWidth, 8, -6})).lines(exitAt({2 * kRoomWidth, 8, -6}));
  sketch.lines("pickup Key 24 -8 -5")
      .trigger("Shrine", {2 * kRoomWidth, -8, -6}, "objective Pray += 1", "once");
  sketch.objective("Keys", "type = collect;target = Key").objective("Pray", "type = reach");
  CHECK(rulingOf(Sketch{sketch}.mission("Pray")) == kWholly);
  CHECK_THAT(rulingOf(sketch.mission("Keys,Pray")), Contains("Keys and Pray exclude each other"));
  CHECK(rulingOf(sketch.trigger("Up", {kRoomWidth + 8, 0, -6}, teleportTo(Vec3{0}))) == kWholly);
}

TEST_CASE("what a script spawns counts, and so does what comes back") {
  Sketch sketch = roomsInARow({0}).lines(exitAt({8, 0, 0})).mission("Goal");
  CHECK(rulingOf(Sketch{sketch}
                     .objective("Goal", "type = kill;count = 2")
                     .trigger("Ambush", {-8, 8, 0}, "spawn_pawn \"Walker\" -8 0 -8")) == kWholly);
  CHECK_THAT(rulingOf(Sketch{sketch}
                          .objective("Goal", "type = kill;count = 2")
                          .trigger("Ambush", {-8, 8, 0}, "spawn_pawn \"Walker\" -8 0 -8", "once")),
             StartsWith("not finishable: the objective Goal needs 2 NPCs"));
  CHECK(
      rulingOf(sketch.objective("Goal", "type = collect;count = 3").lines("pickup Orb -8 8 1 2")) ==
      kWholly);
}

TEST_CASE("harm is weighed against two lives, over all hazards of the way") {
  const auto lane = [](std::initializer_list<int> perTick) {
    Sketch sketch =
        roomsInARow({0, 0, 0}, {false, true, true}).lines(exitAt({2 * kRoomWidth + 8, 0, 0}));
    int x = 6;
    for (const int damage : perTick) {
      const std::string name = fmt::format("Fumes{}", x);
      sketch.lines(fmt::format("trigger {} {} -13 -1 {} 13 12", name, x, x + 12));
      sketch.script(name, fmt::format("on_enter {{;wtflag 0 1;}};on_exit {{;wtflag 0 0;}};on_tick "
                                      "{{;if ($flag0 == 1);damage {};endif;}}",
                                      damage));
      x += 20;
    }
    return sketch;
  };
  CHECK(rulingOf(lane({2})) == kPlainly);
  CHECK(rulingOf(lane({1, 1})) == kPlainly);
  CHECK_THAT(rulingOf(lane({4})), Contains("ends the game"));
  CHECK_THAT(rulingOf(lane({2, 2})), Contains("ends the game"));
}

TEST_CASE("a zone that hurts under a sky zone never stops") {
  Sketch sketch =
      roomsInARow({0}).lines(exitAt({10, 0, 0})).lines("zone reverb 3 -13 -1 4 13 12 1 name=acid");
  sketch.script(
      "acid",
      "on_enter {;wtflag 0 1;};on_exit {;wtflag 0 0;};on_tick {;if ($flag0 == 1);damage 3;endif;}",
      "skyzone");
  CHECK(rulingOf(sketch) == kPlainly);
  CHECK_THAT(rulingOf(sketch.lines("zone sky -99 -99 -99 99 99 99 1 name=sky")),
             Contains("ends the game"));
}

TEST_CASE("portals into the same world, and change_world, are followed") {
  CHECK(rulingOf(twoRooms().lines("portal Case 7 -1 0 9 1 5 24 0 2 0")) == kPlainly);
  Sketch sketch = roomsInARow({0});
  CHECK(rulingOf(sketch.trigger("Leave", {8, 0, 0}, "change_world \"Next\"")) == kPlainly);
}

TEST_CASE("a side world's lever opens a gate at home") {
  Sketch sketch = twoRooms().mission("").trigger("Gate", {8, 0, 0}, gateTo("seal", kSecond));
  sketch.files["GameData/Worlds/Side/Lever.ozls"] =
      "entity \"Lever\" : trigger {\nactions {\non_enter {\nset_worldflag seal 1\n}\n}\n}\n";
  sketch.files["GameData/Worlds/Side/World.ozone"] =
      roomsInARow({0}).lines("trigger Lever 6 6 -1 9 9 5").text;
  CHECK(rulingOf(Sketch{sketch}.lines("portal Side -9 7 0 -7 9 5 0 0 2 bidir")) == kPlainly);
  CHECK_THAT(rulingOf(sketch.lines("portal Side -9 7 0 -7 9 5 0 0 2 0")),
             StartsWith("not finishable"));
}

TEST_CASE("a quantum box is a door to who looks at it, and a bridge to who does not") {
  Sketch door = roomsInARow({0, 0}, {false, true}).lines(exitAt(kSecond));
  CHECK(rulingOf(door.lines("add box 12 0 5 1 10 24 0 flags=2")) == kPlainly);
  Sketch chasm =
      roomsInARow({0, -20, 0}, {false, true, true}).lines(exitAt({2 * kRoomWidth, 0, 0}));
  CHECK_THAT(rulingOf(chasm), StartsWith("not finishable"));
  CHECK_THAT(rulingOf(chasm.lines("add box 24 0 -0.5 24 1 4 0 flags=2")), StartsWith("finishable"));
}

TEST_CASE("gravity that pulls up, or not at all, lifts the player to a ledge") {
  Sketch sketch = roomsInARow({0, 12}, {false, true}).lines(exitAt(kSecond + Vec3{0, 0, 12}));
  CHECK_THAT(rulingOf(sketch), StartsWith("not finishable"));
  const int gravity = GENERATE(0, -6);
  CHECK(rulingOf(sketch.lines(fmt::format("zone gravity 4 -3 0 9 3 12 1 name=lift gravity={}",
                                          gravity))) == kPlainly);
}

TEST_CASE("what cannot be followed casts doubt only where it leads") {
  const std::string byExperience = "if ($xp > 5);" + teleportTo(kSecond) + ";endif";
  CHECK(rulingOf(twoRooms().trigger("Gate", {8, 0, 0}, byExperience)) ==
        "not proved: the trigger Gate cannot be followed, since its script reads $xp");
  Sketch sketch = roomsInARow({0, 0, 0}).trigger("Gate", {8, 0, 0}, byExperience);
  CHECK_THAT(rulingOf(Sketch{sketch}.lines(exitAt({2 * kRoomWidth, 0, 0}))),
             StartsWith("not finishable"));
  CHECK_THAT(rulingOf(sketch.lines(exitAt({-8, 0, 0}))), StartsWith("finishable"));
  CHECK_THAT(snagsOf(sketch), Contains("reads $xp"));
  const Sketch slanted =
      roomsInARow({0, 12}, {false, true})
          .lines(exitAt(kSecond + Vec3{0, 0, 12}))
          .lines("zone gravity 6 -3 0 12 3 14 1 name=wall gravity_vector=(9,0,0)");
  CHECK_THAT(rulingOf(slanted), StartsWith("not proved: the zone wall"));
}

TEST_CASE("a way that needs a trick names it") {
  const auto upTo = [](float height) {
    return roomsInARow({0, height}, {false, true}).lines(exitAt(kSecond + Vec3{0, 0, height}));
  };
  CHECK(rulingOf(upTo(3)) == kPlainly);
  CHECK_THAT(rulingOf(upTo(3.7F)),
             StartsWith("finishable: the exit needs a trick: a crouch in mid-jump"));
  CHECK_THAT(rulingOf(upTo(14).lines("zone ladder 10.5 -0.5 0 12 0.5 14 1 name=rungs")),
             Contains("on a ladder"));
  CHECK(rulingOf(upTo(14).lines("zone ladder 7 -0.5 0 12 0.5 14 1 name=rungs ladder_speed=22")) ==
        kPlainly);
}

TEST_CASE("a catcher closes an open edge only if no fall misses it") {
  const auto leaksWith = [](std::string_view box) {
    Sketch sketch{std::string{test::kFloor} + "playerstart 0 0 0 0\n"};
    sketch.lines(fmt::format("trigger Catch {}", box))
        .script("Catch", "on_enter {;teleport 0 2 0;}");
    Budget budget;
    return !findLeaks(*computeReach(Solids{sketch.world()}), budget).empty();
  };
  CHECK_FALSE(leaksWith("-150 -150 -60 150 150 -20"));
  CHECK(leaksWith("-150 -150 -60 150 150 -20 once"));
  CHECK(leaksWith("-25 -25 -60 25 25 -20"));
}

TEST_CASE("the ghost of a leak falls out of the world") {
  const Solids solids{roomsInARow({0}).lines("sub box 6 6 0 4 200 4").world()};
  const ReachPtr reach = computeReach(solids);
  Budget budget;
  const Result<play::Inputs> route =
      routeOffEdge(*reach, findLeaks(*reach, budget).at(0).edge.centre());
  CHECK(play::replayGame(solids, route.value()).feet.back().z < -80);
}

TEST_CASE("teleports that send the player to each other hold them fast") {
  const Sketch sketch = twoRooms()
                            .trigger("There", {8, 0, 0}, teleportTo(kSecond))
                            .trigger("Back", kSecond, teleportTo({8, 0, 0}));
  CHECK_THAT(rulingOf(sketch), StartsWith("not finishable"));
  CHECK_THAT(snagsOf(sketch), Contains("without end"));
}

TEST_CASE("a world is also judged from where other worlds lead into it") {
  Sketch sketch = roomsInARow({0, 0}).lines(exitAt({8, 0, 0}));
  sketch.files["GameData/Worlds/Before/World.ozone"] =
      std::string{test::kFloor} + "portal Case 1 1 0 2 2 4 24 0 2 0\n";
  CHECK(rulingOf(sketch) ==
        "not finishable: a player who comes from Before arrives with the eye at 24 0 2, where "
        "there is no way on");
}

TEST_CASE("twenty gates are no harder than their sum") {
  CHECK(rulingOf(hallOfGates(20)) == kPlainly);
}

TEST_CASE("in random gated maps, each verdict holds in the real game") {
  VerdictTally tally;
  for (unsigned seed = 1; seed <= 24; ++seed) tallyVerdict(seed, 1, tally);
  INFO(join(tally.failures, "\n"));
  CHECK(tally.failures.empty());
  CHECK(tally.neverStuck >= 3);
  CHECK(tally.notFinishable >= 3);
}

}  // namespace
}  // namespace oz::nav
