#include "painters/paint.hpp"

#include <algorithm>
#include <cmath>

#include "base/noise.hpp"

namespace oz::paint {
namespace {

int wrapped(int value, int period) {
  return (value % period + period) % period;
}

std::uint32_t cornerId(glm::ivec2 corner, glm::ivec2 cells, std::uint32_t seed) {
  return hashed(wrapped(corner.x, cells.x) + hashed(wrapped(corner.y, cells.y) + hashed(seed)));
}

Vec2 scatterOf(std::uint32_t id) {
  return {hashedFraction(id, 1), hashedFraction(id, 2)};
}

}  // namespace

float ease(float from, float to, float value) {
  const float part = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
  return part * part * (3 - 2 * part);
}

float wave(float turns) {
  const float part = turns + 0.25F - std::floor(turns + 0.25F);
  return 1 - 2 * ease(0, 0.5F, std::abs(part - 0.5F));
}

float noise(Vec2 place, glm::ivec2 cells, std::uint32_t seed) {
  const Vec2 scaled = place * Vec2{cells};
  const glm::ivec2 corner{glm::floor(scaled)};
  const Vec2 part = scaled - Vec2{corner};
  const auto from = [&](int x, int y) {
    const std::uint32_t id = cornerId(corner + glm::ivec2{x, y}, cells, seed);
    const float slope = glm::dot(scatterOf(id) * 2.0F - 1.0F, part - Vec2{x, y});
    return 1.5F * slope + hashedFraction(id, 3) - 0.5F;
  };
  const float across = ease(0, 1, part.x);
  return glm::mix(glm::mix(from(0, 0), from(1, 0), across),
                  glm::mix(from(0, 1), from(1, 1), across), ease(0, 1, part.y));
}

float roughNoise(Vec2 place, glm::ivec2 cells, int octaves, std::uint32_t seed, float gain) {
  float sum = 0;
  float strength = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(place, cells * (1 << octave), seed * 16 + octave);
    strength *= gain;
  }
  return sum;
}

Vec2 warped(Vec2 place, int cells, float amount, std::uint32_t seed) {
  return place + amount * Vec2{roughNoise(place, glm::ivec2{cells}, 3, seed),
                               roughNoise(place, glm::ivec2{cells}, 3, seed + 1000)};
}

Cell cellAt(Vec2 place, glm::ivec2 cells, std::uint32_t seed) {
  const Vec2 scaled = place * Vec2{cells};
  Cell cell;
  float nearest = 9;
  float second = 9;
  for (int index = 0; index < 9; ++index) {
    const glm::ivec2 corner = glm::ivec2{glm::floor(scaled)} + glm::ivec2{index % 3, index / 3} - 1;
    const std::uint32_t id = cornerId(corner, cells, seed);
    const Vec2 offset = scaled - (Vec2{corner} + 0.1F + 0.8F * scatterOf(id));
    const float distance = glm::length(offset);
    second = std::min(second, std::max(nearest, distance));
    if (distance < nearest) cell = {id, offset};
    nearest = std::min(nearest, distance);
  }
  cell.border = second - nearest;
  return cell;
}

Canvas::Canvas(int side, const std::function<Dab(Vec2 place)>& ground) : side_{side} {
  for (int index = 0; index < side * side; ++index) {
    dabs_.push_back(ground((Vec2{index % side, index / side} + 0.5F) / static_cast<float>(side)));
  }
}

Canvas::Dab& Canvas::at(int x, int y) {
  return dabs_[wrapped(y, side_) * side_ + wrapped(x, side_)];
}

void Canvas::stroke(Vec2 from, Vec2 to, Vec3 startColour, Vec3 endColour) {
  constexpr float kCover = 0.8F;
  const float steps = std::ceil(std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1.0F}));
  for (int step = 0; step <= static_cast<int>(steps); ++step) {
    const float part = static_cast<float>(step) / steps;
    const glm::ivec2 texel{glm::floor(glm::mix(from, to, part))};
    Vec3& colour = at(texel.x, texel.y).colour;
    colour = glm::mix(colour, glm::mix(startColour, endColour, part), kCover);
  }
}

void Canvas::emboss(float strength, Vec3 shade) {
  for (int y = 0; y < side_; ++y) {
    for (int x = 0; x < side_; ++x) {
      const float slope = 0.4F * (at(x + 1, y).height - at(x - 1, y).height) +
                          0.6F * (at(x, y + 1).height - at(x, y - 1).height);
      const float light = strength * slope / std::sqrt(1 + slope * slope);
      at(x, y).colour *= 1.0F + light * shade;
    }
  }
}

Image Canvas::image() const {
  Image image = blankImage(side_, side_);
  for (std::size_t index = 0; index < dabs_.size(); ++index) {
    image.texels[index] = texelShownAs(dabs_[index].colour);
  }
  return image;
}

Vec3 hex(std::uint32_t colour) {
  return Vec3{colour >> 16U, (colour >> 8U) & 0xFFU, colour & 0xFFU} / 255.0F;
}

Texel texelOf(Vec3 levels, float alpha) {
  const glm::vec<4, std::uint8_t> bytes{
      glm::floor(glm::clamp(Vec4{levels, alpha}, 0.0F, 255.0F) + 0.5F)};
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

Texel texelShownAs(Vec3 colour, float cover) {
  const Vec3 shown = glm::clamp(colour, 0.0F, 1.0F);
  // The power 2.25, from exact square roots.
  return texelOf(255.0F * shown * shown * glm::sqrt(glm::sqrt(shown)), 255 * cover);
}

Vec2 placeOf(const Image& image, int x, int y) {
  return Vec2{x, y} / Vec2{image.width, image.height};
}

Image imageOf(int width, int height, const std::function<Texel(Vec2 place)>& texelAt) {
  Image image = blankImage(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.at(x, y) = texelAt(placeOf(image, x, y));
  }
  return image;
}

float signedChance(std::uint32_t id, std::uint32_t which) {
  return 2 * hashedFraction(id, which) - 1;
}

}  // namespace oz::paint
