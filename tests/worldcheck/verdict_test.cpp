#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "running.hpp"

namespace oz::test {
namespace {

Path casesFolder() {
  return sourceFolder() / "tests" / "data" / "cases";
}

nlohmann::json campaignOf(const TempFolder& root, int exitCode) {
  const ProcessResult run = worldcheck(root, {"--campaign", "--format", "json"});
  INFO(run.output);
  CHECK(run.exitCode == exitCode);
  return nlohmann::json::parse(run.output).at("campaign");
}

void writeMission(const TempFolder& root, const std::string& name, const std::string& next,
                  const std::string& arrival = "0 0 2") {
  root.write("GameData/Missions/" + name + ".ozls",
             "entity \"" + name + "\" : mission {\nstats {\nworld = " + name +
                 (next.empty() ? "" : "\nnext = " + next) + "\n}\n}\n");
  root.write("GameData/Worlds/" + name + "/World.ozone",
             kWalledYard +
                 (next.empty() ? "" : "portal " + next + " -9 -9 0 -7 -7 5 " + arrival + " 0\n"));
}

TEST_CASE("each broken case fails --strict, and each fine one passes it as finishable") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator{casesFolder()}) {
    const bool isFine = readFile(entry.path() / "expect.txt").value().starts_with("fine");
    const ProcessResult run =
        runIn(entry.path(), {pathText(program("worldcheck")), "--strict", "GameData/Worlds/Main"});
    INFO(pathText(entry.path()) << run.output);
    CHECK(run.exitCode == (isFine ? 0 : 1));
    const bool isClear = holds(run.output, "  finishable: ") && !holds(run.output, "can get stuck");
    CHECK(isClear == isFine);
    ++count;
  }
  CHECK(count == 23);
}

TEST_CASE("a campaign is proved from its first mission to its last, and an orphan is named") {
  const TempFolder root;
  writeMission(root, "Start", "Middle");
  writeMission(root, "Middle", "End");
  writeMission(root, "End", "");
  root.write("GameData/Worlds/Attic/World.ozone", kWalledYard);
  nlohmann::json campaign = campaignOf(root, 0);
  CHECK(campaign["verdict"] == "finishable");
  CHECK(campaign["chains"] == nlohmann::json::parse(R"([["Start", "Middle", "End"]])"));
  CHECK(campaign["orphans"] == nlohmann::json::array({"Attic"}));
  CHECK(holds(worldcheck(root, {"--campaign", "GameData"}).output,
              "=== finishable: from Start to End ==="));

  SECTION("an orphan is a warning, unless its own file allows it") {
    CHECK(holds(worldcheck(root, {"--campaign", "GameData"}).output, "world-orphan"));
    root.write("GameData/Worlds/Attic/World.ozone",
               kWalledYard + "# worldcheck: allow world-orphan a test yard\n");
    CHECK_FALSE(holds(worldcheck(root, {"--campaign", "GameData"}).output, "world-orphan"));
  }
  SECTION("an arrival in rock breaks it") {
    writeMission(root, "Middle", "End", "20.5 0 2");
    CHECK_THAT(campaignOf(root, 1)["reason"].get<std::string>(),
               Catch::Matchers::Contains("inside a solid"));
  }
  SECTION("so does a missing world") {
    std::filesystem::remove_all(root.path() / "GameData/Worlds/End");
    CHECK(campaignOf(root, 1)["reason"] ==
          "the mission End is in the world End, which does not exist");
  }
  SECTION("and a portal that leads elsewhere") {
    root.write("GameData/Worlds/Middle/World.ozone",
               kWalledYard + "portal Attic -9 -9 0 -7 -7 5 0 0 2 0\n");
    CHECK(campaignOf(root, 1)["reason"] ==
          "no portal leads from Middle to End, the world of the next mission");
  }
}

TEST_CASE("a campaign needs a game root") {
  const TempFolder empty;
  const ProcessResult run = worldcheck(empty, {"--campaign"});
  CHECK(run.exitCode == 2);
  CHECK(holds(run.errors, "holds no folder with a World.ozone"));
}

}  // namespace
}  // namespace oz::test
