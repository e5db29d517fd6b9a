#include "painters/generated.hpp"
#include "studio.hpp"
#include "support/places.hpp"
#include "system/process.hpp"

namespace oz::render {
namespace {

ProcessResult oztoolIn(const test::TempFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), pathText(test::program("oztool")));
  const Result<ProcessResult> run = runProcess({std::move(arguments), folder.path()});
  REQUIRE(run.has_value());
  return *run;
}

TEST_CASE("a shot is taken from the spawn, and several cameras give numbered files") {
  const test::TempFolder folder;
  folder.write("w.ozone", "playerstart 0 0 0 90\nbox 5 0 2 1 1 1 0 flags=2048\n");
  REQUIRE(oztoolIn(folder, {"shot", "w.ozone", "a.png"}).exitCode == 0);
  const Image spawn = *decodeImage(folder.read("a.png"), "a.png");
  CHECK(spawn.width == 1280);
  CHECK(spawn.height == 720);
  CHECK(spawn.at(640, 360).r > 200);

  REQUIRE(oztoolIn(folder, {"shot", "--cam", "-3,0,2,90", "w.ozone", "b.png", "--cam",
                            "-3,0,2,-90,5", "--res", "33x21", "--raw"})
              .exitCode == 0);
  CHECK(looksLike(decodeImage(folder.read("b_1.png"), ".png")->at(16, 10), {218, 218, 228}));
  CHECK(*decodeImage(folder.read("b_2.png"), ".png") == blankImage(33, 21));
}

TEST_CASE("a wrong call for a shot exits with 2, a failed one with 1, and the world is safe") {
  const test::TempFolder folder;
  folder.write("w.ozone", "box 0 0 0\n");
  const std::vector<std::pair<std::string, std::string>> wrong{
      {"--cam", "1,2,3"},   {"--cam", "1,2,nan,0"}, {"--res", "0x5"},
      {"--res", "99999x9"}, {"--view", "xray"},     {"--time", "soon"}};
  for (const auto& option : wrong) {
    const ProcessResult run =
        oztoolIn(folder, {"shot", "w.ozone", "a.png", option.first, option.second});
    CHECK(run.exitCode == 2);
    CHECK(run.errors.find(option.second) != std::string::npos);
  }
  CHECK(oztoolIn(folder, {"shot", "gone.ozone", "a.png"}).exitCode == 1);
  CHECK(oztoolIn(folder, {"shot", "w.ozone", "w.ozone"}).exitCode == 1);
  CHECK(folder.read("w.ozone") == "box 0 0 0\n");
}

TEST_CASE("oztool textures writes the shipped files into a new folder") {
  const test::TempFolder folder;
  REQUIRE(oztoolIn(folder, {"textures", "new/Tex"}).exitCode == 0);
  for (const GeneratedTexture& texture : generatedTextures()) {
    const std::string path{texture.path};
    CHECK((folder.read("new/Tex/" + path) ==
           *readFile(test::sourceFolder() / "GameData/Tex" / path)));
  }
}

}  // namespace
}  // namespace oz::render
