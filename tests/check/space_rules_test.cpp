#include "checking.hpp"
#include "support/places.hpp"

namespace oz::test {
namespace {

using check::Severity;

std::size_t warningsOf(const World& world, std::string_view rule) {
  return check::countFindings(findingsOf(world, rule)).warnings;
}

std::size_t trapsIn(const std::string& text) {
  return warningsOf(worldOf(text), "headroom-trap");
}

std::size_t risesIn(const std::string& brushes) {
  return warningsOf(worldOf(kYard + brushes), "step-rise");
}

TEST_CASE("a rise is a finding from over 0.9 up to 1.1") {
  CHECK(risesIn("add box 0 0 0.45 4 0.9 4 0") == 0);
  CHECK(risesIn("add box 0 0 0.46 4 0.92 4 0") == 1);
  CHECK(risesIn("add box 0 0 0.55 4 1.1 4 0") == 1);
  CHECK(risesIn("add box 0 0 0.56 4 1.12 4 0") == 0);
}

TEST_CASE("only a ledge that a player could step onto is a step") {
  CHECK(risesIn("add box 0 0 0.5 8 1 0.75 0") == 1);
  CHECK(risesIn("add box 0 0 0.5 8 1 0.7 0") == 0);
  CHECK(risesIn("add box 0 0 0.5 1.4 1 1.4 0") == 0);
  CHECK(risesIn("add box 0 0 0.5 1 1 1 0\nadd box 1 0 0.5 1 1 1 0") == 2);
  CHECK(risesIn("add box 0 0 0.5 4 1 4 0\nadd box 0 0 3.5 4 1 4 0") == 0);
  CHECK(risesIn("add box 0 0 0.5 4 1 4 0\nadd box 0 0 0.25 6 0.5 6 0") == 0);
  CHECK(risesIn("add box 0 0 0.5 4 1 4 0 flags=268435456") == 0);
  // Trim at the foot is too shallow to stand on, so it takes nothing off the rise.
  CHECK(risesIn("add box 0 0 0.5 4 1 4 0\nadd box 0 0 0.25 4.4 0.5 4.4 0") == 1);
}

TEST_CASE("a tall step is shown at its riser, and lowering it changes one line") {
  const World world = worldOf(kYard + "add box 4 0 0.55 2 1.1 2 0  texScaleU=1.50\n");
  const check::FindingPtr finding = findingsOf(world, "step-rise").at(0);
  CHECK(finding->label == "rise 1.1");
  CHECK(finding->shapes.size() == 4);
  CHECK(finding->other == itemOnLine(world, 1).id());
  CHECK(textAfter(world, finding->fixes.at(0)) ==
        kYard + "add box 4 0 0.45 2 0.9 2 0  texScaleU=1.50\n");
  CHECK(complaintsOf(textAfter(world, finding->fixes.at(1))).empty());
}

TEST_CASE("a flight is re-spaced between its floor and its landing") {
  const std::string landing = "add box 6 0 2 6 4 4 0\n";
  const World world = worldOf(
      kYard + "add box -4.5 0 0.5 3 1 4 0\nadd box -1.5 0 1 3 2 4 0\nadd box 1.5 0 1.5 3 3 4 0\n" +
      landing);
  CHECK(warningsOf(world, "step-rise") == 4);
  const std::string fixed = withAllFixed(world, "step-rise");
  CHECK(fixed == kYard +
                     "add box -4.875 0 0.4 2.25 0.8 4 0\nadd box -2.625 0 0.8 2.25 1.6 4 0\n"
                     "add box -0.375 0 1.2 2.25 2.4 4 0\nadd box 1.875 0 1.6 2.25 3.2 4 0\n" +
                     landing);
  CHECK(complaintsOf(fixed).empty());
}

TEST_CASE("a podium gets half steps, so that no tier becomes too high to climb") {
  const std::string tiers = "add box 0 0 0.5 16 1 16 0\n";
  const std::string top = "add box 0 0 1.5 8 1 8 0\n";
  const std::string fixed = withAllFixed(worldOf(kYard + tiers + top), "step-rise");
  CHECK(fixed.find(tiers) != std::string::npos);
  CHECK(complaintsOf(fixed).empty());
}

TEST_CASE("a carved pit gets half steps that the cut does not take away") {
  const World world =
      worldOf("add box 0 0 -2 40 4 40 0\nsub box 0 0 0 8 2 8 0 flags=32\nplayerstart 15 15 0\n");
  const check::FindingPtr finding = findingsOf(world, "step-rise").at(0);
  CHECK(warningsOf(worldOf(textAfter(world, finding->fixes.at(0))), "step-rise") == 0);
}

TEST_CASE("stairs with legal rises and short treads stop the player") {
  CHECK(complaintsOf(kYard + "add box 0.25 0 0.35 0.5 0.7 4 0\nadd box 2.5 0 0.7 4 1.4 4 0") ==
        "4 tread-short");
  CHECK(
      complaintsOf(kYard + "add box 0.1 0 0.35 0.8 0.7 4 0\nadd box 2.5 0 0.7 4 1.4 4 0").empty());
}

TEST_CASE("a gap is a trap from 2.8 to under 5.05") {
  CHECK(trapsIn(kYard + "add box 0 0 3.28 4 1 4 0") == 0);
  CHECK(trapsIn(kYard + "add box 0 0 3.3 4 1 4 0") == 1);
  CHECK(trapsIn(kYard + "add box 0 0 5.53 4 1 4 0") == 1);
  CHECK(trapsIn(kYard + "add box 0 0 5.55 4 1 4 0") == 0);
}

TEST_CASE("the traps that the game's validator misses are found") {
  for (const std::string& text : {
           kYard + "add box 0 0 4.5 1.5 1 20 0",
           kYard + "add box 0 0 5 10 10 10 0\nsub box 0 0 2 4 4 12 0",
           kYard + "add pln 0 0 4 0 0 1 0",
           kYard + "add box 0 0 5",
           kYard + "add box 0 0 4.5 -4 1 4 0",
           kYard + "add box 0 0 6.5 4 1 4 0\nzone reverb -20 -20 0 20 20 10 name=moon gravity=6",
           std::string{"add box 0 0 -0.5 600 1 600 0\nadd box 4 0 4.5 1.9 1 20 0"},
           std::string{"add box 0 0 -0.5 3 1 600 0\nadd box 0 0 4.5 3 1 600 0"},
           std::string{"add box 0 8 -0.5 4 1 4 0\nadd box 0 0 4.5 20 1 4 90"},
       }) {
    INFO(text);
    CHECK(trapsIn(text) == 1);
    CHECK(trapsIn(withAllFixed(worldOf(text), "headroom-trap")) == 0);
  }
}

TEST_CASE("the traps that the game's validator miscounts are counted by place") {
  CHECK(trapsIn(kYard + "add box 0 0 4.5 4 1 4 0\nsub box 0 0 4.5 6 2 6 0") == 0);
  CHECK(trapsIn("add box 8 0 -0.5 4 1 4 0\nadd box 0 0 4.5 20 1 4 90") == 0);
  CHECK(trapsIn(kYard + "add box 0 0 4.5 12 1 12 0") == 1);
  CHECK(trapsIn(kYard + "add box 0 0 4.5 4 1 4 0\nadd box 0 0 9.5 4 1 4 0") == 2);
  CHECK(trapsIn(kYard + "add box 0 0 4.5 4 1 4 0\nadd box 4 0 5 4 1 4 0") == 1);
  CHECK(trapsIn(kYard + "add box 0 0 4.5 12 1 4 0\nadd box 0 0 2 1 4 4 0") == 2);
  CHECK(trapsIn(kYard + "add box 0 0 4.5 4 1 4 0\nzone gravity -9 -9 0 9 9 9 name=a gravity=40") ==
        0);
  CHECK(trapsIn(kYard + "add box 0 0 4.5 4 1 4 0\nzone gravity -9 -9 0 9 9 9 name=a gravity=0") ==
        0);
}

TEST_CASE("a low ceiling is no trap where the player is in water or on a ladder") {
  const std::string bridge = kYard + "add box 0 0 4.5 8 1 8 0\n";
  CHECK(trapsIn(bridge + "zone water -9 -9 0 9 9 1 name=pool") == 0);
  CHECK(trapsIn(bridge + "zone ladder -9 -9 0 9 9 4 name=vines") == 0);
  CHECK(trapsIn(bridge + "zone water -9 -9 -3 9 9 -1 name=below") == 1);
  const auto bank =
      findingsOf(worldOf(bridge + "zone water -9 -9 0 0 9 1 name=pool"), "headroom-trap");
  CHECK(bank.at(0)->shapes == std::vector<Aabb>{{{0.75F, -4, 0}, {4, 4, 4}}});
}

TEST_CASE("an eave too narrow to get under is an info with no fix") {
  const auto findings = findingsOf(
      worldOf(kYard + "add box 0 0 2 4 4 4 0\nadd box 0 0 4.5 5 1 5 0"), "headroom-trap");
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]->severity == Severity::Info);
  CHECK(findings[0]->fixes.empty());
}

