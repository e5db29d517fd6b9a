#include "language/language.hpp"

#include <fmt/core.h>

#include <random>

#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "language/links.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz::language {
namespace {

const std::string kLever =
    "entity \"lever\" : trigger {\n  actions {\n    on_enter { set_worldflag seal 1 }\n  }\n}\n";
const std::string kGate =
    "entity \"gate\" : trigger {\n  actions {\n    on_enter {\n      get_worldflag seal\n"
    "      if ($result == 1) // open\n        teleport 4 2 -8\n      endif\n    }\n  }\n}\n";
const std::string kYardText =
    "# --- Yard ---\nadd box 0 0 -0.5 40 1 30 0 flags=2176\ntrigger lever 1 1 -1 3 3 4\n"
    "trigger gate 5 5 -1 7 7 4\nPathNode a 0 0 0 next=b\nPathNode b 1 0 0\n";

World yardWith(const std::string& text, const std::string& gate = kGate) {
  return test::worldOf(text, {{"GameData/Worlds/Case/lever.ozls", kLever},
                              {"GameData/Worlds/Case/gate.ozls", gate},
                              {"GameData/Worlds/Next/World.ozone", "playerstart 0 0 0\n"},
                              {"GameData/Tex/old wall.png", ""},
                              {"GameData/Audio/drip.wav", ""}});
}

Text gateOf(const World& world) {
  return {world, world.assets().place().folder / "gate.ozls"};
}

Point pointOf(const Text& text, std::string_view part) {
  for (std::size_t line = 0; line < text.size(); ++line) {
    if (const std::size_t at = text.line(line).find(part); at != std::string_view::npos)
      return {line, at};
  }
  FAIL(part);
  return {};
}

// What the best offer types, at the end of a line of a world or at the ^ of a script.
std::string bestOffer(const std::string& typed) {
  const bool isScript = typed.find('^') != typed.npos;
  const Text text = isScript ? gateOf(yardWith(kYardText, replaceAll(typed, "^", "")))
                             : Text{yardWith(kYardText + typed)};
  const Offers offers = offersAt(text, isScript ? text.pointAt(typed.find('^')) : text.end());
  return offers.list.empty() ? "nothing" : offers.list[0].beforeCaret + offers.list[0].afterCaret;
}

std::vector<std::string> placesOf(const std::vector<Location>& locations) {
  std::vector<std::string> places;
  places.reserve(locations.size());
  for (const auto& [file, range] : locations)
    places.push_back(
        fmt::format("{}:{}:{}", pathText(file.filename()), range.begin.line, range.begin.column));
  return places;
}

TEST_CASE("help names the number, key, command or rule under the pointer") {
  const Text world{yardWith(kYardText + "# worldcheck: allow moire\n")};
  CHECK(helpAt(world, pointOf(world, "1 30"))->title == "height: the fifth number");
  CHECK_THAT(helpAt(world, pointOf(world, "flags"))->text,
             Catch::Matchers::EndsWith("UNLIT and TRANSLUCENT"));
  CHECK(helpAt(world, pointOf(world, "box"))->title == "box x y z w h d rot slot");
  CHECK(helpAt(world, pointOf(world, "moire"))->title.starts_with("moire: "));
  CHECK_FALSE(helpAt(world, {0, 3}));
  CHECK(usageAt(world, pointOf(world, "1 30"))->current == 5);
  const Text gate = gateOf(world.world());
  CHECK(helpAt(gate, pointOf(gate, "teleport"))->title == "teleport x height y");
  CHECK(helpAt(gate, pointOf(gate, "2 -8"))->title == "height: the second argument");
  CHECK(helpAt(gate, pointOf(gate, "on_enter"))->text ==
        "The player's eye comes into the trigger.");
}

TEST_CASE("a script's words are coloured by what the game makes of them") {
  const Text gate = gateOf(yardWith(kYardText));
  const auto inksOn = [&](std::string_view part) {
    std::vector<Ink> inks;
    for (const Span& span : coloursOf(gate, pointOf(gate, part).line)) inks.push_back(span.ink);
    return inks;
  };
  CHECK(inksOn("entity") == std::vector{Ink::Keyword, Ink::String, Ink::Name});
  CHECK(inksOn("on_enter") == std::vector{Ink::Event});
  CHECK(inksOn("if (") == std::vector{Ink::Keyword, Ink::Variable, Ink::Number, Ink::Comment});
  CHECK(inksOn("teleport") == std::vector{Ink::Command, Ink::Number, Ink::Number, Ink::Number});
}

TEST_CASE("keywords, keys, flags, paths and names are offered where they belong") {
  const auto inAction = [](std::string_view line) {
    return fmt::format("entity \"gate\" : trigger {{ actions {{ on_enter {{\n{}\n}} }} }}", line);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"add cy", "cyl "},
      {"box 0 0 0 1 1 1 texScaleV", "texScaleV="},
      {"box 0 0 0 1 1 1 facepy_al", "facepy_alpha="},
      {"box 0 0 0 1 1 1 flags=128unl", "2176"},
      {"box 0 0 0 1 1 1 tex=wall", "\"GameData/Tex/old wall.png\""},
      {"box 0 0 0 1", "nothing"},
      {"trigger le", "lever"},
      {"portal N", "Next"},
      {"npc br", "Brute"},
      {"PathNode c 0 0 0 next=a,b", "b"},
      {"# worldcheck: allow moire,step-r", "step-rise"},
      {"# a box", "nothing"},
      {inAction("tele^"), "teleport "},
      {inAction("ms^"), "msg \"\""},
      {inAction("get_worldflag s^"), "seal"},
      {inAction("play_sound \"dr^\""), "GameData/Audio/drip.wav"},
      {inAction("change_world N^"), "\"Next\""},
      {inAction("var left = 1\nif ($le^)"), "$left"},
      {inAction("msg \"tele^\""), "nothing"},
      {"entity \"gate\" : trigger { actions { on_ex^ } }", "on_exit {\n\t\n}"},
      {"entity \"gate\" : skyzone {\nfog_d^\n}", "fog_density = 0.004"},
      {"entity \"gate\" : mission { stats { world = N^ } }", "Next"},
      {"entity \"gate\" : sky^", "skyzone"}};
  for (const auto& [typed, offered] : cases) {
    INFO(typed);
    CHECK(bestOffer(typed) == offered);
  }
}

