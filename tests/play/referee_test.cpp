#include "games.hpp"
#include "support/catch.hpp"

namespace oz::play {
namespace {

std::map<std::string, std::string> missionFiles(const std::string& objectiveStats) {
  return {{"GameData/Game/M.ozls",
           "entity \"M\" : mission { stats { world = Case objectives = Goal next = Out } }"},
          {"GameData/Game/Goal.ozls", "entity \"Goal\" : objective { stats { " + objectiveStats +
                                          " } actions { on_complete { msg \"Well done\" } } }"}};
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
  CHECK(session.game().completion->isCounted);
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
  CHECK(session.game().objectives()[0].done == 2);
  CHECK(session.game().gear.backpack.at("Key") == 1);
}

TEST_CASE("NPC types come from the root, by the name inside the first file that has it") {
  const Trial trial{"npc boss 9 0 0\nnpc Walker 9 5 0\nnpc b 9 9 0\nnpc Floater 9 -5 0\n",
                    {{"GameData/Pawn/PawnDefs/a.cfg",
                      "# speed=x\r\nname=Boss\r\nmaxHealth=500\r\nhover=yes\r\nSpeed=9"},
                     {"GameData/Pawn/PawnDefs/b.cfg", "name=Boss\nmaxHealth=1"},
                     {"GameData/Pawn/PawnDefs/c.cfg", "name=Floater\ndamage=3"},
                     {"GameData/Pawn/PawnDefs/d.cfg", "maxHealth=7"}}};
  const std::vector<NpcState>& npcs = trial.game.visit.npcs;
  REQUIRE(npcs.size() == 3);
  CHECK(npcs[0].health == 500);
  CHECK(npcs[0].type->floats);
  CHECK(npcs[0].type->speed == 1.5F);
  CHECK(npcs[1].type->speed == 3.8F);
  CHECK_FALSE(npcs[2].type->floats);
  CHECK_FALSE(trial.game.wouldHaveEnded);
}

TEST_CASE("a word for a number in an NPC's file is told as the crash that it is") {
  const Trial trial{"", {{"GameData/Pawn/PawnDefs/a.cfg", "name=A\nspeed=fast"}}};
  CHECK(trial.game.wouldHaveEnded ==
        "a.cfg:2: speed is no number, which crashes the game at start-up");
}

TEST_CASE("a weapon has its script's figures, and several shots fan out level") {
  Trial trial{
      "",
      {scriptOf("Player", "pawn", "", "stats { starting_weapon = fan }"),
       scriptOf("fan", "weapon", "on_fire { set_cooldown 1 }",
                "stats { damage = 7 projectile_count = 3 spread = 10 fire_sound = bang.wav }"),
       {"GameData/bang.wav", "RIFF"}}};
  trial.hold(30, {{{}, 90}, true});
  const std::vector<Shot>& shots = trial.game.visit.shots;
  REQUIRE(shots.size() == 3);
  CHECK(shots[0].damage == 7);
  CHECK(shots[0].velocity.y == Approx(-20 * std::sin(glm::radians(10.0F))));
  CHECK(shots[0].velocity.z == shots[1].velocity.z);
  CHECK(trial.told(Event::Kind::Sound) == "GameData/bang.wav;");
  CHECK(trial.game.gear.reloadTicks == 0);
}

TEST_CASE("without the root's scripts each of the game's guns still has its own figures") {
  const AssetsPtr none = noAssets();
  const Definitions& definitions = definitionsOf(*none);
  CHECK(definitions.pickup("shotgun_01").weapon->shotCount == 8);
  CHECK(definitions.pickup("smg_01").weapon->magazine == 32);
  CHECK(definitions.pickup("selenite_blade").weapon->reach == 3);
  CHECK(definitions.pickup("Coin").respawnSeconds == 0.0F);
  CHECK(definitions.pickup("coin").effect == PickupEffect::Nothing);
}

TEST_CASE("a melee weapon needs stamina") {
  Trial trial{"",
              {scriptOf("Player", "pawn", "", "stats { starting_weapon = club }"),
               scriptOf("club", "weapon", "on_swing { give_xp 1 }",
                        "stats { reach = 2 swing_speed = 0.1 stamina_cost = 45 }")}};
  trial.hold(60, {{{}, 90}, true});
  CHECK(trial.game.stats.at("xp") == 2);
}

TEST_CASE("a pickup goes where its type says, and a plain one gives nothing") {
  Trial trial{
      "pickup pistol_01 5 0 1\npickup vest 5 0 1\npickup token 5 0 1 99\npickup Coin 5 0 1\nnpc "
      "Walker -9 0 0\n",
      {scriptOf("vest", "armor", "", "stats { equip_slot = armor defense = 4 }"),
       scriptOf("token", "pickup", "", "stats { respawn_time = 1 }")}};
  trial.standAt(5, 62);
  CHECK(trial.game.gear.hotbar[1].name == "pistol_01");
  CHECK(trial.game.gear.hotbar[2].name.empty());
  CHECK(trial.game.gear.backpack.empty());
  CHECK(trial.game.gear.coins == 1);
  CHECK(countEvents(trial.events, "Collected: token") == 2);
  trial.standAt(-9);
  CHECK(trial.game.health == 94);
}

TEST_CASE("with a full hotbar a weapon waits for a slot, and anything else is lost") {
  Trial trial{
      "trigger T 4 -2 0 6 2 4\n",
      {scriptOf("tea", "consumable", "on_use {\nheal 5\nconsume\n}"),
       scriptOf("T", "trigger",
                "on_enter {\n$n += 1\ngrant_item \"tea\"\nif ($n < 8)\ngoto on_enter\nendif\n"
                "grant_item \"automag\"\ndamage 20\n}")}};
  trial.standAt(5);
  trial.hold(9, {.use = true, .slot = 3});
  CHECK(trial.game.health == 85);
  CHECK(trial.game.gear.inHand().name == "automag");
  CHECK(countEvents(trial.events, "tea is lost") == 1);
}

TEST_CASE("an NPC screams as it starts a chase, and its script's name must match in case") {
  Trial trial{"npc Walker 9 0 0\nnpc walker 9 1 0\n",
              {scriptOf("Walker", "pawn", "on_entity_chase { give_xp 1 }"),
               {"GameData/Pawn/Pawns/Walker.wav", "RIFF"}}};
  trial.standAt(5, 5);
  CHECK(trial.game.stats.at("xp") == 1);
  CHECK(countEvents(trial.events, "Pawns/Walker.wav") == 2);
  CHECK(trial.game.visit.voices.size() == 1);
}

}  // namespace
}  // namespace oz::play