TEST_CASE("a trap is drawn as its volume, and the fix lifts a roof or thins a lintel") {
  const World world = worldOf(kYard + "add box 0 0 4.5 4 1 6 0\n");
  const check::FindingPtr finding = findingsOf(world, "headroom-trap").at(0);
  CHECK(finding->label == "gap 4");
  CHECK(finding->shapes == std::vector<Aabb>{{{-2, -3, 0}, {2, 3, 4}}});
  CHECK(textAfter(world, finding->fixes.at(0)) == kYard + "add box 0 0 5.55 4 1 6 0\n");
  CHECK(withAllFixed(worldOf(kYard + "add box 0 0 7 4 6 6 0\n"), "headroom-trap") ==
        kYard + "add box 0 0 7.525 4 4.95 6 0\n");
}

TEST_CASE("spawns are judged on true collision") {
  const std::string floor{kFloor};
  CHECK(complaintsOf(kYard + "box 15 15 1 4 4 4 0") == "2 spawn-buried");
  CHECK(complaintsOf(kYard + "add box 15 0 3 1 8 40 0") == "2 spawn-buried");
  CHECK(complaintsOf(kYard + "add box 15 15 1 2 2 2 0") == "2 spawn-buried");
  CHECK(complaintsOf(kYard + "add box 16.2 15 2 2 4 2 0") == "2 spawn-buried");
  CHECK(complaintsOf(floor + "playerstart 100 0 0 0") == "2 spawn-void");
  CHECK(complaintsOf(floor + "add box 15 15 2 4 4 4 0 flags=268435456\nplayerstart 15 15 1 0")
            .empty());
  CHECK(
      findingsOf(worldOf("add box 0 0 5 20 14 20 0\nsub box 0 0 4 16 8 16 0\nplayerstart 0 0 0 0"),
                 "spawn-buried")
          .empty());
  CHECK(findingsOf(worldOf(floor + "playerstart 0 0 -0.6 0"), "spawn-buried").at(0)->severity ==
        Severity::Info);
  CHECK(complaintsOf(kYard + "playerstart 0 0 0 0") == "3 spawn-multiple");
  CHECK(complaintsOf(floor) == "0 spawn-none");
  CHECK(complaintsOf("heightmap not_at_hand.png ground.png 0 0 0 1 90 5 90\nplayerstart 0 0 0")
            .empty());
}

