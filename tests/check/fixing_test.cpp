#include <map>
#include <set>

#include "any_world.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"
#include "checking.hpp"
#include "edit/kits/placed.hpp"
#include "support/places.hpp"

namespace oz::test {
namespace {

// The findings of each rule. Remarks on the whole world, and faces that differ in tiling alone,
// are left out: see docs/checks.md.
std::map<std::string_view, std::size_t> tallyOf(const World& world) {
  std::map<std::string_view, std::size_t> tally;
  const check::ReportPtr report = check::checkWorld(world);
  for (const check::FindingPtr& finding : report->findings) {
    const bool isRemark = finding->severity == check::Severity::Info && finding->place == Place{};
    if (!isRemark) ++tally[finding->cause == "tiling" ? "tiling" : finding->rule];
  }
  return tally;
}

// Applies each rule's fixes, and says what is wrong afterwards.
std::string harmOfFixing(const World& world, std::size_t& fixed) {
  std::set<std::string_view> rules;
  const check::ReportPtr report = check::checkWorld(world);
  for (const check::FindingPtr& finding : report->findings) {
    if (!finding->fixes.empty()) rules.insert(finding->rule);
  }
  auto before = tallyOf(world);
  std::string harm;
  for (const std::string_view rule : rules) {
    const check::FixResult result = check::fixRules(world, std::array{rule});
    if (result.fixed == 0) continue;
    fixed += result.fixed;
    auto after = tallyOf(edit::worldAfter(edit::apply(world, result.operation).value(), world));
    const auto own = [&](auto& tally) {
      return tally[rule] + (rule == "z-fight" ? tally["tiling"] : 0);
    };
    if (own(after) + result.fixed > own(before))
      harm += fmt::format("{} leaves its findings. ", rule);
    for (const auto& [other, count] : after) {
      if (count > before[other] && other != "tiling" && !check::isMisreading(rule))
        harm += fmt::format("{} adds {}. ", rule, other);
    }
  }
  return harm;
}

TEST_CASE("on the sample worlds, each rule's fixes remove their findings and add no other") {
  for (const Path& file : sampleWorlds()) {
    INFO(pathText(file));
    std::size_t fixed = 0;
    CHECK_THAT(harmOfFixing(loadWorld(file).value(), fixed), Catch::Equals(""));
    CHECK(fixed > 0);
  }
}

TEST_CASE("on any world, each rule's fixes remove their findings and add no other") {
  seedProperties();
  std::size_t fixed = 0;
  CHECK(rc::check([&] {
    std::string text = kYard;
    for (int count = anyOf(2, 12); count > 0; --count) text += anyLine() + "\n";
    const std::string harm = harmOfFixing(worldOf(text), fixed);
    RC_ASSERT((harm.empty() ? "" : harm + text) == std::string{});
  }));
  CHECK(fixed > 0);
}

TEST_CASE("a fix that would do harm is not offered, and the next is made") {
  // Lifted, this roof would lie in the plane of the one beside it.
  const std::string beside =
      kYard + "add box 3 0 5.55 6 1 6 0 tex=a.png\nadd box 3 0 2.525 1 5.05 1 0\n";
  const World world = worldOf(beside + "add box -1 0 4.5 4 1 4 0\n");
  const check::FindingPtr trap = findingsOf(world, "headroom-trap").at(0);
  REQUIRE(complaintsOf(textAfter(world, trap->fixes.at(0))) == "5 z-fight");
  const check::TriedFixes tried = check::tryFixes(world, {}, JobControl{});
  CHECK(check::withOfferedFixes({trap}, tried).at(0)->fixes.at(0).description ==
        "Raise the ceiling to z 5.3");
  CHECK(withAllFixed(world, "headroom-trap") == beside + "add box -1 0 5.8 4 1 4 0\n");
}

TEST_CASE("where every fix would do harm, none is offered or made, and the reason is given") {
  const std::string text = kYard + "add box 0 0 4.5 4 1 4 0\nlight point 0 0 5.7 255 255 255 1 9\n";
  const World world = worldOf(text);
  const check::TriedFixes tried = check::tryFixes(world, {}, JobControl{});
  CHECK(tried.offered(*findingsOf(world, "headroom-trap").at(0)).empty());
  const check::FixResult result =
      check::fixRules(world, std::array<std::string_view, 1>{"headroom-trap"});
  CHECK(check::leftText(result) ==
        ", and 1 finding left. A fix would add a finding of light-buried");
  CHECK(changeOf(world, result.operation).document.text() == text);
}

TEST_CASE("a fix is refused once a line that it was measured from has changed") {
  for (const auto& [rule, lines] :
       std::map<std::string_view, std::string>{{"step-rise", "add box 0 0 0.5 4 1 4 0"},
                                               {"headroom-trap", "add box 0 0 4.5 4 1 4 0"},
                                               {"entity-floating", "npc Walker 0 0 9"},
                                               {"entity-buried", "pickup Key 0 0 -0.5"},
                                               {"top-anchor", "cyl 0 0 0 1 1 4"},
                                               {"phantom-cube", "trigger Gate -2 -2 0 2 2 6"},
                                               {"z-fight", "box 0 0 -0.5 4 1 4 texPath=a.png"}}) {
    INFO(rule);
    const World world = worldOf(kYard + lines);
    const check::FindingPtr finding = findingsOf(world, rule).at(0);
    edit::Change draft{world.document()};
    draft.document.replace(itemOnLine(world, 1).id(), "add box 0 0 -0.8 40 1 40 0");
    const Result<void> done =
        edit::repair(draft, world.updated(draft.document), finding->fixes.at(0).repair);
    REQUIRE_FALSE(done.has_value());
    CHECK(done.error().message ==
          "That fix is out of date. A line that it was measured from has been changed since");
  }
}

TEST_CASE("an open edge is closed by the ridge kit: round a floor, or along one side") {
  const std::string walls =
      "add box 0 21 5 44 12 2 0\nadd box 0 -21 5 44 12 2 0\nadd box 21 0 5 2 12 40 0\n";
  for (const auto& [lines, outline] :
       {std::pair<std::string, std::string>{"", "floor"}, {walls, "line"}}) {
    const World fixed = worldOf(withAllFixed(worldOf(kYard + lines), "world-leak"));
    INFO(fixed.document().text());
    CHECK(check::checkWorld(fixed)->counts.warnings == 0);
    REQUIRE(fixed.groups().size() == 1);
    const edit::Kit kit = edit::openKit(fixed, fixed.groups()[0].heading).value().kit;
    CHECK(kit.values.at("style") == "crags");
    CHECK(kit.values.at("outline") == outline);
  }
}

TEST_CASE("among many fixes, only the harmful ones are left") {
  constexpr int kRoofs = 60;
  std::string text = "add box 0 0 -0.5 1300 1 40 0\nplayerstart 0 15 0 0\n";
  for (int roof = 0; roof < kRoofs; ++roof) {
    text += fmt::format("add box {} 0 4.5 4 1 4 0\n", roof * 10);
    if (roof % 4 == 0) text += fmt::format("light point {} 0 5.7 255 255 255 1 9\n", roof * 10);
  }
  const check::FixResult result =
      check::fixRules(worldOf(text), std::array<std::string_view, 1>{"headroom-trap"});
  CHECK(result.left == kRoofs / 4);
  CHECK(result.fixed == kRoofs - kRoofs / 4);
}

TEST_CASE("a finding about a word names its columns") {
  const std::string line = "box 0 0 1 2 2 2 colour=red";
  const Columns columns = findingsOf(worldOf(kYard + line), "unknown-key").at(0)->place.columns;
  CHECK(line.substr(columns.begin, columns.end - columns.begin) == "colour=red");
}

TEST_CASE("thousands of zones or solids hide no finding behind them") {
  constexpr int kMany = 2500;
  std::string zones = kYard;
  std::string solids = "playerstart 0 0 1 0\n";
  for (int count = 0; count < kMany; ++count) {
    zones += fmt::format("zone gravity 0 0 0 9 9 9 name=a{} gravity=9\n", count);
    solids += fmt::format("add box {} 0 0 1 1 1 0\n", -count);
  }
  zones += "zone water 0 0 0 10 10 10 name=lake\nzone reverb 1 1 1 2 2 2 name=cave gravity=9\n";
  CHECK(findingsOf(worldOf(zones), "zone-overridden").size() == kMany + 1);
  solids +=
      "add box 9 0 0 1 1 1 0\nintersect box 0 0 0 9000 9 9 0\nintersect box -2000 0 0 4004 9 9 0\n";
  CHECK(findingsOf(worldOf(solids), "intersect-deletes").size() == 1);
}

TEST_CASE("a check that stops at a cap says so") {
  std::string allows = kYard;
  std::string script = "entity a : skyzone {\n";
  for (int count = 0; count < 300; ++count) {
    allows += "# worldcheck: allow nothing\n";
    script += "no_such_key = 1\n";
  }
  CHECK(findingsOf(worldOf(allows), "check-incomplete").size() == 1);
  CHECK(findingsOf(worldOf(kYard, {{"GameData/Worlds/Case/a.ozls", script + "}"}}),
                   "check-incomplete")
            .size() == 1);
  CHECK(findingsOf(worldOf(kYard + "box 0 0 1 2 2 2 a=1 b=1 c=1 d=1 e=1"), "check-incomplete")
            .size() == 1);
}

}  // namespace
}  // namespace oz::test
