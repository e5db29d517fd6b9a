#include "edit/terrain/source/noise.hpp"

#include <cmath>

#include "base/noise.hpp"

namespace oz::terrain {

float noise(Vec2 place, std::uint32_t seed, Cell period) {
  constexpr float kByteHalf = 127.5F;
  const Cell cell = cellAt(place);
  const Vec2 part = place - Vec2{cell};
  const auto from = [&](Cell corner) {
    Cell at = cell + corner;
    if (period.x > 0) at = (at % period + period) % period;
    const std::uint32_t bits = hashed(at.x + hashed(at.y + seed * 0x9E3779B9U));
    const Vec3 chance =
        Vec3{bits & 0xFFU, bits >> 8U & 0xFFU, bits >> 16U & 0xFFU} / kByteHalf - 1.0F;
    return 1.4F * glm::dot(Vec2{chance}, part - Vec2{corner}) + 0.5F * chance.z;
  };
  const float across = ease(0, 1, part.x);
  return glm::mix(glm::mix(from({0, 0}), from({1, 0}), across),
                  glm::mix(from({0, 1}), from({1, 1}), across), ease(0, 1, part.y));
}

float roughNoise(Vec2 place, int octaves, std::uint32_t seed, float gain, Cell period) {
  float sum = 0;
  float strength = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(place, seed * 16 + octave, period);
    place *= 2;
    period *= 2;
    strength *= gain;
  }
  return sum;
}

float ridgeNoise(Vec2 place, int octaves, std::uint32_t seed) {
  float sum = 0;
  float strength = 0.6F;
  for (int octave = 0; octave < octaves; ++octave) {
    const float crest = 1 - std::min(std::abs(noise(place, seed * 16 + octave)) * 1.4F, 1.0F);
    sum += strength * crest * crest;
    // Turned as well, so that no crest follows the lattice.
    place = Vec2{1.6F * place.x - 1.2F * place.y, 1.2F * place.x + 1.6F * place.y};
    strength *= 0.25F + 0.3F * crest;
  }
  return sum;
}

}  // namespace oz::terrain