TEST_CASE("coplanar faces fight only where they show and differ") {
  const std::string rug = "add box 0 0 -0.5 4 1 4 0 texPath=rug.png\n";
  CHECK(complaintsOf(kYard + rug) == "3 z-fight");
  CHECK(complaintsOf(kYard + "add cyl 0 0 0 2 2 0.5 16 0 texPath=rug.png") == "3 z-fight");
  CHECK(complaintsOf(kYard + "add pln 0 0 0 0 0 1 0 texPath=rug.png") == "3 z-fight");
  CHECK(complaintsOf(kYard + "add box 0 0 -0.5 4 1 4 30 texPath=rug.png") == "3 z-fight");
  CHECK(complaintsOf(kYard + "add box 0 0 -0.5 4 1 4 0").empty());
  CHECK(complaintsOf(kYard + "add box 0 0 -0.48 4 1 4 0 texPath=rug.png").empty());
  CHECK(complaintsOf(kYard + rug + "add box 0 0 1 5 2 5 0").empty());
  CHECK(complaintsOf(kYard + "add box 0 0 -0.5 4 1 4 0 texPath=rug.png flags=32").empty());
  CHECK(complaintsOf(kYard + "add box 0 0 -0.5 4 1 4 0 tex=rug.png flags=64 cutoff=2").empty());
}

