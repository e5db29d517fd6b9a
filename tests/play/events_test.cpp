// Which action runs when, and what a script remembers.

#include "format/package/package.hpp"
#include "games.hpp"
#include "support/catch.hpp"

namespace oz::play {
namespace {

const std::string kPlate = "trigger T 4 -2 0 6 2 4\n";
const std::string kPool = "zone reverb 4 -2 0 6 2 4 1 name=pool\n";
const std::string kSky = "zone sky -90 -90 -9 90 90 90 1 name=sky\n";
const std::string kInAndOut = "on_enter { msg \"in\" }\non_exit { msg \"out\" }";

Trial plateWith(const std::string& actions, Files files = {}) {
  files.insert(scriptOf("T", "trigger", actions));
  return Trial{kPlate, files};
}

void crossTwice(Trial& trial) {
  for (const float x : {5.0F, 0.0F, 5.0F, 0.0F}) trial.standAt(x);
}

TEST_CASE("an event runs the long action if there is one, in a script of any type") {
  Trial trial{
      kPlate,
      {scriptOf("T", "light",
                kInAndOut + "\non_trigger_enter { msg \"long\" }\non_zone_exit { msg \"no\" }")}};
  crossTwice(trial);
  CHECK(trial.shown() == "long;out;long;out;");
}

TEST_CASE("of two actions with one name the last counts") {
  Trial trial = plateWith("on_enter { msg \"a\" }\non_enter { msg \"b\" }");
  trial.standAt(5);
  CHECK(trial.shown() == "b;");
}

TEST_CASE("a once trigger enters once, but raises every exit") {
  Trial trial{"trigger T 4 -2 0 6 2 4 once\n", {scriptOf("T", "trigger", kInAndOut)}};
  crossTwice(trial);
  CHECK(trial.shown() == "in;out;out;");
}

TEST_CASE("stepping from a zone into a sky or sound zone raises no exit") {
  const auto shownUnder = [](const std::string& outer) {
    Trial trial{kPool + outer, {scriptOf("pool", "skyzone", kInAndOut)}};
    crossTwice(trial);
    return trial.shown();
  };
  CHECK(shownUnder("") == "in;out;in;out;");
  CHECK(shownUnder("zone crt -90 -90 -9 90 90 90 1\n") == "in;out;in;out;");
  CHECK(shownUnder(kSky) == "in;");
  CHECK(shownUnder("zone sound -90 -90 -9 90 90 90 1\n") == "in;");
}

TEST_CASE("a skyzone script's fields apply on entry to any zone, and nothing undoes them") {
  Trial trial{kPool,
              {scriptOf("pool", "skyzone", "", "fog_color = (1, 0, 0) ambient_light = (0, 1, 0)")}};
  crossTwice(trial);
  CHECK(trial.game.visit.atmosphere.fog.density == 0.3F);
  CHECK((trial.game.visit.atmosphere.ambient == Vec3{0, 1, 0}));
}

TEST_CASE(
    "a sky zone runs the script whose skybox lies in the world's folder, in place of its own") {
  Trial trial{kSky,
              {scriptOf("sky", "skyzone", "on_enter { msg \"own\" }"),
               scriptOf("other", "skyzone", "on_enter { msg \"other\" }",
                        "skybox = \"GameData/Worlds/Case/a.png\"")}};
  trial.hold(1);
  CHECK(trial.shown() == "other;");
}

TEST_CASE("leaving a zone line's own air goes to the game's defaults, not to the sky script's") {
  Trial trial{kSky + "zone water 4 -2 0 6 2 4 1 0 0 255 0.2 1 20 255 255 255 0.3\n",
              {scriptOf("sky", "skyzone", "", "ambient_light = (1, 1, 1)")}};
  trial.hold(1);
  CHECK(trial.game.visit.atmosphere.ambient == Vec3{1});
  crossTwice(trial);
  CHECK(trial.game.visit.atmosphere.ambient == Vec3{0.1F});
}

TEST_CASE("the short action of a pickup or an NPC runs twice, unless the long one exists") {
  Trial trial{
      "pickup a 5 0 1\npickup b 9 0 1\nnpc Brute 15 0 0\ntrigger T -6 -2 0 -4 2 4\n",
      {scriptOf("a", "pickup", "on_collect { give_xp 1 }"),
       scriptOf("b", "pickup", "on_collect { give_xp 10 }\non_pickup_collect { give_xp 100 }"),
       scriptOf("Brute", "pawn", "on_death { give_xp 1000 }"),
       scriptOf("T", "trigger", "on_enter { apply_area_damage 30 999 }")}};
  for (const float x : {5.0F, 9.0F, -5.0F}) trial.standAt(x);
  CHECK(trial.game.stats.at("xp") == 2112);
}

TEST_CASE("variables and flags start at 0 for each event, unless the script has on_tick") {
  const std::string count =
      "on_enter {\n$n += 1\ntoggle_flag 0\nif ($n == 2 && $flag0 == 0)\nmsg \"twice\"\nendif\n}\n";
  Trial passing = plateWith(count);
  crossTwice(passing);
  CHECK(passing.shown().empty());
  Trial lasting = plateWith(count + "on_tick { }");
  crossTwice(lasting);
  CHECK(lasting.shown() == "twice;");
}

TEST_CASE("scripts share world flags, and nothing else") {
  Trial trial{
      kPlate + "trigger U 8 -2 0 10 2 4\n",
      {scriptOf("T", "trigger", "on_enter {\nwtflag 1 1\nset_worldflag lever 2\n}\non_tick { }"),
       scriptOf("U", "trigger",
                "on_enter {\nget_worldflag lever\nif ($flag1 == 0 && $result == 2)\nmsg "
                "\"yes\"\nendif\n}")}};
  trial.standAt(5);
  trial.standAt(9);
  CHECK(trial.shown() == "yes;");
}

TEST_CASE("on_tick starts with the first handled event, and runs wherever the player is") {
  Trial never = plateWith("on_tick { give_xp 1 }");
  never.standAt(5, 9);
  CHECK(never.game.stats.at("xp") == 0);

  Trial trial = plateWith("on_enter { change_world \"Next\" }\non_tick { give_xp 1 }",
                          {{"GameData/Worlds/Next/World.ozone", kYard}});
  trial.hold(5);
  trial.standAt(5, 9);
  CHECK(trial.world() == "Next");
  CHECK(trial.game.stats.at("xp") == 9);
  CHECK(countEvents(trial.events, "T on_tick: give_xp 1") == 1);
}

TEST_CASE("a script that loops is cut at the line limit, and the play-test says so") {
  Trial trial =
      plateWith("on_enter {\ngive_xp 1\ngoto on_enter\n}\non_tick {\ngive_xp 100\ngoto on_tick\n}");
  trial.standAt(5);
  CHECK(trial.game.stats.at("xp") == 1525);
  CHECK(countEvents(trial.events, "past the limit of 50 lines") == 1);
  CHECK(countEvents(trial.events, "past the limit of 30 lines") == 1);
}

TEST_CASE("one message a frame survives for five seconds, and say shows nothing") {
  Trial trial{kPlate + "trigger U 4 -2 0 6 2 4\n",
              {scriptOf("T", "trigger", "on_enter { msg \"a\" }"),
               scriptOf("U", "trigger", "on_enter {\nmsg \"b/c\"\nsay \"d\"\n}")}};
  trial.standAt(5, 300);
  CHECK(trial.shown() == "b;");
  CHECK(trial.game.messages.size() == 1);
  trial.hold(1);
  CHECK(trial.game.messages.empty());
}

TEST_CASE("a message wraps once, at 51 bytes") {
  Trial trial = plateWith("on_enter { msg \"" + std::string(120, 'a') + "\" }");
  trial.standAt(5);
  CHECK(trial.game.messages.at(0).text == std::string(51, 'a') + "\n" + std::string(69, 'a'));
}

TEST_CASE("a packed script runs, unless any loose one has its file's name") {
  Files files{{"System/Data/a.ozpak",
               *writePackage({{"Worlds/Other/x.ozls", scriptOf("T", "skyzone", kInAndOut).second}},
                             PackageKind::Generic)}};
  Trial packed{kPlate, files};
  packed.standAt(5);
  CHECK(packed.shown() == "in;");
  files.insert(scriptOf("x", "light", ""));
  Trial hidden{kPlate, files};
  hidden.standAt(5);
  CHECK(hidden.shown().empty());
}

TEST_CASE("a set beats a restore in the same frame") {
  Trial trial = plateWith("on_enter {\nset_ambient 1 1 1\nrestore_ambient\n}");
  trial.standAt(5);
  CHECK(trial.game.visit.atmosphere.ambient == Vec3{1});
}

TEST_CASE("a crash or a quit of the game is told with its line, and play goes on") {
  Trial trial =
      plateWith(std::string{"on_enter { "} + GENERATE("msg \"*click*\"", "rtflag door") + " }");
  trial.standAt(5, 2);
  CHECK(trial.game.wouldHaveEnded.value_or("").starts_with("T.ozls:4: "));
  CHECK(countEvents(trial.events, "The play-test goes on") == 1);
}

TEST_CASE("health stays within max_health, any stat can be set, and death moves nobody") {
  Trial trial = plateWith(
      "on_enter {\nplayerstat max_health = 120\nheal 50\nplayerstat luck += 3\n}\non_exit { damage "
      "500 }");
  trial.standAt(5);
  CHECK(trial.game.health == 120);
  CHECK(trial.game.stats.at("luck") == 3);
  trial.standAt(9);
  CHECK(trial.game.health == 100);
  CHECK(trial.game.stats.at("mana") == 100);
  CHECK(trial.game.deaths == 1);
  CHECK(trial.game.player.position.x == 9);
  CHECK_FALSE(trial.game.wouldHaveEnded);
  crossTwice(trial);
  CHECK(trial.game.wouldHaveEnded);
}

TEST_CASE("a script spawns NPCs, pickups and shots") {
  Trial trial = plateWith(
      "on_enter {\nspawn_pawn \"Brute\" 15 0 9\nspawn_pickup \"Key\" -9 1 0\nspawn_projectile 30 5 "
      "1\n}");
  trial.standAt(5);
  CHECK((trial.game.visit.npcs.at(0).feet == Vec3{15, 9, 0}));
  CHECK(trial.game.visit.shots.at(0).damage == 5);
  trial.standAt(-9);
  CHECK(trial.game.gear.backpack.at("Key") == 1);
}

TEST_CASE("a path has one voice, cut off five seconds after its last start") {
  Trial trial =
      plateWith("on_enter { play_sound \"GameData/a.wav\" }\non_exit { play_sound \"b.wav\" }",
                {{"GameData/a.wav", "RIFF"}, {"GameData/Worlds/Case/b.wav", "RIFF"}});
  crossTwice(trial);
  CHECK(trial.told(Event::Kind::Sound) == "GameData/a.wav;GameData/a.wav;");
  CHECK(countEvents(trial.events, "The sound b.wav is missing") == 1);
  trial.hold(298);
  CHECK(trial.game.visit.voices.size() == 1);
  trial.hold(1);
  CHECK(trial.game.visit.voices.empty());
}

TEST_CASE("music is the world's, then that of a zone's folder, and else the shared ambience") {
  const auto musicAfter = [](const std::string& value) {
    Trial trial{kPool,
                {scriptOf("pool", "skyzone", "", "music = \"" + value + "\""),
                 {"GameData/Worlds/Case/Music/Main.mp3", "a"},
                 {"GameData/Fall/Music/Main.mp3", "b"},
                 {"GameData/Audio/Ambience/Music_Atmo_1.wav", "c"}}};
    const auto playing = [&] {
      return *trial.game.world().assets().read(trial.game.visit.music.value().file);
    };
    const std::string first = playing();
    crossTwice(trial);
    return first + playing();
  };
  CHECK(musicAfter("GameData/Fall/") == "ab");
  CHECK(musicAfter("GameData/Fall/Music/Main.mp3") == "ac");
}

}  // namespace
}  // namespace oz::play
