#include "edit/operations/surfaces.hpp"

#include <random>

#include "edit/edited.hpp"
#include "geometry/moire.hpp"
#include "support/catch.hpp"

namespace oz::edit {
namespace {

Vec2 repeatOn(const std::string& line, Face face) {
  return measureFace(*itemFromText(line).as<Brush>(), face, {}, nullptr)->repeatSize();
}

TEST_CASE("one repeat every N units is kept on resize, also across h = 1") {
  const std::string tiled = withRepeatLength(itemFromText("add box 0 0 0.45 8 0.9 4 0"), 2, {});
  CHECK(tiled == "add box 0 0 0.45 8 0.9 4 0 texScaleU=0.5 texScaleV=0.25");
  const std::string grown = resized(itemFromText(tiled), {{-4, -2, 0}, {12, 10, 1.8}}, {});
  CHECK(repeatLengthOf(itemFromText(grown), {}) == 2);
  CHECK(repeatOn(grown, Face::Py) == Vec2{2, 2});
  CHECK(repeatOn(grown, Face::Pz).y == Approx(2));
  CHECK(resized(itemFromText(grown), {{-4, -2, 0}, {4, 2, 0.9}}, {}) == tiled);
}

TEST_CASE("a brush that was not tiled by length keeps its keys on resize") {
  CHECK(resized(itemFromText("box 0 0 1 3 2 6 0 texScaleU=1 texScaleV=1"),
                {{-1.5, -3, 0}, {1.5, 3, 3}}, {}) == "box 0 0 1.5 3 3 6 0 texScaleU=1 texScaleV=1");
}

TEST_CASE("a new brush of any size has no moire") {
  std::mt19937 random{7};
  const auto anySize = [&] {
    return 0.25 * (1U << random() % 12) * static_cast<double>(1 + random() % 3);
  };
  for (int round = 0; round < 300; ++round) {
    const Extents extents{DVec3{0}, {anySize(), anySize(), anySize()}};
    const Item brush = itemFromText(withCalmTiling(
        itemFromText(round % 4 == 0 ? cylinderLine(extents) : boxLine(extents)), {}));
    INFO(brush.text());
    const std::vector<FaceMoire> faces = measureMoire(*brush.as<Brush>(), *noAssets(), {});
    const FaceMoire* judged = judgedFace(faces);
    CHECK((!judged || judged->grade == MoireGrade::Fine));
  }
}

TEST_CASE("a texture reaches the whole brush, or one face") {
  const Item brush = itemFromText("box 0 0 0 texSlot=2 facepy_tex=old.png facepy_alpha=0.5");
  CHECK(*withTexture(brush, "a.png") == "box 0 0 0 texPath=a.png facepy_alpha=0.5");
  CHECK(textureOf(itemFromText(*withTexture(brush, "a.png", Face::Px)), Face::Px) == "a.png");
}

TEST_CASE("a texture is replaced wherever a line names it") {
  CHECK(
      test::edited(
          "box texPath=a.png facepy_tex=a.png\nbox texPath=b.png\nlevelinfo 0 0 0 0 0 0 0 a.png\n",
          {},
          [](Change& draft, const World& world) {
            return replaceTexture(draft, world, "a.png", "c.png");
          }) ==
      "box texPath=c.png facepy_tex=c.png\nbox texPath=b.png\nlevelinfo 0 0 0 0 0 0 0 c.png\n");
}

TEST_CASE("the waterfall preset writes the recipe") {
  const SurfacePreset& preset = surfacePresets().front();
  CHECK(*painted(itemFromText("box"), {.texture = std::string{preset.texture}, .look = preset.look},
                 {}) ==
        "box texPath=GameData/Tex/Global/EFX/waterfall_streaks.png flags=268962944 alpha=0.9 "
        "panV=-0.35");
}

}  // namespace
}  // namespace oz::edit
