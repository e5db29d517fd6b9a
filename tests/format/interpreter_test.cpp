#include "format/ozls/interpreter.hpp"

#include "format/ozls/events.hpp"
#include "support/catch.hpp"

namespace oz {
namespace {

struct Outcome : Effects {
  ScriptMemory memory;

  double operator[](const std::string& name) const { return memory.variables.at(name).value; }
};

Outcome ran(const std::string& lines, const ScriptView& view = {}, int limit = kEventLineLimit) {
  const std::string bytes =
      "entity a : trigger { actions { on_enter {\n" + lines + "\n}\n on_exit { heal 9 } } }";
  Outcome outcome;
  const std::vector<Program> programs = compileActions(readScript(bytes), bytes);
  static_cast<Effects&>(outcome) = runProgram(programs.at(0), outcome.memory, view, limit);
  return outcome;
}

// The lines of these tests leave their mark by granting a letter.
std::string granted(const std::string& lines) {
  std::string letters;
  for (const std::string& grant : ran(lines).grants) letters += grant;
  return letters;
}

bool isTrue(const std::string& condition) {
  return granted("var a = 1\nvar b = 2.5\nif " + condition + "\ngrant_item y\nendif") == "y";
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_CASE("an unknown command is skipped, so the body of an if( always runs") {
  const Outcome outcome = ran("play_sound(\"a.wav\")\nMsg \"a\"\nif(1 == 2)\nheal 1\nendif");
  CHECK(outcome.skipped == std::vector<std::size_t>{0, 1, 2});
  CHECK(!outcome.sound);
  CHECK(!outcome.message);
  CHECK(outcome.stats.size() == 1);
}

TEST_CASE("only whole lines are comments") {
  CHECK(granted("# grant_item a\n  // grant_item b\ngrant_item c") == "c");
  CHECK(ran("msg Room #1").message == "Room #1");
}

TEST_CASE("arguments are literals, except in playerstat") {
  const Outcome outcome = ran("var n = 5\ndamage $n\nteleport $n 0 0\nplayerstat luck += $n");
  CHECK(outcome.damage == 0);
  CHECK(!outcome.teleport);
  REQUIRE(outcome.stats.size() == 1);
  CHECK(outcome.stats[0].name == "luck");
  CHECK(outcome.stats[0].how == Arithmetic::Add);
  CHECK(outcome.stats[0].value == 5);
}

TEST_CASE("a variable is an integer unless a dot makes it a float") {
  CHECK(ran("var n = 5\n$n = 7 / 2")["n"] == 3);
  CHECK(ran("var n = 5.0\n$n = 7 / 2")["n"] == 3.5);
  CHECK(ran("$n = 7 / 2")["n"] == 3);
  CHECK(ran("$n = 7.0 / 2")["n"] == 3.5);
  CHECK(ran("$n += 1.5")["n"] == 1);
  CHECK(ran("var n=5\n$m=5").memory.variables.empty());
}

TEST_CASE("an assignment has one operator, and drops the rest") {
  CHECK(ran("$n = 1 + 2 * 3")["n"] == 3);
  CHECK(ran("$n = 1+2")["n"] == 1);
  CHECK(ran("$n = 10\n$n -= 2\n$n *= 3\n$n /= 4\n$n += $n - 1")["n"] == 11);
}

TEST_CASE("dividing by 0 gives 0, but an integer by a fraction crashes the game") {
  CHECK(ran("$n = 5 / 0")["n"] == 0);
  CHECK(ran("$n = 5\n$n /= 0")["n"] == 0);
  CHECK(ran("var n = 5.0\n$n /= 0.5")["n"] == 10);
  const Outcome crashed = ran("var n = 5\n$n /= 0.5\nheal 1");
  CHECK(crashed.crashAt == 1U);
  CHECK(crashed.stats.empty());
}

TEST_CASE("a name is a variable, else a flag, a player stat, the held item's stat or 0") {
  const NamedStats player{{"health", 70}, {"flag3", 9}};
  const NamedStats held{{"ammo", 12}, {"health", 1}};
  const Outcome outcome = ran(
      "wtflag 3 4\n$a = $flag3\n$b = $health\n$c = $ammo\n$d = $none\nvar flag3 = 8\n$e = $flag3",
      {nullptr, &player, &held});
  CHECK(outcome["a"] == 4);
  CHECK(outcome["b"] == 70);
  CHECK(outcome["c"] == 12);
  CHECK(outcome["d"] == 0);
  CHECK(outcome["e"] == 8);
}

TEST_CASE("conditions compare plain values, and && binds tighter than ||") {
  for (const char* condition :
       {"($a == 1)", "($a != 2)", "($a<$b)", "($b > 2)", "($a <= 1)", "($b >= 2.5)",
        "($a == 1 || $a == 2 && $a == 3)", "($a == 1) && ($b == 2.5)"}) {
    CHECK(isTrue(condition));
  }
  for (const char* condition : {"($a)", "(1)", "(!$none)", "(!($a == 2))", "($a + 1 == 2)",
                                "(($a == 1 || $a == 2) && $a == 3)", ""}) {
    CHECK_FALSE(isTrue(condition));
  }
  CHECK_FALSE(isTrue(repeated("(", 5000) + "1 == 1" + repeated(")", 5000)));
}

TEST_CASE("if, else and endif nest, and else if ignores its condition") {
  CHECK(granted("if (1 == 2)\nif (1 == 1)\ngrant_item a\nelse\ngrant_item b\nendif\nelse\n"
                "grant_item c\nendif\ngrant_item d") == "cd");
  CHECK(granted("if (1 == 1)\nif (1 == 2)\ngrant_item a\nelse\ngrant_item b\nendif\nelse\n"
                "grant_item c\nendif\ngrant_item d") == "bd");
  CHECK(granted("if (1 == 2)\nelse if (1 == 3)\ngrant_item a\nelse\ngrant_item b\nendif") == "a");
}

TEST_CASE("a false brace branch ends the action, and a true one runs its else too") {
  const std::string rest = ") {\ngrant_item a\n} else {\ngrant_item b\n}\ngrant_item c";
  CHECK(granted("if (1 == 2" + rest).empty());
  CHECK(granted("if (1 == 1" + rest) == "abc");
}

TEST_CASE("stop, end and any label end the action, and only its own name starts it again") {
  CHECK(granted("grant_item a\nstop\ngrant_item b") == "a");
  CHECK(granted("grant_item a\nend\ngrant_item b") == "a");
  CHECK(granted("grant_item a\nlater:\ngrant_item b") == "a");
  CHECK(granted("goto later\ngrant_item a\nlater:\ngrant_item b").empty());
  CHECK(ran("jump on_exit\nheal 1").stats.empty());
  CHECK(granted("grant_item a\n$n += 1\nif ($n < 3)\ngoto on_enter\nendif") == "aaa");
}

TEST_CASE("a run stops at its line limit, and a skipped branch costs one line") {
  CHECK(ran(repeated("$n += 1\n", 60))["n"] == 50);
  CHECK(ran(repeated("$n += 1\n", 60), {}, kDirectLineLimit).cutAt == 30U);
  CHECK(!ran(repeated("$n += 1\n", 50)).cutAt);
  CHECK(ran("if (1 == 2)\n" + repeated("heal 1\n", 99) + "endif\n" +
            repeated("$n += 1\n", 60))["n"] == 49);
  CHECK(ran("goto on_enter").cutAt == 0U);
}

TEST_CASE("a script's flags are written, toggled and read, and a word in rtflag crashes") {
  const Outcome outcome =
      ran("wtflag 63 7\nwtflag 64 1\ntoggle_flag 0\ntoggle_flag 1\ntoggle_flag 1\nrtflag 63");
  CHECK(outcome["result"] == 7);
  CHECK(outcome.memory.flags[0] == 1);
  CHECK(outcome.memory.flags[1] == 0);
  CHECK(ran("rtflag door").crashAt == 0U);
}

TEST_CASE("an action cannot read its own set_worldflag or damage") {
  const WorldFlags flags{{"seal", 2}};
  const NamedStats player{{"health", 100}};
  const Outcome outcome =
      ran("set_worldflag seal 3\ndamage 5\nget_worldflag seal\n$h = $health", {&flags, &player});
  CHECK(outcome["result"] == 2);
  CHECK(outcome["h"] == 100);
  CHECK(outcome.worldFlags == WorldFlags{{"seal", 3}});
  CHECK(outcome.damage == 5);
}

TEST_CASE("of some commands only the last counts, and points are x, height, y") {
  const Outcome outcome = ran(
      "msg \"a\"\nmsg \"b c\"\nsay \"d\"\nplay_sound \"a\"\nplay_sound \"b\"\nset_fog 1 1 1 1\n"
      "set_fog 0 0 0 2\nset_ambient 1 1 1\nset_ambient 2 2 2\nset_skybox \"a\"\nset_skybox \"b\"\n"
      "spawn_pawn \"A\" 0 0 0\nspawn_pawn \"B\" 1 2 3\nspawn_pickup \"A\" 0 0 0 5\n"
      "spawn_pickup \"B\" 4 5 6\nteleport 7 8 9\ngrant_item \"A\" 5\ngrant_item \"B\"");
  CHECK(outcome.message == "b c");
  CHECK(outcome.sound == "b");
  CHECK((outcome.air.fog == Vec4{0, 0, 0, 2}));
  CHECK((outcome.air.ambient == Vec3{2}));
  CHECK(outcome.air.skybox == "b");
  CHECK((outcome.npc->point == Vec3{1, 3, 2}));
  CHECK(outcome.pickup->type == "B");
  CHECK(outcome.pickup->respawnSeconds == 30);
  CHECK((outcome.teleport == Vec3{7, 9, 8}));
  CHECK(outcome.grants == std::vector<std::string>{"A", "B"});
}

TEST_CASE("an objective's name takes no quotes, and its count no product") {
  CHECK(ran("objective \"Reach\" += 1").objectives.at(0).name == "\"Reach\"");
  CHECK(ran("objective Reach -= 2").objectives.at(0).how == Arithmetic::Subtract);
  CHECK(ran("objective Reach *= 2").objectives.empty());
}

TEST_CASE("in a message a bar starts a page, a slash ends the text and a star quits the game") {
  CHECK(shownMessage("a|b").text == "a\nb");
  CHECK(shownMessage("1/2 *").text == "1");
  CHECK(!shownMessage("1/2 *").quitsGame);
  CHECK(shownMessage("*click*").quitsGame);
}

TEST_CASE("the tables have help for every command and event") {
  for (const CommandSpec& spec : commandTable()) CHECK(spec.help.ends_with('.'));
  for (const EventSpec& spec : eventTable()) {
    CHECK(&specOf(spec.event) == &spec);
    CHECK(spec.help.ends_with('.'));
  }
  CHECK(usageOf(specOf(Verb::SpawnPickup)) == "spawn_pickup \"type\" x height y [respawn]");
  CHECK(!eventOfAction("on-enter"));
}

TEST_CASE("the reader loses what the game's does after a mistake") {
  for (const std::string mistake : {"b 2", "vec3 b = (1, 2, 3)", "b = vec3(1, 2, 3)"}) {
    const Script script =
        readScript("entity a : light { stats {\na = 1\n" + mistake + "\nc = 3\n} }");
    CHECK(script.stats.size() == 1);
    CHECK(script.losses.at(0).reason == ScriptLoss::Reason::BrokenStat);
  }
  const Script triple = readScript("entity a : skyzone { fog_color = (1, 2) fog_density = 1 }");
  CHECK(!triple.field("fog_color"));
  CHECK(triple.field("fog_density"));
  CHECK(readScript("entity a : skyzone { fog_density = thick\n skybox = a }").fields.empty());
}

}  // namespace
}  // namespace oz
