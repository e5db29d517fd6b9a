// What a newcomer makes first: each kind of new world, and the tutorial's map.

#include <cstdlib>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "system/process.hpp"

namespace oz {
namespace {

using Catch::Matchers::Contains;

std::string ranIn(const Path& folder, std::string_view program,
                  std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), pathText(test::program(program)));
  const Result<ProcessResult> run = runProcess({std::move(arguments), folder});
  REQUIRE(run.has_value());
  INFO(run->output << run->errors);
  REQUIRE(run->exitCode == 0);
  return run->output;
}

// In a game root that has none of our files.
void runActions(const test::TempFolder& root, std::string_view actions) {
  root.write("GameData/empty.txt", "");
  root.write("actions.txt", actions);
  setenv("XDG_STATE_HOME", pathText(root.path() / "state").c_str(), 1);
  ranIn(root.path(), "ozedit", {"--root", ".", "--script", "actions.txt"});
}

TEST_CASE("each landform is saved whole, and has no warning") {
  const std::string start = GENERATE("valley", "hills", "canyon", "island");
  const test::TempFolder root;
  runActions(
      root, "new " + start + "\nsave-as GameData/Worlds/First/World.ozone\nsculpt raise 0 0 8 1\n");
  CHECK_THAT(root.read("GameData/Worlds/First/World.ozone"), Contains("# terrain "));
  ranIn(root.path(), "worldcheck", {"--strict", "--perf", "--asset-refs", "GameData/Worlds/First"});
  CHECK(readFile(test::sourceFolder() / "starts" / (start + ".png")).has_value());
}

TEST_CASE("the tutorial's steps end in a proved and exported map") {
  const std::string page = readFile(test::sourceFolder() / "docs" / "tutorial.md").value();
  std::string actions;
  bool isInBlock = false;
  for (const std::string_view line : split(page, '\n')) {
    if (isInBlock && !line.starts_with("```")) actions.append(line).append("\n");
    isInBlock = isInBlock != line.starts_with("```");
  }
  const test::TempFolder root;
  const std::string next = "GameData/Worlds/Sektor_02_MegacityGrid/World.ozone";
  root.write(next, readFile(test::sourceFolder() / next).value());
  runActions(root, actions);
  CHECK_THAT(ranIn(root.path(), "worldcheck", {"--strict", "GameData/Worlds/Valley"}),
             Contains("  finishable: every objective"));
  const std::string exported = "ValleyBundle/GameData/Worlds/Valley";
  root.write("route.json", ranIn(root.path(), "oztool", {"route", exported}));
  CHECK_THAT(ranIn(root.path(), "oztool",
                   {"play", "GameData/Worlds/Valley", "--inputs", "route.json", "--game"}),
             Contains("\"world\": \"Sektor_02_MegacityGrid\""));
}

}  // namespace
}  // namespace oz
