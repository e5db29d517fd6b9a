#include "render/passes/lights.hpp"

#include <algorithm>
#include <cmath>

#include "base/noise.hpp"

namespace oz::render {
namespace {

enum LightEffect { Watery = 1, Torch, Fire, Lamp };

Vec3 effectFactor(int effect, double w) {
  const auto times = [](Vec3 colour, double brightness) {
    return colour * static_cast<float>(brightness);
  };
  if (effect == Watery) return times({0.8F, 0.9F, 1.2F}, 0.9 + 0.1 * std::sin(3 * w));
  if (effect == Torch) {
    return times({1, 0.85F, 0.6F}, 0.85 + 0.15 * std::sin(17 * w) * std::cos(13 * w));
  }
  if (effect == Fire) {
    const double noise =
        0.2 * hashedFraction(static_cast<std::uint32_t>(std::fmod(std::abs(w) * 60, 1e9)));
    return times({1.4F, 0.7F, 0.3F}, 0.7 + 0.3 * std::sin(5 * w) * std::sin(7.3 * w + 1.2) + noise);
  }
  if (effect == Lamp) return times({1.1F, 0.9F, 0.7F}, 0.95 + 0.05 * std::sin(2 * w + 1.5));
  return Vec3{1};
}

Vec3 directionOr(Vec3 vector, Vec3 fallback) {
  return std::isnormal(glm::length(vector)) ? glm::normalize(vector) : fallback;
}

}  // namespace

Vec3 radianceOf(const Light& light, double seconds) {
  return light.colour * light.intensity * effectFactor(light.effect, seconds);
}

bool flickers(const Light& light) {
  return light.effect >= Watery && light.effect <= Lamp;
}

std::vector<Light> chooseLights(std::vector<Light> lights, Vec3 eye) {
  const auto rank = [&](const Light& light) {
    const float distance = glm::distance(light.position, eye);
    if (light.type == LightType::Directional) return std::pair{0, distance};
    return std::pair{distance <= light.radius ? 1 : 2, distance};
  };
  std::stable_sort(lights.begin(), lights.end(),
                   [&](const Light& a, const Light& b) { return rank(a) < rank(b); });
  if (lights.size() > kMostLights) lights.resize(kMostLights);
  return lights;
}

Aabb reachOf(const Light& light) {
  constexpr float kEverywhere = 1e9F;
  const bool bounded = light.type != LightType::Directional && light.radius > 0;
  return boxAround(light.position, Vec3{bounded ? light.radius : kEverywhere});
}

LightUniforms lightUniforms(std::span<const Light> chosen, const Aabb& region, double seconds) {
  constexpr float kNoCone = -2;
  constexpr float kSharpestCone = 1e4F;
  LightUniforms uniforms;
  for (const Light& light : chosen) {
    if (!touches(reachOf(light), region)) continue;
    const bool sun = light.type == LightType::Directional;
    const bool spot = light.type == LightType::Spot;
    const float gap = spot ? light.innerCone - light.outerCone : 1;
    uniforms.sunCount += sun ? 1 : 0;
    uniforms.flickers = uniforms.flickers || flickers(light);
    uniforms.places.emplace_back(sun ? directionOr(light.position, {0, 0, -1}) : light.position,
                                 std::max(light.radius, 0.0F));
    uniforms.colours.emplace_back(radianceOf(light, seconds), spot ? light.outerCone : kNoCone);
    // The game's spot shines away from its target.
    uniforms.cones.emplace_back(directionOr(light.position - light.aim, Vec3{0}),
                                gap == 0 ? kSharpestCone : 1 / gap);
  }
  return uniforms;
}

}  // namespace oz::render
