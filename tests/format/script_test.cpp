#include "format/ozls/script.hpp"

#include "format/ozls/commands.hpp"
#include "support/catch.hpp"

namespace oz {
namespace {

constexpr std::string_view kPondScript = R"(// the pond
entity "pond" : skyzone {
    fog_color = (0.5, 0.25, 1)
    skybox = "Sky/a b.png"
    stats { count = 3  next = Two }
    actions {
        on_enter {
            say "Cold water"  // brr
            if wet {
                damage 2
            }
        }
        on_exit { restore_fog }
    }
}
)";

TEST_CASE("a script's parts are read with their lines and bytes") {
  const Script script = readScript(kPondScript);
  CHECK(script.loads);
  CHECK(script.losses.empty());
  CHECK(script.nameRange.in(kPondScript) == "pond");
  CHECK(script.type == "skyzone");
  CHECK((script.field("fog_color")->triple == Vec3{0.5F, 0.25F, 1}));
  CHECK(script.field("skybox")->text == "Sky/a b.png");
  CHECK(script.stat("count")->number == 3.0F);
  CHECK(script.stat("next")->valueRange.in(kPondScript) == "Two");
  CHECK(script.stat("next")->line == 5);

  const std::vector<ScriptCommand>& commands = script.action("on_enter")->commands;
  REQUIRE(commands.size() == 4);
  CHECK(commands[0].words == std::vector<std::string>{"say", "Cold water"});
  CHECK(commands[0].range.in(kPondScript) == "say \"Cold water\"");
  CHECK(commands[0].wordRanges.at(1).in(kPondScript) == "\"Cold water\"");
  CHECK(commands[0].remark->in(kPondScript) == "// brr");
  CHECK(commands[2].depth == 1);
  CHECK(commands[2].line == 10);
  CHECK(script.action("on_exit")->commands.at(0).range.in(kPondScript) == "restore_fog");
}

TEST_CASE("what the game loses of a script is named") {
  using Reason = ScriptLoss::Reason;
  const auto reasonOf = [](std::string_view bytes) {
    return readScript(bytes).losses.at(0).reason;
  };
  CHECK(reasonOf("\xEF\xBB\xBF entity \"a\" : light { }") == Reason::ByteOrderMark);
  CHECK(reasonOf("entity \"a\" : zone { }") == Reason::UnknownType);
  CHECK(reasonOf("stats { }") == Reason::NoEntity);
  CHECK(reasonOf("entity \"a\" : light { } entity \"b\" : light { }") == Reason::SecondEntity);
  CHECK(reasonOf("entity \"a\" : light { actions { on_enter { say \"{\" } } }") ==
        Reason::Unclosed);
  CHECK(reasonOf("entity \"a\" : mission { world = Case }") == Reason::UnknownKey);
  CHECK(reasonOf("entity \"a\" : mission { stats { world = \"Case\" } }") == Reason::QuotedStat);
  CHECK(reasonOf("entity \"a\" : mission { stats { objectives = a, b } }") == Reason::CutStat);
  CHECK(reasonOf("entity \"a\" : mission { stats { world = Case\r\n} }") == Reason::CarriageReturn);
}

TEST_CASE("a script that is cut off anywhere is read up to there") {
  for (std::size_t length = 0; length + 2 < kPondScript.size(); ++length) {
    const Script script = readScript(kPondScript.substr(0, length));
    CHECK_FALSE(script.losses.empty());
    CHECK(script.body.end <= length);
  }
}

TEST_CASE("the table of commands finds each by its verb and by its name") {
  for (const CommandSpec& spec : commandTable()) {
    CHECK(&specOf(spec.verb) == &spec);
    CHECK(&specOf(ScriptCommand{{std::string{spec.name}}}) == &spec);
  }
  CHECK(specOf(ScriptCommand{{"Teleport"}}).verb == Verb::Unknown);
}

TEST_CASE("a command names its file in quotes, bare or as a call, and prose names none") {
  const auto named = [](const std::string& line) {
    const Script script = readScript("entity a : trigger { actions { on_enter {" + line + "\n}}}");
    return referenceIn(script.actions.at(0).commands.at(0)).text;
  };
  CHECK(named("play_sound \"a b.wav\"") == "a b.wav");
  CHECK(named("play_sound a.wav") == "a.wav");
  CHECK(named("play_sound(\"a b.wav\")") == "a b.wav");
  CHECK(named("play_sound").empty());
  CHECK(named("msg \"a.wav\"").empty());
}

}  // namespace
}  // namespace oz