TEST_CASE("the smaller of two fighting faces is brought out, or else the larger is set back") {
  const auto fixed = [](const std::string& text) { return withAllFixed(worldOf(text), "z-fight"); };
  const std::string rug = "add box 0 0 -0.5 4 1 4 0 texPath=rug.png\n";
  const std::string raised = "add box 0 0 -0.49 4 1.02 4 0 texPath=rug.png\n";
  CHECK(fixed(kYard + rug) == kYard + raised);
  CHECK(fixed(rug + kYard) == raised + kYard);
  CHECK(fixed(kYard + "add pln 0 0 0 0 0 1 0 tex=a.png") ==
        kYard + "add pln 0 0 0.02 0 0 1 0 tex=a.png");
  // Grown to a height of 1, it would have twice the repeats.
  CHECK(fixed(kYard + "add box 0 0 -0.495 4 0.99 4 0 tex=a.png") ==
        kYard + "add box 0 0 -0.475 4 0.99 4 0 tex=a.png");
  const std::string wall = kYard + "add box 0 0 4 12 8 1 90\n";
  CHECK(fixed(wall + "add box 0 0 4 3 3 1 90 tex=a.png") ==
        wall + "add box 0 0 4 3 3 1.04 90 tex=a.png");
  CHECK(fixed(kYard + "add box 20 0 -0.5 4 1 4 0 tex=a.png") ==
        kYard + "add box 20 0 -0.49 4 1.02 4 0 tex=a.png");
  // Brought out, the lining would make a step of 0.92.
  const std::string lining = "add box 0 0 0.45 6 0.9 6 0 tex=a.png\n";
  CHECK(fixed(kYard + lining + "add box 6 0 0.45 10 0.9 10 0") ==
        kYard + lining + "add box 6 0 0.44 10 0.88 10 0");
}

TEST_CASE("the sample worlds warn where they should") {
  for (const Path& file : sampleWorlds()) {
    const std::string name = pathText(file.parent_path().filename());
    INFO(name);
    const Result<World> world = loadWorld(file);
    REQUIRE(world.has_value());
    const std::size_t spawnsOverNothing = file.stem() == "TestMapEditorIsUsable" ? 1 : 0;
    CHECK(findingsOf(*world, "spawn-void").size() == spawnsOverNothing);
    CHECK(check::countFindings(findingsOf(*world)).errors ==
          findingsOf(*world, "zone-unnamed").size() + spawnsOverNothing);
    if (name == "Sektor_01_SilentPines" || name == "KryoArchipel_Severny") {
      for (const char* rule : {"step-rise", "headroom-trap", "moire"})
        CHECK(warningsOf(*world, rule) == 0);
    }
    if (name == "Citadel_AstralMind") CHECK(warningsOf(*world, "step-rise") > 0);
    if (name == "Dust_Ravine") CHECK(warningsOf(*world, "moire") > 50);
  }
}

}  // namespace
}  // namespace oz::test
