#include <algorithm>

#include "studio.hpp"

namespace oz::render {
namespace {

int largestStep(const Image& image) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.texels.data());
  const int row = 4 * image.width;
  int largest = 0;
  for (int y = 1; y < image.height; ++y) {
    for (int at = y * row + 4, end = (y + 1) * row; at < end; ++at) {
      const int left = bytes[at] - bytes[at - 4];
      const int up = bytes[at] - bytes[at - row];
      if (left * left > largest * largest) largest = std::abs(left);
      if (up * up > largest * largest) largest = std::abs(up);
    }
  }
  return largest;
}

TEST_CASE("our skies have no step over 2 levels, at the seams or straight up") {
  const std::string name = GENERATE("day", "dusk");
  const World world =
      studioWorld("levelinfo 0 8 5 0 10 50 0 GameData/Tex/Global/Sky/sky_grad_" + name + ".png");
  // Each picture spans 91 by 60 degrees, so together they cover the sphere.
  for (const float pitch : {-90.0F, -45.0F, 0.0F, 45.0F, 90.0F}) {
    for (int yaw = 10; yaw < (std::abs(pitch) < 90 ? 360 : 11); yaw += 72) {
      CAPTURE(name, yaw, pitch);
      Frame frame = plainGame({.yaw = static_cast<float>(yaw), .pitch = pitch});
      const Image picture = pictureOf(world, frame, 1280, 720);
      CHECK(picture.at(640, 360).b > 80);
      CHECK(largestStep(picture) <= 2);
      frame.afterEffects = true;
      CHECK(largestStep(pictureOf(world, frame, 1280, 720)) <= 2);
    }
  }
}

TEST_CASE("the sky takes V from the elevation, and its cap and sides from levelinfo") {
  Image ramp = blankImage(256, 256);
  for (int index = 0; index < 256 * 256; ++index) {
    ramp.texels[index] = {static_cast<std::uint8_t>(index % 256),
                          static_cast<std::uint8_t>(index / 256), 0};
  }
  const World world = studioWorld(
      "levelinfo 0 8 5 0 10 50 0 GameData/grey.png GameData/ramp.png\n"
      "box 0 -9 0 9 1 1 0 flags=32768\n",
      {{"GameData/ramp.png", encodePng(ramp)}});
  CHECK(looksLike(centreOf(world, plainGame({.yaw = 90, .pitch = 30})), {128, 192, 0}));
  CHECK(looksLike(centreOf(world, plainGame({.yaw = 45})), {38, 128, 0}));
  CHECK(looksLike(centreOf(world, plainGame({.yaw = 60})), {76, 128, 0}));
  CHECK(looksLike(centreOf(world, plainGame({.pitch = 80})), Vec3{128}));
  CHECK(looksLike(centreOf(world, plainGame({})), {128, 128, 0}));
  Frame hazy = plainGame({.yaw = 90, .pitch = -5});
  hazy.atmosphere->fog = {.colour = {0, 0, 1}};
  CHECK(looksLike(centreOf(world, hazy), {0, 0, 255}));
}

}  // namespace
}  // namespace oz::render
