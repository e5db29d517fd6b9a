#include "games.hpp"
#include "play/game/expression.hpp"
#include "support/catch.hpp"

namespace oz::play {
namespace {

Session sessionWithZoneScript(const std::string& actions) {
  return sessionIn(kYard + "zone reverb 3 -2 0 6 2 4 1 name=hall\n",
                   {{"GameData/Worlds/Case/hall.ozls",
                     "entity \"hall\" : skyzone {\nactions {\n" + actions + "\n}\n}\n"},
                    {"GameData/Audio/drip.wav", "RIFF"}});
}

std::map<std::string, std::string> missionFiles(const std::string& objectiveStats) {
  return {{"GameData/Game/M.ozls",
           "entity \"M\" : mission { stats { world = Case objectives = Goal } }"},
          {"GameData/Game/Goal.ozls", "entity \"Goal\" : objective { stats { " + objectiveStats +
                                          " } actions { on_complete { msg \"Well done\" } } }"}};
}

TEST_CASE("a zone's actions run on entry and exit, and each is logged") {
  Session session = sessionWithZoneScript(
      "on_enter {\nsay \"Hello\"\nplay_sound \"GameData/Audio/drip.wav\"\nset_fog 1 0 0 0.5\n}\n"
      "on_exit { damage 30 }");
  playFor(session, 0.5, kWalk);
  CHECK(session.game().messages.back().text == "Hello");
  CHECK(session.game().visit.atmosphere.fog.colour == Vec3{1, 0, 0});
  playFor(session, 1, kWalk);
  CHECK(session.game().health == 70);
  const Events events = session.takeEvents();
  CHECK(countEvents(events, "hall on_enter: ") == 3);
  CHECK(countEvents(events, "hall on_exit: damage 30") == 1);
  CHECK(std::any_of(events.begin(), events.end(), [](const Event& event) {
    return event.kind == Event::Kind::Sound && event.file.filename() == "drip.wav";
  }));
}

TEST_CASE("variables, flags and branches drive a script that runs on every tick") {
  Session session = sessionWithZoneScript(
      "on_enter {\nwtflag 2 1\nvar left = 30\n}\n"
      "on_tick {\nif ($flag2 == 1) {\nif ($left > 1) {\n$left -= 1\n} else {\n"
      "playerstat health -= 7\n$left = 30\n}\n}\nexplode now\nwhile (1) {\nheal 5\n}\n}");
  playFor(session, 0.5, kWalk);
  playFor(session, 2, kStand);
  CHECK(session.game().health == 72);
  CHECK(countEvents(session.takeEvents(), "not understood") == 2);
}

TEST_CASE("teleport takes the eye's height second") {
  Session session = sessionWithZoneScript("on_enter { teleport -10 2 15 }");
  playFor(session, 0.3, kWalk);
  playFor(session, 0.3, kStand);
  CHECK(session.game().player.feet() == Vec3{-10, 15, 0});
}

TEST_CASE("a trigger marked once fires on the first entry alone") {
  Session session = sessionIn(
      kYard + "trigger T 2 -9 0 4 9 5 once\n",
      {{"GameData/T.ozls", "entity \"T\" : trigger { actions { on_enter { damage 1 } } }"}});
  playFor(session, 1, kWalk);
  playFor(session, 1, {{{.back = true}, 90}});
  CHECK(session.game().health == 99);
}

TEST_CASE("script arithmetic binds as usual, and refuses what it cannot read") {
  const auto two = [](std::string_view) { return 2.0F; };
  CHECK(evaluate("1 + $a * 3 - 1", two) == 6.0F);
  CHECK(evaluate("($a-1 >= 1) && 3 != -3", two) == 1.0F);
  CHECK_FALSE(evaluate("1 / 0", two));
  CHECK_FALSE(evaluate("1 +", two));
  CHECK_FALSE(evaluate(std::string(100'000, '('), two));
}

TEST_CASE("an NPC chases and strikes once a second, unless NPCs are ignored") {
  Session session = sessionIn(kYard + "npc walker 5 0 0\nnpc Nobody 1 0 0\n");
  playFor(session, 3, kStand);
  REQUIRE(session.game().visit.npcs.size() == 1);
  CHECK(session.game().health == 70);
  session.aids().ignoreNpcs = true;
  playFor(session, 3, kStand);
  CHECK(session.game().health == 70);
}

TEST_CASE("an NPC patrols from node to node, and a wall stops it") {
  Session session = sessionIn(kYard +
                              "npc Skaarj -15 12 0\nPathNode a -15 16 0 next=c\n"
                              "PathNode b -19 0 0\nPathNode c 15 16 0\nadd box 0 16 2 2 4 8\n");
  playFor(session, 12, kStand);
  CHECK(session.game().visit.npcs[0].node == 2);
  CHECK(session.game().visit.npcs[0].feet.x == Approx(-1.5).margin(0.1));
}

TEST_CASE("each weapon kills, the kill counts, and the exit completes the mission") {
  const std::string weapon = GENERATE("pistol_01", "rifle_01", "etheral_waver");
  Session session = sessionIn(
      kYard + "npc Walker 2.5 0 0\npickup " + weapon + " 0 0 1\nportal Out 9 -2 0 10 2 4\n",
      missionFiles("type = kill target = Walker count = 1"));
  session.aids().ignoreNpcs = true;
  playFor(session, 2.1, {{{}, 90, -30}, true, false, false, weapon == "pistol_01" ? 0 : 1});
  CHECK(session.game().gear.inHand().name == weapon);
  CHECK(session.game().visit.npcs[0].mode == NpcMode::Dead);
  CHECK(session.game().messages.back().text == "Well done");
  playFor(session, 2, kWalk);
  REQUIRE(session.game().completion);
  CHECK(session.game().completion->objectives.at(0).isComplete());
}

TEST_CASE("a wall stops shots, and an empty magazine reloads") {
  Session session = sessionIn(kYard + "add box 8 0 3 0.2 6 30\nnpc Brute 9 0 0\n");
  const Controls fire{{{}, 90, -8}, true};
  playFor(session, 4.5, fire);
  CHECK(session.game().visit.npcs[0].health == 250);
  CHECK(session.game().gear.reloadTicks > 0);
  playFor(session, 1.5, kStand);
  CHECK(session.game().gear.inHand().rounds == 15);
}

TEST_CASE("a respawned pickup counts again, and one of another type does not") {
  Session session = sessionIn(kYard + "pickup relic 1 0 1 2\npickup Key 0 1 1\n",
                              missionFiles("type = collect target = relic count = 3"));
  playFor(session, 3, kStand);
  CHECK(session.game().visit.objectives.at(0).done == 2);
  CHECK(session.game().gear.backpack.at("Key") == 1);
}

}  // namespace
}  // namespace oz::play
