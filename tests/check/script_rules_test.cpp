#include <fmt/core.h>

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "checking.hpp"

namespace oz::test {
namespace {

using ScriptFiles = std::map<std::string, std::string>;

const std::string kScriptFile = "GameData/Worlds/Case/gate.ozls";
const std::string kGateYard = kYard + "trigger gate -2 -2 -0.6 2 2 4\n";

std::string withActions(std::string_view actions, std::string_view type = "trigger") {
  return fmt::format("entity \"gate\" : {} {{\nactions {{\n{}\n}}\n}}\n", type, actions);
}

std::string onEntering(std::string_view commands) {
  return withActions(fmt::format("on_enter {{\n{}\n}}", commands));
}

World scriptedWorld(const std::string& script, const std::string& text = kGateYard,
                    ScriptFiles files = {}) {
  files.insert({{kScriptFile, script},
                {"GameData/a.wav", ""},
                {"GameData/Worlds/Case/near.wav", ""},
                {"GameData/Worlds/Case/Music/Main.mp3", "ID3"},
                {"GameData/Worlds/Next/World.ozone", "playerstart 0 0 0"},
                {"GameData/Worlds/Next/lever.ozls",
                 "entity \"lever\" : skyzone { actions { on_enter { set_worldflag seal 1 } } }"}});
  return worldOf(text, files);
}

std::vector<check::FindingPtr> scriptComplaints(const World& world) {
  std::vector<check::FindingPtr> findings = findingsOf(world);
  std::erase_if(findings, [](const check::FindingPtr& each) {
    return each->severity == check::Severity::Info;
  });
  return findings;
}

struct ScriptCase {
  std::string_view rule;
  std::string_view text;
  std::string_view marked;      // what the finding's columns hold
  std::string_view fixed = {};  // empty where there is no fix
};

// It has this one complaint, at this place, and its fix leaves none.
void checkScriptCase(const ScriptCase& each,
                     const std::function<std::string(std::string_view)>& wrap,
                     const std::string& text = kGateYard) {
  INFO(each.text);
  const std::string script = wrap(each.text);
  const World world = scriptedWorld(script, text);
  const std::vector<check::FindingPtr> findings = scriptComplaints(world);
  CHECK(complaintsOf(world) == fmt::format("0 {}", each.rule));
  if (findings.empty()) return;
  const Place& place = findings[0]->place;
  INFO(findings[0]->message);
  const std::string_view line = linesWithEnds(script).at(place.line - 1);
  CHECK(line.substr(place.columns.begin, place.columns.end - place.columns.begin) == each.marked);
  CHECK(findings[0]->fixes.empty() == each.fixed.empty());
  if (findings[0]->fixes.empty()) return;
  const edit::Change change =
      changeOf(world, check::fixRules(world, std::array{each.rule}).operation);
  CHECK((change.files.empty() ? "" : *change.files.begin()->second.after) == wrap(each.fixed));
  CHECK(complaintsOf(edit::worldAfter(change, world)).empty());
}

TEST_CASE("a line that the game skips or misreads is found at its columns, and mended") {
  const std::vector<ScriptCase> cases{
      {"script-command", "telport 1 2 3", "telport", "teleport 1 2 3"},
      {"script-command", "Heal 5", "Heal", "heal 5"},
      {"script-command", "teleport(1, 2, 3);", "teleport(1, 2, 3);", "teleport 1 2 3"},
      {"script-command", "msg(\"Yes, go\")", "msg(\"Yes, go\")", "msg \"Yes, go\""},
      {"script-command", "n = 5", "n", "$n = 5"},
      {"script-command", "wait 2", "wait"},
      {"script-arguments", "teleport 1 2", "teleport 1 2"},
      {"script-arguments", "teleport 1,2,3", "teleport 1,2,3", "teleport 1 2 3"},
      {"script-arguments", "set_fog 0,5 0,5 0,6 0,01", "0,5", "set_fog 0.5 0.5 0.6 0.01"},
      {"script-arguments", "set_ambient 255 51 0", "255 51 0", "set_ambient 1 0.2 0"},
      {"script-arguments", "damage $level", "$level"},
      {"script-arguments", "heal lots", "lots"},
      {"script-arguments", "heal 5 damage 2", "damage 2"},
      {"script-arguments", "set_worldflag seal", "set_worldflag seal", "set_worldflag seal 1"},
      {"script-arguments", "set_worldflag seal = 1", "=", "set_worldflag seal 1"},
      {"script-arguments", "set_worldflag seal true", "true", "set_worldflag seal 1"},
      {"script-arguments", "get_worldflag \"seal\"", "\"seal\"", "get_worldflag seal"},
      {"script-arguments", "wtflag 64 1", "64"},
      {"script-arguments", "var n=5", "var n=5", "var n = 5"},
      {"script-arguments", "var n = 0\n$n+=1", "$n+=1", "var n = 0\n$n += 1"},
      {"script-arguments", "var n = 0\n$n++", "$n++", "var n = 0\n$n += 1"},
      {"script-arguments", "$n = 1 + 2 * 3", "* 3"},
      {"script-arguments", "playerstat mana + 5", "+", "playerstat mana += 5"},
      {"script-arguments", "grant_item \"Medkit\" 3", "3"},
      {"script-arguments", "msg \"Open", "\"Open", "msg \"Open\""},
      {"script-arguments", "msg \u201CHi you\u201D", "\u201CHi you\u201D", "msg \"Hi you\""},
      {"script-crash", "msg \"*Click*\"", "*", "msg \"Click\""},
      {"script-crash", "rtflag seal", "seal", "get_worldflag seal"},
      {"script-crash", "var n = 4\n$n /= 0.5", "$n /= 0.5", "var n = 4\n$n *= 2"},
      {"script-message", "msg \"Found 1/3\"", "/"},
      {"script-say", "say \"Hello\"", "say", "msg \"Hello\""},
      {"script-idle", "emit_event \"open\"", "emit_event"},
      {"script-idle", "goto later", "later"},
      {"script-idle", "stop\nheal 5", "heal 5"},
      {"script-idle", "consume", "consume"},
      {"merge-conflict", "<<<<<<< HEAD\nheal 1\n=======\nheal 2\n>>>>>>> other", "<<<<<<< HEAD"},
  };
  for (const ScriptCase& each : cases) checkScriptCase(each, onEntering);
}

TEST_CASE("every branch but if, else and endif is found, and rewritten") {
  const std::vector<ScriptCase> cases{
      {"script-branch", "if($xp > 1)\nheal 1\nendif", "if($xp > 1)", "if ($xp > 1)\nheal 1\nendif"},
      {"script-branch", "if ($xp > 1) {\nheal 1\n} else {\nheal 2\n}", "} else {",
       "if ($xp > 1)\nheal 1\nelse\nheal 2\nendif"},
      {"script-branch", "if ($xp > 1) {\nheal 1\n}\nheal 2", "if ($xp > 1) {",
       "if ($xp > 1)\nheal 1\nendif\nheal 2"},
      {"script-branch", "if ($xp > 1)\n{\nheal 1\n}\nheal 2", "{",
       "if ($xp > 1)\nheal 1\nendif\nheal 2"},
      {"script-branch", "if ($xp > 1) { heal 1 }", "if ($xp > 1) { heal 1 }",
       "if ($xp > 1)\n    heal 1\nendif"},
      {"script-branch", "if ($xp > 1)\nheal 1\nelse if ($xp > 0)\nheal 2\nendif",
       "else if ($xp > 0)", "if ($xp > 1)\nheal 1\nelse\nif ($xp > 0)\nheal 2\nendif\nendif"},
      {"script-branch", "if ($xp > 1)\n  heal 1\nend\nheal 2", "end",
       "if ($xp > 1)\n  heal 1\nendif\nheal 2"},
      {"script-branch", "if ($xp > 1)\n  heal 1\nheal 2", "if",
       "if ($xp > 1)\n  heal 1\nendif\nheal 2"},
      {"script-branch", "heal 1\nelse\nheal 2", "else"},
      {"script-condition", "if ($xp)\nendif", "$xp", "if ($xp != 0)\nendif"},
      {"script-condition", "if (!$xp)\nendif", "!$xp", "if ($xp == 0)\nendif"},
      {"script-condition", "if ($xp = 1)\nendif", "$xp = 1", "if ($xp == 1)\nendif"},
      {"script-condition", "if (xp > 1)\nendif", "xp", "if ($xp > 1)\nendif"},
      {"script-condition", "if ($xp > 1,5)\nendif", "1,5", "if ($xp > 1.5)\nendif"},
      {"script-condition", "if ($xp + 1 > 2)\nendif", "$xp + 1"},
      {"script-condition", "if ($xp > 1 and $xp < 3)\nendif", "($xp > 1 and $xp < 3)",
       "if ($xp > 1 && $xp < 3)\nendif"},
  };
  for (const ScriptCase& each : cases) checkScriptCase(each, onEntering);
}

TEST_CASE("what an action comes to, and what it names, is checked") {
  std::string tooLong;
  for (int line = 0; line < 50; ++line) tooLong += "heal 1\n";
  tooLong += "damage 1";
  const std::vector<ScriptCase> cases{
      {"script-overridden", "msg \"A\"\nmsg \"B\"", "msg \"A\"", "msg \"A|B\""},
      {"script-overridden", "spawn_pawn \"Walker\" 1 0 1\nspawn_pawn \"Brute\" 2 0 2",
       "spawn_pawn \"Walker\" 1 0 1"},
      {"script-overridden", "set_fog 1 1 1 0.01\nrestore_fog", "restore_fog"},
      {"script-overridden", "set_worldflag seal 2\nget_worldflag seal", "get_worldflag seal"},
      {"script-limit", tooLong, "damage 1"},
      {"script-limit", "goto on_enter\n# again\nend", "goto on_enter"},
      {"script-variable", "$visits += 1", "$visits"},
      {"script-variable", "if ($flag3 == 0)\nwtflag 3 1\nendif", "$flag3"},
      {"script-variable", "if ($seal == 1)\nendif", "$seal"},
      {"script-variable", "if ($helth < 5)\nendif", "$helth", "if ($health < 5)\nendif"},
      {"script-variable", "$health -= 5", "$health", "playerstat health -= 5"},
      {"script-variable", "var n = 1\n$n += 0.5", "0.5"},
      {"script-variable", "playerstat Health -= 5", "Health", "playerstat health -= 5"},
      {"script-overridden", "get_worldflag seal\nget_worldflag seal", "get_worldflag seal"},
      {"flag-unset", "get_worldflag Seal", "Seal", "get_worldflag seal"},
      {"flag-unset", "get_worldflag bridge", "bridge"},
      {"dangling-name", "objective Hunt += 1", "Hunt"},
      {"dangling-name", "change_world \"next\"", "next", "change_world \"Next\""},
      {"unknown-type", "spawn_pawn \"Wlaker\" 1 0 1", "Wlaker", "spawn_pawn \"Walker\" 1 0 1"},
      {"unknown-type", "grant_item \"medkit\"", "medkit", "grant_item \"Medkit\""},
      {"asset-missing", "play_sound \"near.wav\"", "\"near.wav\"",
       "play_sound \"GameData/Worlds/Case/near.wav\""},
      {"asset-case", "play_sound \"GameData\\a.wav\"", "\"GameData\\a.wav\"",
       "play_sound \"GameData/a.wav\""},
  };
  for (const ScriptCase& each : cases) checkScriptCase(each, onEntering);
}

TEST_CASE("an action that never runs, or never stops, is found") {
  const std::vector<ScriptCase> cases{
      {"script-event", "on_entre { heal 1 }", "on_entre", "on_enter { heal 1 }"},
      {"script-event", "on-enter { heal 1 }", "on-enter", "on_enter { heal 1 }"},
      {"script-event", "on_zone_enter { heal 1 }", "on_zone_enter", "on_enter { heal 1 }"},
      {"script-event", "on_use { heal 1 }", "on_use"},
      {"script-event", "on_enter { heal 1 }\non_enter { heal 2 }", "on_enter"},
      {"script-event", "on_enter { heal 1 }\non_trigger_enter { heal 2 }", "on_enter"},
      {"script-event", "heal 1", "heal"},
      {"script-tick", "on_tick { damage 1 }", "on_tick"},
      {"script-tick", "on_enter { heal 1 }\non_tick { damage 1 }", "damage 1"},
      {"script-tick",
       "on_enter { wtflag 0 1 }\non_exit { wtflag 1 0 }\non_tick {\nif ($flag0 == 1)\ndamage "
       "1\nendif\n}",
       "damage 1"},
  };
  for (const ScriptCase& each : cases)
    checkScriptCase(each, [](std::string_view text) { return withActions(text); });
  checkScriptCase(
      {"script-event", "on_collect { give_xp 5 }", "on_collect", "on_pickup_collect { give_xp 5 }"},
      [](std::string_view text) { return withActions(text, "pickup"); },
      kYard + "pickup gate 0 0 1\n");
}

TEST_CASE("a script's keys and stats are checked as the reader takes them") {
  const std::vector<ScriptCase> cases{
      {"fog-density", "fog_color = (1, 1, 1)", "fog_color",
       "fog_color = (1, 1, 1)\nfog_density = 0.004"},
      {"fog-density", "fog_density = 0.01", "fog_density"},
      {"music-folder", "music = \"GameData/Worlds/Case/Music/Main.mp3\"",
       "\"GameData/Worlds/Case/Music/Main.mp3\"", "music = \"GameData/Worlds/Case/\""},
      {"music-folder", "music = \"GameData/a.wav\"", "\"GameData/a.wav\""},
      {"asset-missing", "music = \"GameData/Worlds/Next/\"", "\"GameData/Worlds/Next/\""},
      {"script-value", "ambient_light = (0,5, 0,5, 1)", "(0,5, 0,5, 1)",
       "ambient_light = (0.5, 0.5, 1)"},
      {"script-value", "ambient_light = (255, 0, 51)", "(255, 0, 51)",
       "ambient_light = (1, 0, 0.2)"},
      {"script-value", "fog_density = thin", "thin"},
      {"script-value", "stats { tint = vec3(1, 0, 0) }", "tint = vec3(1, 0, 0)",
       "stats { tint = (1, 0, 0) }"},
      {"script-value", "stats { size 3 }", "size 3", "stats { size = 3 }"},
      {"script-key", "ambient_ligth = (1, 1, 1)", "ambient_ligth", "ambient_light = (1, 1, 1)"},
      {"script-key", "on_enter { heal 1 }", "on_enter"},
  };
  const auto asBody = [](std::string_view text) {
    return fmt::format("entity \"gate\" : skyzone {{\n{}\n}}\n", text);
  };
  const std::string sky = kYard + "zone sky -20 -20 -5 20 20 30 name=gate\n";
  for (const ScriptCase& each : cases) checkScriptCase(each, asBody, sky);
  CHECK(complaintsOf(scriptedWorld(asBody("music = \"GameData/Worlds/Case/\""), sky)).empty());
}

const std::string kHurting =
    "on_enter {\nwtflag 0 1\nvar left = 0\n}\non_exit {\nwtflag 0 0\n}\n"
    "on_tick {\nif ($flag0 == 1)\n$left -= 1\nif ($left <= 0)\ndamage 5\nvar left = "
    "30\nendif\nendif\n}";

TEST_CASE("sound scripts are quiet") {
  std::string counter = "on_enter { var n = 0 }\non_tick {\n$n += 1\n";
  for (int step = 1; step <= 12; ++step)
    counter += fmt::format("if ($n == {0})\nspawn_pawn \"Walker\" {0} 0 5\nmsg \"Go\"\nendif\n",
                           step * 30);
  for (const std::string& script :
       {onEntering("get_worldflag seal\nif ($result == 1 && ($xp >= 0 || $mana != -1.5))\nteleport "
                   "9 2 -12\nelse\nmsg \"Sealed.\"\nendif"),
        onEntering("msg \"No\"\nif ($health < 50)\nmsg \"Yes|More\"\nstop\nendif\nplay_sound "
                   "\"GameData/a.wav\""),
        onEntering("var f = 1.0\n$f /= 0.5\n$g = $f * -2\nplayerstat luck += $g\nif ($luck > 0) "
                   "{\nheal 1\n}"),
        onEntering("# worldcheck: allow script-say\nsay \"For the log\""), withActions(kHurting),
        withActions(counter + "}"), replaceAll(withActions(kHurting), "\n", "\r\n")}) {
    INFO(script);
    CHECK(complaintsOf(scriptedWorld(script)).empty());
  }
}

TEST_CASE("a zone's exit under a sky zone is found, and its script is moved to a trigger") {
  const std::string pool = kYard + "zone water -4 -4 0 4 4 1 name=gate\n";
  const std::string script = withActions(kHurting, "skyzone");
  CHECK(complaintsOf(scriptedWorld(script, pool)).empty());
  const World world =
      scriptedWorld(script, pool + "zone sky -20 -20 -5 20 20 30 name=sky\n",
                    {{"GameData/Worlds/Case/sky.ozls", "entity \"sky\" : skyzone { }"}});
  CHECK(complaintsOf(world) == "0 script-exit");
  const edit::Change change = changeOf(
      world, check::fixRules(world, std::array<std::string_view, 1>{"script-exit"}).operation);
  CHECK(change.document[3].text == "trigger gate_trigger -4 -4 -0.8 4 4 3");
  CHECK(complaintsOf(edit::worldAfter(change, world)).empty());
}

TEST_CASE("a script that no event reaches by its name is found") {
  const auto named = [](std::string_view name) {
    return fmt::format("entity \"{}\" : pawn {{ actions {{ on_entity_death {{ give_xp 1 }} }} }}",
                       name);
  };
  checkScriptCase({"script-name", "walker", "walker", "Walker"}, named,
                  kYard + "npc Walker 0 0 0\n");
  const auto ofZone = [](std::string_view name) {
    return fmt::format("entity \"{}\" : skyzone {{ actions {{ on_enter {{ heal 1 }} }} }}", name);
  };
  checkScriptCase({"script-name", "copied_pool", "copied_pool", "gate"}, ofZone,
                  kYard + "zone water -4 -4 0 4 4 1 name=gate\n");
  CHECK(complaintsOf(scriptedWorld(onEntering("heal 1"), kGateYard,
                                   {{"GameData/Worlds/Next/gate.ozls", onEntering("heal 2")}})) ==
        "0 script-name");
}

TEST_CASE("an objective that nothing counts is found") {
  const auto complaintsFor = [](std::string_view stats, std::string_view command) {
    return complaintsOf(
        scriptedWorld(onEntering(command), kGateYard,
                      {{"GameData/Game/m.ozls",
                        "entity \"Case\" : mission { stats { world = Case objectives = Reach } }"},
                       {"GameData/Game/o.ozls",
                        fmt::format("entity \"Reach\" : objective {{ stats {{ {} }} }}", stats)}}));
  };
  CHECK(complaintsFor("type = reach", "objective Reach += 1").empty());
  CHECK(complaintsFor("type = reach", "heal 1") == "0 objective-stuck");
  CHECK(complaintsFor("count = 2", "heal 1") == "0 objective-stuck");
  CHECK(complaintsFor("type = kill count = 0", "heal 1") == "0 objective-stuck");
  CHECK(complaintsFor("type = kill cuont = 2", "heal 1") == "0 script-key");
}

TEST_CASE("an NPC's file that crashes the game is an error at its value") {
  const std::string file = "GameData/Pawn/PawnDefs/any.cfg";
  const World world = worldOf(kYard + "npc Ghoul 0 0 0\n",
                              {{file, "name=Ghoul\r\n; slow\r\nspeed = fast\r\nMaxHealth=5\r\n"}});
  const std::vector<check::FindingPtr> findings = scriptComplaints(world);
  REQUIRE(findings.size() == 2);
  CHECK(findings[0]->severity == check::Severity::Error);
  CHECK(findings[0]->place.line == 3);
  CHECK(findings[0]->place.columns == Columns{8, 12});
  CHECK(findings[1]->fixes.at(0).description == "Write maxHealth");
  CHECK(complaintsOf(worldOf(kYard, {{file, "speed=2"}})) == "0 npc-definition");
}

TEST_CASE("lines of a world that the game plays otherwise are found") {
  const std::string script = onEntering("teleport 10 2 10");
  const World low = scriptedWorld(script, kYard + "trigger gate -2 -2 -0.6 2 2 1\n");
  CHECK(complaintsOf(low) == "3 trigger-low");
  CHECK(withAllFixed(low, "trigger-low") == kYard + "trigger gate -2 -2 -0.6 2 2 3\n");
  CHECK(findingsOf(worldOf(kYard + "door d.glb 0 0 -0.5 0"), "door-idle").size() == 1);
  CHECK(complaintsOf(scriptedWorld(script, kGateYard + "trigger back 8 8 -0.6 12 12 4\n",
                                   {{"GameData/Worlds/Case/b.ozls",
                                     replaceAll(onEntering("teleport 0 2 9"), "gate", "back")}})) ==
        "0 teleport-chain");

  const ScriptFiles skies{{"GameData/Worlds/Case/s.png", ""},
                          {"GameData/Worlds/Case/far.ozls",
                           "entity \"far\" : skyzone { skybox = \"GameData/Worlds/Case/s.png\" "
                           "ambient_light = (1, 1, 1) }"}};
  const std::string farSky = "zone sky -20 -20 -5 20 20 30 name=far\n";
  const std::string plain = withActions("", "skyzone");
  CHECK(findingsOf(
            scriptedWorld(plain, kYard + "zone sky -2 -2 -5 2 2 30 name=gate\n" + farSky, skies),
            "sky-script")
            .size() == 1);
  const std::string nearSky = "zone sky -2 -2 -5 2 2 30 name=gate\n";
  const World hidden =
      scriptedWorld(plain, kYard + farSky + nearSky,
                    {{"GameData/Worlds/Case/far.ozls", "entity \"far\" : skyzone { }"}});
  CHECK(withAllFixed(hidden, "sky-script") == kYard + nearSky + farSky);
  const World dark =
      scriptedWorld(withActions("on_exit { restore_ambient }"), kGateYard + farSky, skies);
  CHECK(findingsOf(dark, "environment-reset").at(0)->fixes.at(0).description ==
        "Write set_ambient 1 1 1");
  const std::string murky = "zone water -2 -2 0 2 2 3 1 20 40 60 1 1 20 20 40 60 1 name=gate\n";
  CHECK(
      findingsOf(scriptedWorld(plain, kYard + murky + farSky, skies), "environment-reset").size() ==
      1);
}

TEST_CASE("a script of nothing but faults says that its list was cut short") {
  std::string commands;
  for (int line = 0; line < 400; ++line) commands += "xyzzy\n";
  const World world = scriptedWorld(onEntering(commands + "msg \"*\""));
  CHECK(findingsOf(world, "check-incomplete").size() == 1);
  CHECK(findingsOf(world, "script-crash").size() == 1);
}

}  // namespace
}  // namespace oz::test