TEST_CASE("a name leads to its definition and to its uses, across files") {
  using Places = std::vector<std::string>;
  const Text world{yardWith(kYardText + "portal Next 0 0 0 1 1 1\n")};
  const Text gate = gateOf(world.world());
  CHECK(placesOf(definitionsAt(world, pointOf(world, "lever"))) == Places{"lever.ozls:0:8"});
  CHECK(placesOf(definitionsAt(world, {4, 22})) == Places{"World.ozone:5:9"});
  CHECK(definitionsAt(world, pointOf(world, "Next")).at(0).file.parent_path().filename() == "Next");
  CHECK(placesOf(definitionsAt(gate, pointOf(gate, "seal"))) == Places{"lever.ozls:2:29"});
  CHECK(placesOf(usesAt(gate, pointOf(gate, "seal"))) ==
        Places{"gate.ozls:3:20", "lever.ozls:2:29"});
  CHECK(placesOf(usesAt(gate, pointOf(gate, "gate"), false)) == Places{"World.ozone:3:8"});

  const Links links = linksOf(world.world());
  CHECK(links.teleports.at(0).eye == Vec3{4, -8, 2});
  CHECK(links.flags.at(0).setters == std::vector{test::itemOnLine(world.world(), 3).id()});
  CHECK(links.flags.at(0).readers == std::vector{test::itemOnLine(world.world(), 4).id()});
}

