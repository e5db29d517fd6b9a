#include "assets/images/image.hpp"
#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "check/rules.hpp"
#include "checking.hpp"
#include "format/package/package.hpp"
#include "support/places.hpp"

namespace oz::test {
namespace {

using GameFiles = std::map<std::string, std::string>;

const std::string kOwnFolder = "GameData/Worlds/Case/";
const std::string kCrate = kYard + "add box 0 0 1 2 2 2 0 ";

std::string checkerImage(Texel dark, Texel light) {
  Image image = blankImage(64, 64, dark);
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      if ((x / 8 + y / 8) % 2 == 1) image.at(x, y) = light;
    }
  }
  return encodePng(image);
}

std::string stoneImage() {
  return checkerImage({64, 64, 64}, {192, 192, 192});
}

std::string firstFixOf(const World& world, std::string_view rule) {
  return textAfter(world, findingsOf(world, rule).at(0)->fixes.at(0));
}

std::string missionScript(std::string_view name, std::string_view stats) {
  return "entity \"" + std::string{name} + "\" : mission {\n  stats {\n" + std::string{stats} +
         "\n  }\n}\n";
}

TEST_CASE("every kind of path is looked up") {
  const GameFiles files{{kOwnFolder + "a.png", stoneImage()}};
  CHECK(complaintsOf(worldOf(kCrate + "texPath=a.png", files)).empty());
  CHECK(complaintsOf(worldOf(kCrate + "facepy_tex=nope.png", files)) == "3 asset-missing");
  CHECK(complaintsOf(worldOf(kCrate + "material=Brass", files)) == "3 asset-missing");
  CHECK(complaintsOf(worldOf(kYard + "skybox nope.png", files)) == "3 asset-missing");
  CHECK(complaintsOf(worldOf(kYard + "heightmap nope.png a.png 0 0 0 1 9 1", files)) ==
        "3 asset-missing");
  CHECK(complaintsOf(worldOf(kCrate + "texPath=C:\\art\\a.png", files)) == "3 asset-absolute");
  CHECK(complaintsOf(worldOf(kCrate + "3", files)) == "3 slot-missing");
}

TEST_CASE("a path that loads only on Windows, or from the wrong place, is rewritten") {
  const GameFiles files{{kOwnFolder + "oztex/a.png", stoneImage()}};
  const World cased = worldOf(kCrate + "texPath=Oztex/A.png", files);
  CHECK(complaintsOf(cased) == "3 asset-case");
  CHECK(firstFixOf(cased, "asset-case") == kCrate + "texPath=oztex/a.png");
  CHECK(firstFixOf(worldOf(kCrate + "texPath=oztex\\a.png", files), "asset-missing") ==
        kCrate + "texPath=oztex/a.png");
  const std::string level = kYard + "levelinfo 0 8 5 0 10 50 0 ";
  CHECK(firstFixOf(worldOf(level + "oztex/a.png", files), "sky-path") ==
        level + kOwnFolder + "oztex/a.png");
}

TEST_CASE("a world without a game root says once that its assets are not at hand") {
  const auto findings = findingsOf(worldOf(kCrate + "texPath=a.png\nMesh.Static b.glb 5 0 0 0"));
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]->rule == "asset-missing");
  CHECK(findings[0]->severity == check::Severity::Info);
}

TEST_CASE("files that the game cannot read are reported") {
  std::string huge = stoneImage();
  huge[17] = 1;  // in the header's width
  const GameFiles files{{kOwnFolder + "a.jpg", "\xFF\xD8\xFF"},
                        {kOwnFolder + "huge.png", huge},
                        {kOwnFolder + "m.glb", "glTF"}};
  CHECK(complaintsOf(worldOf(kCrate + "texPath=a.jpg", files)) == "3 image-undecodable");
  CHECK(complaintsOf(worldOf(kCrate + "texPath=huge.png", files)) == "3 asset-huge");
  CHECK(complaintsOf(worldOf(kYard + "Mesh.Static m.glb 0 0 0 0", files)) == "3 model-undecodable");
  CHECK(complaintsOf(worldOf(kYard, {{kOwnFolder + "oztex/tileset/1.png", "junk"}})) ==
        "0 image-undecodable");
  CHECK(complaintsOf(worldOf(kYard, {{"ozedit.json", "{oops"}})) == "0 profile-invalid");
}

