#include <fmt/core.h>

#include "base/noise.hpp"
#include "base/text.hpp"
#include "check/cost/worst_view.hpp"
#include "checking.hpp"
#include "support/models.hpp"

namespace oz::check {
namespace {

std::size_t callsOf(std::string_view text) {
  return measureCost(test::worldOf(text)).total.calls;
}

std::size_t callsSeen(std::string_view text, const Camera& camera) {
  return viewCost(measureCost(test::worldOf(text)), camera).calls;
}

// Boxes of six calls each on a circle, or on a part of one.
std::string boxesOnArc(int count, float radius, float degrees) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    const Vec3 at =
        lookDirection(degrees * static_cast<float>(index) / static_cast<float>(count)) * radius;
    text += fmt::format("box {} {} {} 1 1 1 0 flags=268435456\n", at.x, at.y, 2 * (index % 9));
  }
  return text;
}

std::vector<FindingPtr> viewCostFindings(std::string_view text) {
  std::vector<FindingPtr> findings = checkWorld(test::worldOf(text))->findings;
  std::erase_if(findings, [](const FindingPtr& finding) { return finding->rule != "view-cost"; });
  return findings;
}

TEST_CASE("cost: each line takes the calls that the game makes for it") {
  const auto [line, calls] = GENERATE(table<std::string, std::size_t>({
      {"box 0 0 0 2 2 2 0", 1},
      {"box 0 0 0 2 2 2 0 3 texPath=a.png texScaleU=2 texOffsetV=1 texSlot=2", 1},
      {"sub box 0 0 0 2 2 2 0", 1},
      {"box 0 0 0 2 2 2 0 flags=268435456", 6},
      {"box 0 0 0 2 2 2 0 facepy_texScaleU=1", 6},
      {"box 0 0 0 2 2 2 0 material=Brass", 6},
      {"box 0 0 0 2 2 2 0 alpha=0.5", 6},
      {"box 0 0 0 2 2 2 0 flags=16", 0},
      {"box 0 0 0 2 2 2 0 flags=32", 0},
      {"box 0 0 0 2 2 2 0 faceny_flags=32", 5},
      {"box 0 0 0 2 2 2 0 facepy_flags=16384", 7},
      {"cyl 0 0 0 1 1 4 16 0 flags=2048", 6},
      {"cyl 0 0 0 0 1 4 16 0 flags=2048", 5},
      {"pln 0 0 0 0 0 1 0 flags=2048", 1},
      {"sph 0 0 0 1 texPath=a.png", 1},
      {"sph 0 0 0 1 flags=2048", 0},
      {"heightmap a.png b.png 0 0 0 1 9 1 9\nheightmap a.png b.png 0 0 0 1 9 1 9", 1},
      {"trigger Gate 0 0 0 2 2 4", 1},
      {"playerstart 0 0 0 0", 0},
      {"Mesh.Static a.glb 0 0", 0},
  }));
  INFO(line);
  CHECK(callsOf(line) == calls);
}

TEST_CASE("cost: a mesh takes a call for each primitive, for each line, saved or not") {
  const std::string primitive = R"({"attributes": {"POSITION": 0}, "material": 0})";
  const std::string threeParts =
      replaceAll(test::triangleGltf(), primitive, primitive + "," + primitive + "," + primitive);
  const World world = test::worldOf(
      "Mesh.Static GameData/m.gltf 0 0 0 0\nMesh.Static GameData/m.gltf 9 0 0 0\n"
      "Mesh.Static GameData/new.gltf 0 9 0 0\n",
      {{"GameData/m.gltf", threeParts}, {"GameData/triangle.bin", test::triangleBuffer()}});
  CHECK(measureCost(world).total.calls == 7);
  CHECK(measureCost(world).unreadModels == 1);

  const Path unsaved = *world.assets().place().root / "GameData" / "new.gltf";
  const LaidFiles files{{unsaved, std::make_shared<const std::string>(threeParts)}};
  const WorldCost after =
      measureCost(world.withAssets(world.assets().withUnsaved(files), world.profile()));
  CHECK(after.total.calls == 9);
  CHECK(after.unreadModels == 0);
}

TEST_CASE("cost: a view leaves out what the game culls, and nothing else") {
  const Camera alongX{.yaw = 90};
  CHECK(callsSeen("box 50 0 0 2 2 2 0\nbox -50 0 0 2 2 2 0\nbox 0 50 0 2 2 2 0", alongX) == 1);
  CHECK(callsSeen("box 10 0 0 1 99 99 0\nbox 50 0 0 2 2 2 0", alongX) == 2);
  CHECK(callsSeen("box 10 0 0 1 99 99 0 flags=1\nbox 50 0 0 2 2 2 0", alongX) == 6);
  CHECK(callsSeen("box -50 0 0 2 2 2 0 flags=8", alongX) == 6);
  CHECK(callsSeen("box 50 0 0 2 2 2 0 flags=2", alongX) == 0);
  CHECK(callsSeen("box -1.9 0 0 2 2 2 0", alongX) == 1);
  CHECK(callsSeen("box -2.1 0 0 2 2 2 0", alongX) == 0);
  CHECK(callsSeen("box 4100 0 0 2 2 2 0", alongX) == 0);
}