TEST_CASE("a finding about one word of a world has that word's range") {
  for (const auto& [line, word] : {std::pair{"box 0 0 1 2 2 2 tex=gone.png", "tex=gone.png"},
                                   {"add bxo 0 0 1 2 2 2", "bxo"},
                                   {"portal Nowhere 0 0 0 2 2 4 0 0 2", "Nowhere"},
                                   {"zone lava 0 0 0 2 2 4 name=gate", "lava"}}) {
    const Text text{yardWith(kYardText + "playerstart 15 9 0 0\n" + line)};
    const std::vector<Problem> problems =
        problemsIn(text, check::checkWorld(text.world(), check::Routes::Skip)->findings);
    const auto isIt = [&, sought = word](const Problem& each) {
      return text.slice(each.range) == sought;
    };
    CHECK(std::ranges::count_if(problems, isIt) == 1);
  }
}

TEST_CASE("the outline has sections with their entities, and a script's actions") {
  const World world = yardWith(kYardText);
  const std::vector<Heading> outline = outlineOf(Text{world});
  REQUIRE(outline.size() == 1);
  CHECK(outline[0].name == "Yard");
  CHECK(outline[0].range.end.line == 5);
  CHECK(outline[0].children.at(1).name == "gate");
  CHECK(outlineOf(gateOf(world)).at(0).children.at(0).name == "on_enter");
}

TEST_CASE("an edit of a world's text gives the bytes that it would in any text editor") {
  std::mt19937 random{1};
  for (const std::string start : {"", "a", "a\n", "a\nbb\n\nc", "a\r\nbb\r\nc\r\n"}) {
    for (int round = 0; round < 150; ++round) {
      const Text text{World{Document::parse(start)}};
      const auto anyPoint = [&] {
        return text.clamped({random() % (text.size() + 1), random() % 3});
      };
      const std::array points{anyPoint(), anyPoint()};
      const TextEdit edit{{std::min(points[0], points[1]), std::max(points[0], points[1])},
                          std::array{"", "x", "\n", "a\n", "\nbb\ny"}[random() % 5]};
      const std::string plain =
          text.slice({{}, edit.range.begin}) + edit.text + text.slice({edit.range.end, text.end()});
      INFO(start << " to " << plain);
      CHECK(editedDocument(text, edit).text() ==
            (start.find('\r') == start.npos ? plain : replaceAll(plain, "\n", "\r\n")));
    }
  }
}

TEST_CASE("every question about a damaged text has an answer within it") {
  std::mt19937 random{2};
  const std::vector<std::string> pieces{
      "{",   "}",         "\"",           "\n",      " ",     "$",       "=", "(",
      ")",   "\xFF",      "\r",           "#",       ",",     "é",       ":", "else",
      "if ", "msg ",      "$a ",          "stats {", "tex=",  "end",     "-", "/",
      "*",   "on_tick {", "fog_color = ", "var ",    "goto ", "music = "};
  for (int round = 0; round < 120; ++round) {
    std::string bytes = round % 4 == 0 ? kYardText : kGate;
    for (int change = 0; change < 5; ++change)
      bytes.replace(random() % bytes.size(), random() % 4, pieces[random() % pieces.size()]);
    INFO(bytes);
    const Text text = round % 4 == 0 ? Text{yardWith(bytes)} : gateOf(yardWith(kYardText, bytes));
    const auto isWithin = [&](Range range) {
      return range.begin <= range.end && range.end.line < text.size() &&
             range.end.column <= text.line(range.end.line).size();
    };
    bool allWithin = true;
    for (const Problem& problem : problemsIn(text, {}))
      allWithin = allWithin && isWithin(problem.range);
    for (const Heading& heading : outlineOf(text)) allWithin = allWithin && isWithin(heading.range);
    for (std::size_t line = 0; line < text.size(); ++line) {
      for (const Span& span : coloursOf(text, line))
        allWithin = allWithin && isWithin(onLine(line, span.begin, span.end));
      const Point point = text.clamped({line, random() % (text.line(line).size() + 1)});
      allWithin = allWithin && isWithin(offersAt(text, point).replaced) &&
                  isWithin(helpAt(text, point).value_or(Help{}).range);
      allWithin = allWithin && !usageAt(text, point).value_or(Usage{{""}}).parts.empty() &&
                  usesAt(text, point).size() < bytes.size();
    }
    CHECK(allWithin);
  }
}

}  // namespace
}  // namespace oz::language
