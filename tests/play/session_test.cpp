#include "format/package/package.hpp"
#include "games.hpp"
#include "support/catch.hpp"

namespace oz::play {
namespace {

Vec3 replayedEnd(const Session& session) {
  const Result<Inputs> saved = readInputs(toJson(session.recording()), "run", 0);
  REQUIRE(saved.has_value());
  const std::vector<Vec3> feet = replay(session.game().level->course, *saved);
  REQUIRE_FALSE(feet.empty());
  return feet.back();
}

TEST_CASE("a recording replays to the same place at any frame rate, aids and all") {
  const int rate = GENERATE(24, 60, 144, 500);
  Session session = sessionIn(kYard + "add box 6 0 1 2 2 9\nadd box 0 8 3 30 6 1\n");
  for (int frame = 0; frame < 6 * rate; ++frame) {
    const float time = static_cast<float>(frame) / static_cast<float>(rate);
    if (frame == 2 * rate) session.aids().exactMovement = true;
    if (frame == 3 * rate) session.freePlayer();
    if (frame == 4 * rate) session.rewind(0.7);
    session.aids().noClip = time > 5 && time < 5.3F;
    const Keys keys{.forward = true, .jump = frame % rate == 7, .crouch = time > 3.5F};
    session.advance(1.0 / rate, {{keys, 80 + time * 61.3F, time}});
  }
  CHECK(replayedEnd(session) == session.game().player.feet());
}

TEST_CASE("a second is sixty ticks, and a tap between two ticks still jumps") {
  Session session = sessionIn(kYard);
  for (int frame = 0; frame < 500; ++frame) session.advance(0.002, kWalk);
  CHECK(session.game().player.position.x == Approx(7.56).margin(0.001));
  session.advance(0.002, {{{.jump = true}, 90}});
  playFor(session, 0.5, kStand);
  CHECK(session.game().player.feet().z > 2);
}

TEST_CASE("play goes on from the same spot after an edit, and a rewind keeps the edit") {
  Document document = Document::parse(kYard + "add box 6 0 2 2 4 9\npickup Key 2 0 1\n");
  const Solids before{World{document}};
  Session session{before};
  playFor(session, 1, kWalk);
  const Vec3 atWall = session.game().player.feet();
  document.replace(document[2].id, "add box 6 0 0.25 2 0.5 9");
  session.setWorld(before.updated(before.world().updated(document)));
  CHECK(session.game().player.feet() == atWall);
  CHECK_FALSE(session.game().visit.pickups[0].present);

  session.rewind(5);
  CHECK(session.game().player.position.x == 0);
  CHECK(session.game().visit.pickups[0].present);
  playFor(session, 1.5, kWalk);
  CHECK(session.game().player.position.x > 10);
  CHECK(replayedEnd(session) == session.game().player.feet());
}

TEST_CASE("a fall out of the world is marked at its edge, and ends at the spawn") {
  Session session = sessionIn(kYard);
  playFor(session, 3, kWalk);
  playFor(session, 3, kStand);
  CHECK(session.game().player.position.x == 0);
  REQUIRE(session.trail().marks.size() == 1);
  CHECK(session.trail().marks[0].kind == MarkKind::Fall);
  CHECK(session.trail().marks[0].at.x == Approx(20).margin(0.2));
  CHECK(countEvents(session.takeEvents(), "fell out of the world") == 2);
}

TEST_CASE("the trail marks a bumped head and a stuck player, whom one call frees") {
  Session session = sessionIn(kYard + "add box 0 0 4.5 4 1 4\nadd box 0 0 -8 200 1 200\n");
  session.aids().exactMovement = true;
  playFor(session, 0.1, kStand);
  playFor(session, 1.5, {{{.jump = true}, 90}});
  playFor(session, 160.0 / 60, kWalk);
  playFor(session, 2, kStand);
  REQUIRE(session.trail().marks.size() == 2);
  CHECK(session.trail().marks[0].kind == MarkKind::Bump);
  CHECK(session.trail().marks[1].kind == MarkKind::Stuck);
  CHECK(session.isStuck());
  session.freePlayer();
  playFor(session, 2, kStand);
  CHECK(session.game().player.grounded);
}

TEST_CASE("a ghost ignores the controls until it is taken over") {
  Session session = sessionIn(kYard);
  session.playGhost({.segments = {{120, {{.forward = true}, 180}}}});
  playFor(session, 1, kWalk);
  CHECK(session.game().player.position.y == Approx(7.56).margin(0.001));
  CHECK(session.view().yaw == Approx(180).margin(1));
  session.takeOver();
  playFor(session, 1, kWalk);
  CHECK(session.game().player.position.x == Approx(7.56).margin(0.001));
}

TEST_CASE("a portal loads the next world, and its way back leads to the unsaved one") {
  const Solids saved{test::worldOf(kYard + "portal Next 4 -2 0 5 2 4 0 0 2\n",
                                   {{"GameData/Worlds/Next/World.ozone", kYard}})};
  Document document = saved.world().document();
  document.insert(0, "# unsaved");
  Session session{saved.updated(saved.world().updated(document))};
  playFor(session, 1.5, kWalk);
  CHECK(session.game().world().assets().place().name() == "Next");
  CHECK(session.game().completion);
  playFor(session, 3, kStand);
  playFor(session, 1.2, {{{.back = true}, 90}});
  REQUIRE(session.isAtHome());
  CHECK(session.game().world().document().text() == document.text());
  CHECK(replayedEnd(session) == session.game().player.feet());
}

TEST_CASE("a portal does not seek a world that the game has only as a package") {
  Session session =
      sessionIn(kYard + "portal Next 4 -2 0 5 2 4 0 0 2\n",
                {{"System/Data/Zones/world_Next.ozone", *writePackage({{"World.ozone", kYard}})}});
  playFor(session, 1.5, kWalk);
  CHECK(session.isAtHome());
}

TEST_CASE("a rewind takes back flags, variables and events, and an edit keeps them") {
  const auto yardWith = [](const std::string& tick) {
    return Solids{test::worldOf(
        kYard + "trigger T 2 -9 0 4 9 5\n",
        {scriptOf("T", "trigger", "on_enter { set_worldflag seen 1 }\non_tick { " + tick + " }")})};
  };
  Session session{yardWith("$n += 1")};
  playFor(session, 1, kWalk);
  const auto counted = [&] {
    return session.game().running.at(0).instance.memory.variables.at("n").value;
  };
  const double before = counted();
  session.setWorld(yardWith("$n -= 1"));
  playFor(session, 0.5, kStand);
  CHECK(counted() == before - 30);
  session.rewind(0.5);
  CHECK(counted() == before);
  CHECK(session.journal().size() == 2);
  session.rewind(1);
  CHECK(session.game().running.empty());
  CHECK(session.game().worldFlags.empty());
  CHECK(session.journal().empty());
}

TEST_CASE("a recording through a teleport in mid-air replays to the same place") {
  Session session = sessionIn(kYard + "trigger T 2 -9 0 4 9 9\n",
                              {scriptOf("T", "trigger", "on_enter { teleport -9 5 0 }")});
  playFor(session, 0.1, kWalk);
  playFor(session, 0.5, {{{.forward = true, .jump = true}, 90}});
  CHECK(session.game().player.position.x < 0);
  CHECK(replayedEnd(session) == session.game().player.feet());
}

TEST_CASE("a portal to a missing world is a message, and play goes on") {
  const std::string target = GENERATE("Nowhere", "../Case");
  Session session = sessionIn(kYard + "portal " + target + " 4 -2 0 5 2 4\n");
  playFor(session, 2, kWalk);
  CHECK(session.game().player.position.x > 14);
  CHECK(countEvents(session.takeEvents(), "no such world") == 1);
}

}  // namespace
}  // namespace oz::play