TEST_CASE("what a texture holds decides moire, holes and tints") {
  const GameFiles files{{kOwnFolder + "stone.png", stoneImage()},
                        {kOwnFolder + "flat.png", checkerImage({124, 124, 124}, {132, 132, 132})},
                        {kOwnFolder + "fence.png", checkerImage({0, 0, 0, 0}, {90, 90, 90})}};
  const std::string slab = kYard + "add box 0 0 9 60 2 60 0 texScaleU=12 texScaleV=12 ";
  CHECK_THAT(findingsOf(worldOf(slab + "texPath=stone.png", files), "moire").at(0)->message,
             Catch::Matchers::StartsWith("16 x 12 = 192 repeats"));
  CHECK(complaintsOf(worldOf(slab + "texPath=flat.png", files)).empty());
  CHECK(complaintsOf(worldOf(slab, files)) == "3 moire");
  CHECK(complaintsOf(worldOf(kCrate + "texPath=fence.png", files)).empty());
  CHECK(complaintsOf(worldOf(kCrate + "texPath=fence.png flags=2048", files)) == "3 clear-texels");
  const std::string fall =
      kYard + "add box 2 0 4 2 8 8 0\nadd box 0.8 0 4 0.2 8 6 0 flags=268962944 panV=-0.35 ";
  CHECK(complaintsOf(worldOf(fall + "texPath=stone.png", files)) == "4 sheet-opaque");
  CHECK(complaintsOf(worldOf(fall + "texPath=fence.png", files)).empty());
  CHECK(findingsOf(worldOf(kYard + "add cyl 0 0 2 1 1 2 texPath=stone.png", files), "tint-leak")
            .size() == 1);
  CHECK(findingsOf(worldOf(kYard + "levelinfo 0 8 5 0 10 50 0 " + kOwnFolder + "stone.png", files),
                   "sky-seam")
            .size() == 1);
}

TEST_CASE("a texture that is stretched, or shown in part on a cylinder, is an info with a fix") {
  const GameFiles files{{kOwnFolder + "stone.png", stoneImage()},
                        {kOwnFolder + "strip.png", encodePng(blankImage(256, 32))}};
  const auto count = [&](const std::string& line, std::string_view rule) {
    return findingsOf(worldOf(kYard + line, files), rule).size();
  };
  const std::string wall = "add box 0 0 2 40 4 1 0 texPath=";
  CHECK(firstFixOf(worldOf(kYard + wall + "stone.png", files), "uv-stretched") ==
        kYard + wall + "stone.png texScaleU=1.25 texScaleV=0.125");
  CHECK(count(wall + "stone.png texScaleV=0.5", "uv-stretched") == 0);
  CHECK(count(wall + "stone.png texScaleU=0.0625 texScaleV=0.0625", "uv-stretched") == 0);
  CHECK(count(wall + "strip.png", "uv-stretched") == 0);

  const std::string column = "add cyl 0 0 10 2 2 10 16 0 texPath=stone.png";
  CHECK(firstFixOf(worldOf(kYard + column + " texScaleU=0.25 texScaleV=0.25", files),
                   "uv-partial") == kYard + column + " texScaleU=6 texScaleV=5");
  CHECK(count(column, "uv-partial") == 0);
  CHECK(count("add cyl 0 0 1 9 9 1 16 0 tex=stone.png texScaleU=0.5 texScaleV=0.5", "uv-partial") ==
        0);
}

