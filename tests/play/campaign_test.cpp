// Travel, missions and objectives.

#include "games.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz::play {
namespace {

const std::string kGate = "portal Next 9 -2 0 10 2 4 0 0 2\n";
constexpr int kPortalRest = 3 * kTicksPerSecond;

Files withNextWorld(Files files = {}, const std::string& lines = "") {
  files["GameData/Worlds/Next/World.ozone"] =
      std::string{test::kFloor} + "playerstart -15 0 0 180\n" + lines;
  return files;
}

Files withMissions(const std::string& goalStats, const std::string& goalActions = "") {
  return withNextWorld(
      {scriptOf("Case", "mission", "on_start { msg \"start\" }\non_complete { msg \"done\" }",
                "stats { world = Case objectives = Goal next = Second }"),
       scriptOf("Second", "mission", "on_start { msg \"second\" }", "stats { world = Next }"),
       scriptOf("Next", "event", "on_world_load { msg \"loaded\" }"),
       scriptOf("Goal", "objective", goalActions, "stats { " + goalStats + " }"),
       scriptOf("T", "trigger", "on_enter {\nobjective Goal += 1\nset_worldflag seen 1\n}"),
       {"GameData/Worlds/Side/World.ozone", kYard + "pickup relic 0 0 1\n"}});
}

TEST_CASE("a load makes the world anew and resets health, and keeps gear, flags and the air") {
  Trial trial{"pickup Key 2 0 1\ntrigger T 4 -2 0 9 2 4 once\nportal Case 8 -2 0 9 2 4 -9 0 2\n",
              {scriptOf("T", "trigger",
                        "on_enter {\ndamage 30\nset_worldflag a 1\nset_ambient 1 0 0\nplay_sound "
                        "\"GameData/a.wav\"\n}\n"
                        "on_exit { msg \"out\" }"),
               {"GameData/a.wav", "RIFF"}}};
  trial.standAt(2);
  trial.hold(1, {.fire = true});
  trial.standAt(5);
  trial.standAt(8, 2);
  CHECK(trial.game.player.position.x == -9);
  CHECK(trial.game.health == 100);
  CHECK(trial.game.visit.pickups[0].present);
  CHECK(trial.game.visit.spentTriggers.empty());
  CHECK(trial.game.visit.voices.empty());
  CHECK(trial.game.gear.backpack.at("Key") == 1);
  CHECK(trial.game.gear.inHand().rounds == 14);
  CHECK(trial.game.worldFlags.at("a") == 1);
  CHECK((trial.game.visit.atmosphere.ambient == Vec3{1, 0, 0}));
  CHECK(trial.shown() == "Collected: Key;");
}

TEST_CASE("the first portal wins, and the player arrives facing the target's start") {
  Trial trial{kGate + "portal Case 9 -2 0 10 2 4\n", withNextWorld()};
  trial.standAt(9);
  CHECK(trial.world() == "Next");
  CHECK(trial.game.input.yaw == 180);
  CHECK(trial.game.player.feet() == Vec3{0});
  CHECK(trial.game.visit.returnPortal.value().box == boxAround({0, 0, 2}, Vec3{1.5F}));
}

TEST_CASE("the way back arms 3.5 away, and leads into the first portal again") {
  Trial trial{kGate, withNextWorld()};
  trial.standAt(8.5F);
  trial.standAt(3, kPortalRest);
  trial.standAt(0);
  CHECK(trial.world() == "Next");
  trial.standAt(4);
  trial.standAt(0);
  CHECK(trial.world() == "Case");
  CHECK(trial.game.player.position.x == 8.5F);
  CHECK_FALSE(trial.game.visit.returnPortal);
  trial.hold(kPortalRest + 1);
  CHECK(trial.world() == "Next");
}

TEST_CASE(
    "a teleport keeps vertical speed, faces back, lifts nobody and may fire the next at once") {
  Trial trial{"trigger T 4 -2 0 6 2 40\ntrigger U -11 -2 0 -9 2 40\nadd box 0 15 5 4 10 4\n",
              {scriptOf("T", "trigger", "on_enter { teleport -10 20 0 }"),
               scriptOf("U", "trigger", "on_enter { teleport 0 3 15 }")}};
  trial.game.player = playerAt(trial.game.level->course, {5, 0, 18}, -6);
  trial.hold(1, {{{}, 0}});
  CHECK((trial.game.player.eye() == Vec3{-10, 0, 20}));
  CHECK(trial.game.player.verticalSpeed < -6);
  CHECK(trial.game.input.yaw == Approx(90).margin(5));
  trial.hold(1);
  CHECK((trial.game.player.feet() == Vec3{0, 15, 1}));
}

TEST_CASE("change_world arrives at the start, completes nothing and leaves no way back") {
  Files files = withMissions("");
  files.insert(scriptOf("U", "trigger", "on_enter { change_world \"Next\" }"));
  Trial trial{"trigger U 4 -2 0 6 2 4\n", files};
  trial.standAt(5);
  CHECK(trial.game.player.position.x == -15);
  CHECK(trial.game.mission.value().name == "Case");
  CHECK_FALSE(trial.game.visit.returnPortal);
  CHECK(trial.shown() == "start;loaded;");
}

TEST_CASE("an exit completes the mission whatever its objectives, and runs no on_start") {
  Trial trial{kGate + "trigger T 4 -2 0 6 2 4\n", withMissions("count = 5")};
  trial.standAt(5);
  CHECK(trial.game.worldFlags.size() == 1);
  trial.standAt(9);
  CHECK(trial.shown() == "start;done;loaded;");
  CHECK(trial.game.mission.value().name == "Second");
  CHECK(trial.game.worldFlags.empty());
  CHECK(trial.game.completion.value().isCounted);
}

TEST_CASE("a mission without next never completes") {
  Trial trial{kGate, withNextWorld({scriptOf("M", "mission", "on_complete { msg \"done\" }",
                                             "stats { world = Case }")})};
  trial.standAt(9);
  CHECK(trial.shown().empty());
  CHECK(trial.game.mission.value().name == "M");
}

TEST_CASE("counts belong to the mission, so a side world adds to them") {
  Trial trial{"portal Side 9 -2 0 10 2 4 0 0 2\n", withMissions("type = collect count = 2")};
  trial.standAt(9, 2);
  CHECK(trial.game.objectives()[0].done == 1);
  CHECK_FALSE(trial.game.completion);
}

TEST_CASE("an objective without a type counts only what a script adds, and stays complete") {
  Trial trial{"trigger T 4 -2 0 6 2 4\npickup relic 0 0 1\n",
              withMissions(
                  "count = 1",
                  "on_progress { give_xp 1 }\non_complete {\nmsg \"met\"\nobjective Goal -= 1\n}")};
  trial.hold(1);
  CHECK(trial.game.objectives()[0].done == 0);
  for (const float x : {5.0F, 9.0F, 5.0F}) trial.standAt(x);
  CHECK(trial.game.objectives()[0].isComplete());
  CHECK(trial.game.stats.at("xp") == 1);
  CHECK(countEvents(trial.events, "msg \"met\"") == 1);
}

TEST_CASE("a count of 0 never completes, and an objective that feeds itself ends") {
  Trial trial{"trigger T 4 -2 0 6 2 4\n",
              withMissions("count = 0", "on_progress {\nobjective Goal += 1\ngoto on_progress\n}")};
  trial.standAt(5);
  CHECK_FALSE(trial.game.objectives()[0].isComplete());
  CHECK(countEvents(trial.events, "keeps changing itself") == 1);
}

TEST_CASE("a game can start at an arrival, with other flags and no mission") {
  const Trial trial{
      "", withMissions(""), {.arrivalEye = Vec3{3, 4, 2}, .mission = "", .worldFlags = {{"a", 1}}}};
  CHECK((trial.game.player.feet() == Vec3{3, 4, 0}));
  CHECK_FALSE(trial.game.mission);
  CHECK(trial.game.worldFlags.at("a") == 1);
}

TEST_CASE("in a replayed game a portal's turn lasts until the file gives a yaw") {
  const Solids solids{test::worldOf(kYard + kGate, withMissions(""))};
  const auto replayed = [&](const std::string& more) {
    const std::string file =
        "{" + more + R"("input": [{"ticks": 90, "keys": ["forward", "fire"], "yaw": 90, "slot": 1},
                                                       {"ticks": 30, "keys": ["forward"]}]})";
    return replayGame(solids, *readInputs(file, "run", 0));
  };
  const GameRun run = replayed("");
  CHECK(run.feet.back().x == Approx(0).margin(0.01));
  CHECK(run.feet.back().y > 6);
  CHECK(run.game.gear.inHand().rounds < 15);
  CHECK_THAT(toJson(run),
             Catch::Contains("\"health\": 100,\n\"world\": \"Next\",\n\"flags\": {},\n"
                             "\"messages\": [\"start\",\"done\",\"loaded\"],\n\"sounds\": []"));
  CHECK(replayed(R"("hold_view": true,)").feet.back().x > 6);
}

TEST_CASE("every line of the sample worlds' scripts, and of our own, is understood") {
  std::vector<Path> folders{test::sourceFolder() / "GameData"};
  for (const Path& world : test::sampleWorlds()) folders.push_back(world.parent_path());
  int lines = 0;
  for (const Path& folder : folders) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
      if (entry.path().extension() != ".ozls") continue;
      for (const Program& program :
           makeScriptFile(entry.path(), *readFile(entry.path())).programs) {
        for (const Instruction& instruction : program.instructions) {
          CAPTURE(entry.path(), instruction.line);
          CHECK(instruction.op < Instruction::Op::Unknown);
          ++lines;
        }
      }
    }
  }
  CHECK(lines > 10);
}

}  // namespace
}  // namespace oz::play