TEST_CASE("cost: each line is counted once, under its group or else its section") {
  const WorldCost cost = measureCost(test::worldOf(
      "box 0 0 0 2 2 2 0\n# --- Camp ---\nbox 9 0 0 2 2 2 0\nbox 9 9 0 2 2 2 0\n"
      "# kit torch v=1 from=5,5,0 to=5,5,0 title=Torch\nbox 5 5 0 1 1 1 0 flags=2048\n"
      "light point 0 0 3 255 255 255 1 9\n"
      "ParticleEmitter flame 0 0 2 rate=30 life=0.6\n# end kit\n"
      "# --- Start ---\nplayerstart 0 0 0 0\n"));
  std::vector<std::string> rows;
  for (const GroupCost& group : cost.groups)
    rows.push_back(fmt::format("{} {} {}", group.kind, group.name, group.cost.calls));
  CHECK(join(rows, ", ") == "kit Torch 6, section Camp 2, section Top of the file 1");
  CHECK(cost.total == Cost{9, 1, 18});
  CHECK(viewCost(cost, {.eye = {5, 40, 0}}).byGroup == std::vector<std::size_t>{6, 2, 1});
}

TEST_CASE("cost: view-cost warns of a view over the budget, not of a map over it") {
  CHECK(viewCostFindings(test::kYard + boxesOnArc(150, 300, 360)).empty());
  CHECK(viewCostFindings(test::kYard + boxesOnArc(83, 300, 40)).empty());
  const std::string crowded = test::kYard + "# --- Wood ---\n" + boxesOnArc(84, 300, 40);
  const std::vector<FindingPtr> found = viewCostFindings(crowded);
  REQUIRE(found.size() == 1);
  CHECK(found[0]->severity == Severity::Warning);
  CHECK(found[0]->message.find("Wood (504)") != std::string::npos);
  CHECK(viewCostFindings("# worldcheck: allow view-cost\n" + crowded).empty());
}

TEST_CASE("cost: only the places that a player gets to count, however far from the spawn") {
  const std::string ring = test::kYard + boxesOnArc(100, 100, 360);
  CHECK(viewCostFindings(ring + "add box 400 0 -0.5 10 1 10 0\n").empty());
  const auto found = viewCostFindings(ring + "add box 210 0 -0.5 380 1 4 0\n");
  REQUIRE(found.size() == 1);
  CHECK(found[0]->at.value().x > 100);
}

TEST_CASE("cost: the search comes within 3% of a scan of the whole floor") {
  const std::uint32_t seed = GENERATE(1U, 2U, 3U, 4U);
  std::string text = test::kYard;
  for (std::uint32_t index = 0; index < 80; ++index) {
    const auto along = [&](std::uint32_t axis) { return hashedFraction(seed, index, axis) - 0.5F; };
    text += fmt::format("box {} {} {} 1 1 1 0 flags=268435456\n", 120 * along(0), 120 * along(1),
                        20 + 30 * along(2));
  }
  const World world = test::worldOf(text);
  const WorldCost cost = measureCost(world);
  std::size_t scanned = 0;
  for (const float x : {-20.0F, -10.0F, 0.0F, 10.0F, 20.0F}) {
    for (const float y : {-20.0F, -10.0F, 0.0F, 10.0F, 20.0F}) {
      for (int look = 0; look < 36 * 4; ++look) {
        const auto [pitch, yaw] = std::pair{look / 36 * 10, look % 36 * 10};
        const Camera camera{{x, y, 2}, static_cast<float>(yaw), static_cast<float>(pitch)};
        scanned = std::max(scanned, GameLens{camera, {}}.callsFor(cost.drawn));
      }
    }
  }
  const WorstView worst = worstView(cost, playerEyes(*nav::computeReach(Solids{world}), cost),
                                    std::atomic<bool>{false});
  CHECK(worst.calls * 100 >= scanned * 97);
  CHECK(viewCost(cost, worst.camera).calls == worst.calls);
}

TEST_CASE("cost: each exceeded budget is named once") {
  const auto exceeded = [](const std::string& text) {
    const World world = test::worldOf(text);
    return join(exceededBudgets(measureCost(world).total, measurePerf(world.document())), "; ");
  };
  CHECK(exceeded(boxesOnArc(83, 300, 40)).empty());
  CHECK(exceeded(boxesOnArc(84, 300, 40)) == "504 draw calls are over the budget of 500");
  CHECK(exceeded(replaceAll(boxesOnArc(84, 300, 40), "268435456", "32")) ==
        "504 draw calls are over the budget of 500, as the game's validator estimates them");
  CHECK(exceeded("ParticleEmitter rain 0 0 9 rate=9000 life=3") ==
        "27000 live particles are over the budget of 20000");
}

TEST_CASE("cost: a textured sphere is plain, so it is drawn") {
  CHECK(test::findingsOf(test::worldOf(test::kYard + "sph 0 0 9 1 texScaleU=2"), "sphere-surface")
            .empty());
}

}  // namespace
}  // namespace oz::check
