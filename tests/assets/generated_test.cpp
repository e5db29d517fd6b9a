#include "painters/generated.hpp"

#include <algorithm>

#include "assets/images/textures.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz {
namespace {

Image shippedTexture(std::string_view path) {
  return *decodeImage(*readFile(test::sourceFolder() / "GameData" / "Tex" / path), path);
}

int levelsApart(Texel a, Texel b) {
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

// The summed step from each column or row to the next; the last is the step across the wrap.
std::vector<int> stepsAlong(const Image& image, bool down) {
  std::vector<int> steps(down ? image.height : image.width);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Texel next =
          down ? image.at(x, (y + 1) % image.height) : image.at((x + 1) % image.width, y);
      steps[down ? y : x] += levelsApart(image.at(x, y), next);
    }
  }
  return steps;
}

TEST_CASE("GameData/Tex holds exactly what the generator writes") {
  REQUIRE(generatedTextures().size() == 39);
  for (const GeneratedTexture& texture : generatedTextures()) {
    CAPTURE(texture.path);
    const Result<std::string> shipped =
        readFile(test::sourceFolder() / "GameData/Tex" / texture.path);
    REQUIRE(shipped.has_value());
    CHECK((*shipped == encodePng(texture.paint())));
  }
}

TEST_CASE("every texture tiles: the step across its wrap is no larger than those inside") {
  for (const GeneratedTexture& texture : generatedTextures()) {
    for (const bool down : {false, true}) {
      if (down && !texture.tilesDown) continue;
      CAPTURE(texture.path, down);
      const std::vector<int> steps = stepsAlong(shippedTexture(texture.path), down);
      CHECK(steps.back() <= *std::max_element(steps.begin(), steps.end() - 1));
    }
  }
}

TEST_CASE("the pool is dark and smooth") {
  const Image pool = shippedTexture("Global/EFX/water_pool.png");
  CHECK(glm::distance(Vec3{measureTexture(pool).mean}, Vec3{18, 40, 58}) < 1);
  int steepest = 0;
  for (int index = 0; index < 64 * 64; ++index) {
    const int x = index % 64;
    const int y = index / 64;
    steepest = std::max({steepest, levelsApart(pool.at(x, y), pool.at((x + 1) % 64, y)),
                         levelsApart(pool.at(x, y), pool.at(x, (y + 1) % 64))});
  }
  CHECK(steepest <= 7);
}

TEST_CASE("falling water and foam have real holes") {
  const TextureStats streaks = measureTexture(shippedTexture("Global/EFX/waterfall_streaks.png"));
  CHECK(streaks.clearShare == Approx(0.125).margin(0.025));
  CHECK(streaks.mean.a == Approx(156).margin(10));
  const TextureStats foam = measureTexture(shippedTexture("Global/EFX/foam.png"));
  CHECK(foam.clearShare == Approx(0.54).margin(0.04));
  CHECK(foam.mean.a == Approx(83.5).margin(8.5));
}

TEST_CASE("a sky is the same upside down, and its last column is its first") {
  const Image sky =
      shippedTexture(GENERATE("Global/Sky/sky_grad_day.png", "Global/Sky/sky_grad_dusk.png"));
  bool mirrored = true;
  for (int y = 0; y < sky.height; ++y) {
    mirrored = mirrored &&
               std::equal(&sky.at(0, y), &sky.at(0, y) + sky.width, &sky.at(0, sky.height - 1 - y));
  }
  CHECK(mirrored);
  CHECK(stepsAlong(sky, false).back() == 0);
}

}  // namespace
}  // namespace oz