TEST_CASE("a file that the game finds in a package is an info, unless it is a height image") {
  const GameFiles files{
      {"System/Data/art.pak", *writePackage({{"Tex/a.png", stoneImage()}, {"bad.png", "junk"}})}};
  const World world = worldOf(kCrate + "texPath=GameData/Tex/a.png", files);
  CHECK(complaintsOf(world).empty());
  CHECK(findingsOf(world, "asset-packaged").at(0)->message ==
        "GameData/Tex/a.png is not on disk, so the game takes Tex/a.png from System/Data/art.pak");
  CHECK(complaintsOf(worldOf(kCrate + "texPath=oztex/bad.png", files)) == "3 image-undecodable");
  CHECK(complaintsOf(worldOf(kCrate + "texPath=GameData/Tex/b.png", files)) == "3 asset-missing");
  CHECK(complaintsOf(worldOf(kYard + "heightmap Tex/a.png GameData/Tex/a.png 0 0 0 1 9 1",
                             files)) == "3 asset-missing");
}

TEST_CASE("terrain is a floor, and cutting it is reported") {
  const GameFiles files{{kOwnFolder + "h.png", encodePng(blankImage(4, 4, {0, 0, 0}))}};
  const std::string ground = "heightmap h.png h.png 0 0 0 1 40 0.2 40\nplayerstart 15 15 0.2\n";
  CHECK(complaintsOf(worldOf(ground + "add box 0 0 4.5 4 1 4 0", files)) == "3 headroom-trap");
  CHECK(findingsOf(worldOf(ground, files), "terrain-offset").size() == 1);
  CHECK(findingsOf(worldOf(ground + "sub box 0 0 0 4 4 4 0", files), "terrain-cut").size() == 1);
}

TEST_CASE("names are matched with the scripts and worlds of the game") {
  const GameFiles files{{kOwnFolder + "any.ozls",
                         "entity \"yard_sky\" : skyzone { actions { on_enter { msg \"Hi\" } } }"},
                        {"GameData/Worlds/Other/far.ozls", "entity \"far_away\" : skyzone { }"},
                        {"GameData/Game/relic.ozls", "entity \"relic\" : pickup { }"},
                        {"GameData/Worlds/Other/World.ozone", "playerstart 0 0 0"}};
  const std::string sky = kYard + "zone sky -20 -20 -5 20 20 30 name=";
  CHECK(complaintsOf(worldOf(sky + "yard_sky", files)).empty());
  CHECK(complaintsOf(worldOf(sky + "far_away", files)) == "3 dangling-name");
  CHECK(firstFixOf(worldOf(sky + "Yard_Sky", files), "dangling-name") == sky + "yard_sky");
  CHECK(complaintsOf(worldOf(kYard + "zone sound 0 0 0 4 4 4 name=yard_sky", files)) ==
        "3 sound-zone-script");
  CHECK(complaintsOf(worldOf(kYard + "trigger Nobody 0 0 -0.5 2 2 4", files)) == "3 dangling-name");
  CHECK(complaintsOf(worldOf(kYard + "portal Other 0 0 0 2 2 4 0 0 2", files)).empty());
  CHECK(complaintsOf(worldOf(kYard + "portal other 0 0 0 2 2 4 0 0 2", files)) ==
        "3 dangling-name");
  CHECK(complaintsOf(worldOf(kYard + "pickup relic 0 0 1", files)).empty());
  CHECK(complaintsOf(worldOf(kYard + "pickup trinket 0 0 1", files)) == "3 unknown-type");
}

TEST_CASE("a mission's next must be a mission that a portal leads to") {
  GameFiles files{{"GameData/Game/one.ozls", missionScript("One", "world = Case\nnext = Two")},
                  {"GameData/Worlds/Other/World.ozone", "playerstart 0 0 0"}};
  CHECK(complaintsOf(worldOf(kYard, files)) == "0 dangling-name");
  files["GameData/Game/two.ozls"] = missionScript("Two", "world = Other");
  const check::FindingPtr finding = findingsOf(worldOf(kYard, files), "next-mismatch").at(0);
  CHECK(finding->place.file.ends_with("GameData/Game/one.ozls"));
  CHECK(finding->place.line == 4);
  CHECK(complaintsOf(worldOf(kYard + "portal Other 0 0 0 2 2 4 0 0 2", files)).empty());
}

