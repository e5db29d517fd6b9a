#include "geometry/moire.hpp"

#include "geometry/surfaces.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

Image greyChecker(std::uint8_t dark, std::uint8_t light) {
  Image image = blankImage(64, 64);
  for (int index = 0; index < 64 * 64; ++index) {
    const std::uint8_t grey = (index % 64 / 8 + index / 64 / 8) % 2 == 0 ? dark : light;
    image.texels[index] = {grey, grey, grey};
  }
  return image;
}

std::vector<FaceMoire> gradesOf(const World& world) {
  return measureMoire(*test::itemOnLine(world, 1).as<Brush>(), world.assets(), {});
}

std::string retiled(std::string_view line) {
  const World world = test::worldOf(line);
  return withMoireFreeTiling(test::itemOnLine(world, 1), world.assets(), {});
}

TEST_CASE("a checker on a 60 x 60 face gets the metric's test values") {
  const TextureStats strong = measureTexture(greyChecker(64, 192));
  const TextureStats faint = measureTexture(greyChecker(124, 132));
  const auto check = [&](float scale, float pixels, float error, MoireGrade grade, float weak) {
    const FaceMoire face = measureTiling(Vec2{60}, 16, Vec2{scale}, &strong);
    CHECK(face.pixelsPerRepeat == Approx(pixels).margin(0.01));
    CHECK(*face.error == Approx(error).margin(0.06));
    CHECK(face.grade == grade);
    const FaceMoire flat = measureTiling(Vec2{60}, 16, Vec2{scale}, &faint);
    CHECK(*flat.error == Approx(weak).margin(0.06));
    CHECK(flat.grade == MoireGrade::Fine);
  };
  check(1, 38.97F, 0, MoireGrade::Fine, 0);
  check(4, 9.74F, 31.5F, MoireGrade::Busy, 1.9F);
  check(8, 4.87F, 44.1F, MoireGrade::Moire, 2.6F);
  check(14, 2.78F, 44.1F, MoireGrade::Moire, 2.6F);
}

TEST_CASE("a face whose texture is not at hand is graded by its repeats alone") {
  const auto faces = gradesOf(test::worldOf("box 0 0 0 20 4 20 0 texScaleU=12 texScaleV=12"));
  const FaceMoire* judged = judgedFace(faces);
  REQUIRE(judged != nullptr);
  CHECK(judged->grade == MoireGrade::Moire);
  CHECK(!judged->error);
  CHECK(repeatsText(*judged) == "16 x 12 = 192 repeats");
  CHECK_THAT(describeMoire(*judged), Catch::Matchers::EndsWith("texScale: 0.625 by 0.625"));
}

TEST_CASE("faces that show no texture have no grade, and small ones no finding") {
  CHECK(gradesOf(test::worldOf("pyr 0 0 9 9 9 9 texScaleU=200")).empty());
  CHECK(gradesOf(test::worldOf("box 0 0 0 9 9 9 0 flags=16")).empty());
  CHECK(gradesOf(test::worldOf("box 0 0 0 9 9 9 0 facepy_flags=32 faceny_flags=32768")).size() ==
        4);
  CHECK(judgedFace(gradesOf(test::worldOf("box 0 0 0 1 1.5 1 0 texScaleU=20"))) == nullptr);
}

TEST_CASE("the suggested scale gives whole, square repeats and clears every face") {
  CHECK(retiled("box 0 0 0 2 2 2 0 texScaleU=9") ==
        "box 0 0 0 2 2 2 0 texScaleU=0.0625 texScaleV=0.0625");
  CHECK_THAT(retiled("box 0 0 0 50 4 1 0 texScaleU=16 texScaleV=16"),
             Catch::Matchers::StartsWith("box 0 0 0 50 4 1 0 texScaleU=1.5625 texScaleV=0.125"));
  const std::string slab = retiled("box 0 0 0 78 2 140 0 texScaleU=14 facepy_texScaleV=30");
  const auto faces = gradesOf(test::worldOf(slab));
  REQUIRE(faces.size() == 6);
  for (const FaceMoire& face : faces) CHECK(face.grade == MoireGrade::Fine);
  CHECK(faces[3].scale == Vec2{0.75F, 1.3125F});
}

TEST_CASE("the fix clears the moire of every brush in the sample worlds") {
  for (const Path& file : test::sampleWorlds()) {
    const World world = *loadWorld(file);
    int flagged = 0;
    for (const ItemId id : world.ids()) {
      const Item& item = *world.find(id);
      if (item.as<Brush>() == nullptr) continue;
      const auto faces = measureMoire(*item.as<Brush>(), world.assets(), {});
      if (judgedFace(faces) == nullptr || judgedFace(faces)->grade == MoireGrade::Fine) continue;
      ++flagged;
      CAPTURE(item.text());
      for (const FaceMoire& face : gradesOf(test::worldOf(retiled(item.text())))) {
        CHECK(face.grade == MoireGrade::Fine);
      }
    }
    SUCCEED(world.assets().place().name() << ": " << flagged << " flagged");
  }
}

TEST_CASE("a texture is sought in the game's order, and a bad one falls through") {
  const std::string png = encodePng(greyChecker(0, 255));
  const std::string tiles = "GameData/Worlds/Case/oztex/tileset/";
  const auto resolve = [&](std::string_view line) {
    const World world = test::worldOf(line, {{tiles + "10_a.png", png},
                                             {tiles + "1_broken.png", "junk"},
                                             {tiles + "2_a.PNG", png},
                                             {"GameData/own.png", png}});
    return resolveTexture(*test::itemOnLine(world, 1).as<Brush>(), Face::Py, world.assets());
  };
  CHECK(resolve("box 0 0 0 2 0.9 2").file->filename() == "10_a.png");
  CHECK(resolve("box 0 0 0 2 1 2").file->filename() == "2_a.PNG");
  CHECK(resolve("box 0 0 0 2 1 2 0 1 texPath=GameData/own.png").file->filename() == "own.png");
  CHECK(resolve("box 0 0 0 2 1 2 0 texPath=GameData/own.png facepy_texSlot=1").file->filename() ==
        "10_a.png");
  CHECK(resolve("box 0 0 0 2 1 2 0 tex=GameData/own.png facepy_texSlot=1").file->filename() ==
        "own.png");
  CHECK(resolve("box 0 0 0 2 1 2 0 tex=gone.png").file->filename() == "2_a.PNG");
  CHECK(resolve("box 0 0 0 2 1 2 0 tex=gone.png").missing == "gone.png");
  CHECK(resolve("box 0 0 0 2 1 2 0 7").tint == Vec3{200} / 255.0F);
  CHECK(resolve("cyl 0 0 0 tex=GameData/own.png").tint == Vec3{102, 191, 255} / 255.0F);
  CHECK(resolve("cyl 0 0 0").missing.empty());
}

}  // namespace
}  // namespace oz
