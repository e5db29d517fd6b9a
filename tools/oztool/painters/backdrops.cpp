// What stands beyond a map: mountains, clouds and a moon. They are for UNLIT brushes, and have
// their light and haze painted in.
#include <algorithm>
#include <cmath>

#include "base/noise.hpp"
#include "painters/generated.hpp"
#include "painters/paint.hpp"

namespace oz {
namespace {

using paint::ease;
using paint::hex;
using paint::imageOf;
using paint::roughNoise;
using paint::texelShownAs;

// From 0 to about 1. The range runs along x, and rises from foothills at y = 0.
float rangeHeight(Vec2 place) {
  const Vec2 bent = paint::warped(place, 7, 0.012F, 141);
  float height = 0;
  float strength = 0.62F;
  float crest = 1;
  for (int octave = 0; octave < 6; ++octave) {
    const float ridge =
        1 - std::abs(paint::noise(bent, glm::ivec2{5, 3} * (1 << octave), 150 + octave));
    height += strength * crest * ridge * ridge;
    crest = std::min(1.0F, 0.35F + ridge * ridge);
    strength *= 0.45F;
  }
  const float massif = 0.8F + 0.3F * paint::noise({place.x, 0}, {4, 1}, 143);
  return height * massif * (0.12F + 0.82F * ease(-0.1F, 0.9F, place.y));
}

struct RangeLight {
  Vec3 sun;
  Vec3 shade;
  Vec3 haze;
  float snowLine = 0;
};

// Drawn from the front ridge to the back, each column filling upward from what is already there.
Image paintRange(const RangeLight& light) {
  constexpr int kRidges = 260;
  Image image = blankImage(1536, 384, texelShownAs(light.haze, 0));
  const auto rows = static_cast<float>(image.height);
  for (int x = 0; x < image.width; ++x) {
    // The last row stays clear, or it would wrap round to show as a line above the peaks.
    int skyline = image.height - 1;
    for (int ridge = 0; ridge < kRidges; ++ridge) {
      const Vec2 place{paint::placeOf(image, x, 0).x, static_cast<float>(ridge) / kRidges};
      const float height = rangeHeight(place);
      const int top =
          std::max(1, static_cast<int>(rows * (0.97F - 0.85F * height - 0.14F * place.y)));
      if (top >= skyline) continue;
      const float slope = (rangeHeight(place + Vec2{0.0012F, 0}) - height) * 190;
      const float patches = roughNoise(place, {90, 50}, 2, 144);
      const float snow =
          ease(-0.03F, 0.03F, height - light.snowLine + 0.1F * patches - 0.06F * std::abs(slope));
      const Vec3 bare = glm::mix(hex(0x35503A), hex(0x77736F),
                                 ease(-0.26F, -0.1F, height - light.snowLine + 0.05F * patches));
      const Vec3 lit = glm::mix(bare, Vec3{0.95F}, snow) *
                       glm::mix(light.shade, light.sun, ease(-0.5F, 0.9F, slope));
      for (; skyline > top; --skyline) {
        const float mist = ease(0.35F, 1.05F, static_cast<float>(skyline) / rows);
        const float haze = 0.18F + 0.26F * place.y + mist * (0.7F + 0.3F * place.y);
        image.at(x, skyline - 1) = texelShownAs(glm::mix(lit, light.haze, std::min(haze, 1.0F)));
      }
    }
  }
  return image;
}

Image paintDayRange() {
  return paintRange({{0.92F, 0.88F, 0.82F}, {0.42F, 0.5F, 0.66F}, hex(0x93ABC2), 0.46F});
}

Image paintDuskRange() {
  return paintRange({{0.98F, 0.64F, 0.5F}, {0.24F, 0.25F, 0.44F}, hex(0x6E5A82), 0.3F});
}

// Seen from below, and lit from the left.
Image paintClouds(Vec3 edge, Vec3 belly, glm::ivec2 cells) {
  const auto depthAt = [&](Vec2 place) {
    return roughNoise(paint::warped(place, 6, 0.02F, 161), cells, 6, 162, 0.55F);
  };
  return imageOf(512, 512, [&](Vec2 place) {
    const float depth = depthAt(place);
    const float shade =
        ease(-0.1F, 1.0F, depthAt(glm::fract(place + Vec2{0.985F, 0.99F})) * 1.3F - 0.4F * depth);
    return texelShownAs(glm::mix(edge, belly, shade), ease(0.02F, 0.6F, depth));
  });
}

Image paintDayClouds() {
  return paintClouds(hex(0xE0DEDA), hex(0x9CA9BF), {4, 4});
}

Image paintDuskClouds() {
  return paintClouds(hex(0xE8937A), hex(0x4C3C68), {3, 6});
}

// Dark water, whose ripples catch the afterglow.
Image paintDuskSea() {
  return imageOf(256, 256, [](Vec2 place) {
    const float ripples = roughNoise(paint::warped(place, 8, 0.015F, 181), {6, 16}, 3, 182, 0.6F);
    const Vec3 deep = glm::mix(hex(0x1F2848), hex(0x34406A), ease(-0.9F, 0.6F, ripples));
    return texelShownAs(glm::mix(deep, hex(0x86627E), 0.7F * ease(0.35F, 1.1F, ripples)));
  });
}

// Lit from the lower left. Its night side lets the sky through.
Image paintMoon() {
  return imageOf(256, 256, [](Vec2 place) {
    const Vec2 disc = (place - 0.5F) * 2.3F;
    const float radius = glm::length(disc);
    if (radius > 1) return Texel{0, 0, 0, 0};
    const Vec3 normal{disc, std::sqrt(std::max(0.0F, 1 - radius * radius))};
    const Vec2 ground = 0.5F + 0.45F * disc / (1 + 0.7F * normal.z);
    float relief = 0.1F * roughNoise(ground, {12, 12}, 4, 171, 0.6F);
    for (const int cells : {7, 17}) {
      const paint::Cell crater = paint::cellAt(ground, {cells, cells}, 172);
      const float size = 0.12F + 0.25F * hashedFraction(crater.id, 4);
      relief +=
          0.22F * ease(size, 0.8F * size, glm::length(crater.offset)) * crater.offset.x / size;
    }
    const float day = ease(-0.15F, 0.85F, glm::dot(normal, Vec3{-0.75F, 0.4F, 0.5F}) + relief);
    const float seas = ease(-0.1F, 0.4F, roughNoise(ground, {4, 4}, 4, 173, 0.6F));
    const Vec3 colour = glm::mix(hex(0xEAD6C8), hex(0xAE9CB4), seas) * (1 + 0.5F * relief);
    return texelShownAs(glm::mix(hex(0x4A4478), colour, day),
                        ease(1, 0.985F, radius) * (0.3F + 0.65F * day));
  });
}

// The sky is drawn without gamma, from the horizon in the middle row to the zenith in the outer
// ones.
Image paintAfterglow() {
  Image image = blankImage(4, 1024);
  for (int y = 0; y < image.height; ++y) {
    const float up = std::abs(static_cast<float>(y) - 511.5F) / 511.5F;
    Vec3 colour = glm::mix(hex(0xF0B070), hex(0xC8707A), ease(0.02F, 0.26F, up));
    colour = glm::mix(colour, hex(0x54467F), ease(0.1F, 0.52F, up));
    colour = glm::mix(colour, hex(0x181C44), ease(0.3F, 0.95F, up));
    std::fill_n(&image.at(0, y), image.width, paint::texelOf(255.0F * colour));
  }
  return image;
}

}  // namespace

std::vector<GeneratedTexture> backdropTextures() {
  return {{"Backdrop/range_day.png", paintDayRange, false},
          {"Backdrop/range_dusk.png", paintDuskRange, false},
          {"Backdrop/clouds_day.png", paintDayClouds},
          {"Backdrop/clouds_dusk.png", paintDuskClouds},
          {"Backdrop/sea_dusk.png", paintDuskSea},
          {"Backdrop/moon.png", paintMoon},
          {"Global/Sky/sky_grad_afterglow.png", paintAfterglow}};
}

}  // namespace oz