TEST_CASE("a script that the game misreads is reported in its file, and mended there") {
  const std::string clean = missionScript("One", "world = Case\nmode = a,b");
  const std::string saved =
      "\xEF\xBB\xBF" +
      replaceAll(missionScript("One", "world = \"Case\"\nmode = a, b"), "\n", "\r\n");
  const World world = worldOf(kYard, {{"GameData/Game/one.ozls", saved}});
  CHECK(findingsOf(world, "script-lost").size() == 1);
  const auto result =
      check::fixRules(world, std::array<std::string_view, 2>{"script-lost", "script-value"});
  const edit::Change::Files files = changeOf(world, result.operation).files;
  REQUIRE(files.size() == 1);
  CHECK(*files.begin()->second.before == saved);
  CHECK(*files.begin()->second.after == clean);
  CHECK(complaintsOf(worldOf(
            kYard, {{kOwnFolder + "a.ozls", "entity \"a\" : skyzone { reverb_mix = 1 }"}})) ==
        "0 script-key");
}

TEST_CASE("a shared script that is lost to its encoding or line ends is still known as ours") {
  const std::string mission = "// The first\n" + missionScript("One", "world = Case");
  std::string wide = "\xFF\xFE";
  for (const char c : mission) wide += {c, '\0'};
  for (const std::string& saved : {wide, replaceAll(mission, "\n", "\r")}) {
    const World world = worldOf(kYard, {{"GameData/Game/one.ozls", saved}});
    CHECK(complaintsOf(world) == "0 script-lost");
    const edit::Change change =
        changeOf(world, findingsOf(world, "script-lost").at(0)->fixes.at(0));
    REQUIRE(change.files.size() == 1);
    CHECK(*change.files.begin()->second.after == mission);
  }
  CHECK(complaintsOf(worldOf(kYard + "trigger Gate 0 0 -0.6 2 2 4",
                             {{"GameData/Game/gate.ozls",
                               "# gate\rentity \"Gate\" : trigger { }"}})) == "0 script-lost");
}

TEST_CASE("the files and worlds that a script's commands name must exist") {
  const auto complaintsFor = [](const std::string& command) {
    return complaintsOf(
        worldOf(kYard, {{"GameData/a.wav", ""},
                        {kOwnFolder + "a.ozls",
                         "entity \"a\" : skyzone { actions { on_enter { " + command + " } } }"}}));
  };
  CHECK(complaintsFor("play_sound \"GameData/a.wav\"").empty());
  CHECK(complaintsFor("play_sound(\"GameData/b.wav\")") == "0 script-command, 0 asset-missing");
  CHECK(complaintsFor("play_sound \"GameData/A.wav\"") == "0 asset-case");
  CHECK(complaintsFor("change_world \"Nowhere\"") == "0 dangling-name");
}

TEST_CASE("docs/checks.md lists exactly the rules of the code") {
  const Result<std::string> page = readFile(sourceFolder() / "docs" / "checks.md");
  REQUIRE(page.has_value());
  std::string listed;
  for (const check::RuleFamily& family : check::ruleFamilies()) {
    listed += "\n### " + std::string{family.name} + "\n\n";
    for (const check::Rule& rule : family.rules)
      listed += fmt::format("- `{}` ({}): {}\n", rule.id, severityName(rule.severity), rule.title);
  }
  const std::string text = replaceAll(*page, "\r\n", "\n");
  CHECK(text.substr(text.find("\n### ")) == listed);
}

}  // namespace
}  // namespace oz::test
