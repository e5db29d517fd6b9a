#include "painters/generated.hpp"

#include <algorithm>
#include <cmath>

#include "base/noise.hpp"
#include "painters/paint.hpp"

namespace oz {
namespace {

using paint::ease;
using paint::placeOf;
using paint::texelOf;

Texel& wrappedAt(Image& image, int x, int y) {
  return image.at((x + image.width) % image.width, (y + image.height) % image.height);
}

float clearShareOf(const Image& image) {
  const auto clear = std::ranges::count(image.texels, 0, &Texel::a);
  return static_cast<float>(clear) / static_cast<float>(image.texels.size());
}

int wholeUnder(int limit, std::uint32_t number, std::uint32_t which) {
  return static_cast<int>(hashed(number + hashed(which)) % limit);
}

// Dark, so that the bed under it reads as depth.
Image paintPool() {
  constexpr Vec3 kMean{18, 40, 58};
  constexpr Vec3 kDeviation{4.4F, 6.8F, 9.2F};
  constexpr float kWidestSwing = 2.27F;
  Image image = blankImage(64, 64);
  std::vector<float> ripples;
  float sum = 0;
  float squares = 0;
  for (int index = 0; index < 64 * 64; ++index) {
    const Vec2 place = placeOf(image, index % 64, index / 64);
    const float bend = 0.42F * paint::noise(place, {3, 2}, 7);
    const float ripple = 0.5F * paint::wave(3 * place.y + place.x + bend) +
                         0.3F * paint::wave(2 * place.y - 3 * place.x - bend) +
                         0.75F * paint::noise(place, {4, 6}, 8);
    ripples.push_back(ripple);
    sum += ripple;
    squares += ripple * ripple;
  }
  const float mean = sum / (64 * 64);
  const float deviation = std::sqrt(squares / (64 * 64) - mean * mean);
  for (std::size_t index = 0; index < ripples.size(); ++index) {
    const float swing =
        std::clamp((ripples[index] - mean) / deviation, -kWidestSwing, kWidestSwing);
    image.texels[index] = texelOf(kMean + kDeviation * swing);
  }
  return image;
}

// Without real holes, a fall reads as a pale panel.
Image paintStreaks() {
  constexpr float kClearShare = 0.123F;
  constexpr int kFlecks = 70;
  Image image = blankImage(64, 128);
  const auto wander = [&](int x, int y) {
    return static_cast<int>(std::floor(2 * paint::noise(placeOf(image, x, y), {4, 2}, 21) + 0.5F));
  };
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec2 place = placeOf(image, x - wander(x, y), y);
      const float body = ease(
          -0.8F, 0.8F, paint::noise(place, {40, 1}, 22) + 0.6F * paint::noise(place, {24, 4}, 23));
      image.at(x, y) = texelOf({211 + 34 * body, 250, 255}, 104 + 142 * body);
    }
  }
  for (int fleck = 0; fleck < kFlecks; ++fleck) {
    for (int step = 2 + wholeUnder(4, fleck, 1); step > 0; --step) {
      wrappedAt(image, wholeUnder(64, fleck, 2), wholeUnder(128, fleck, 3) + step) = {255, 255, 255,
                                                                                      250};
    }
  }
  for (int hole = 0; clearShareOf(image) < kClearShare; ++hole) {
    const int width = 1 + wholeUnder(4, hole, 4) * wholeUnder(3, hole, 8) / 2;
    const int length = 5 + wholeUnder(17, hole, 5);
    for (int index = 0; index < width * length; ++index) {
      const int column = index % width;
      const int row = index / width;
      // The ends of a hole are tapered.
      if (std::min(row, length - 1 - row) < std::abs(2 * column - width + 1) - 1) continue;
      const int x = hole * 25 % 64 + column;
      const int y = wholeUnder(128, hole, 7) + row;
      wrappedAt(image, x + wander(x, y), y).a = 0;
    }
  }
  return image;
}

Image paintFoam() {
  constexpr float kClearShare = 0.55F;
  constexpr int kSpecks = 26;
  Image image = blankImage(64, 64, {245, 250, 255, 0});
  for (int speck = 0; speck < kSpecks; ++speck) {
    for (const int step : {0, 1}) {
      wrappedAt(image, wholeUnder(64, speck, 31) + step, wholeUnder(64, speck, 32)) = {255, 255,
                                                                                       255, 255};
    }
  }
  for (int bubble = 0; clearShareOf(image) > kClearShare; ++bubble) {
    const float radius = 1 + 2 * hashedFraction(bubble, 33);
    const float alpha = 140 + 105 * std::sqrt(hashedFraction(bubble, 34));
    for (int index = 0; index < 49; ++index) {
      const glm::ivec2 offset{index % 7 - 3, index / 7 - 3};
      const float cover = ease(radius + 0.4F, radius - 0.3F, glm::length(Vec2{offset}));
      Texel& texel = wrappedAt(image, wholeUnder(64, bubble, 35) + offset.x,
                               wholeUnder(64, bubble, 36) + offset.y);
      texel.a = std::max(texel.a, texelOf({}, alpha * cover).a);
    }
  }
  return image;
}

// The game's U jumps by a quarter, or three, where two walls of its sky meet, so clouds that repeat
// four times pass the seam unbroken. At the cap it jumps by any amount, so they end below it.
Image paintSky(Vec3 zenith, Vec3 horizon, Vec3 cloud) {
  constexpr float kCloudCeiling = 0.6F;
  Image image = blankImage(256, 1024);
  for (int y = 0; y < image.height; ++y) {
    const float up = std::abs(static_cast<float>(y) - 511.5F) / 511.5F;
    const float presence = ease(0.02F, 0.16F, up) * ease(kCloudCeiling, 0.36F, up);
    const float drift = 0.5F * paint::noise({0, up}, {1, 6}, 41);
    const float band = 0.55F + 0.45F * paint::wave(5 * up + 0.25F);
    for (int x = 0; x < image.width; ++x) {
      const float across = static_cast<float>(4 * x % 255) / 255;
      const float cover = presence * band * (0.68F + 0.32F * paint::wave(across + drift));
      image.at(x, y) = texelOf(glm::mix(horizon, zenith, ease(0, 1, up)) + cloud * cover);
    }
  }
  return image;
}

Image paintDaySky() {
  return paintSky({68, 108, 172}, {200, 212, 220}, {10, 8, 4});
}

Image paintDuskSky() {
  return paintSky({48, 42, 86}, {190, 150, 150}, {7, 4, 1});
}

}  // namespace

std::vector<GeneratedTexture> effectTextures() {
  return {{"Global/EFX/water_pool.png", paintPool},
          {"Global/EFX/waterfall_streaks.png", paintStreaks},
          {"Global/EFX/foam.png", paintFoam},
          {"Global/Sky/sky_grad_day.png", paintDaySky},
          {"Global/Sky/sky_grad_dusk.png", paintDuskSky}};
}

std::vector<GeneratedTexture> generatedTextures() {
  std::vector<GeneratedTexture> all = effectTextures();
  for (const auto& family : {outdoorTextures(), sceneryTextures(), backdropTextures()}) {
    all.insert(all.end(), family.begin(), family.end());
  }
  return all;
}

}  // namespace oz
