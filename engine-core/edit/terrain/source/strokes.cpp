#include "edit/terrain/source/strokes.hpp"

#include <cmath>

#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

float brushWeight(float distance, float radius, float falloff) {
  constexpr float kHardest = 0.05F;
  return ease(1, 1 - std::max(falloff, kHardest), distance / radius);
}

template <typename Visit>
void forEachUnder(const Source& source, const Dab& dab, const Visit& visit) {
  forEachIn(windowRound(dab.at, dab.radius).within(source.heights.all()), [&](Cell point) {
    const float weight = brushWeight(glm::distance(Vec2{point}, dab.at), dab.radius, dab.falloff);
    if (weight > 0) visit(point, weight * dab.amount);
  });
}

// A larger brush evens out larger bumps.
void smoothUnder(Source& source, const Dab& dab) {
  constexpr int kMostPasses = 12;
  const int passes = std::clamp(static_cast<int>(dab.radius), 2, kMostPasses);
  const Window window = windowRound(dab.at, dab.radius).grown(passes);
  Field part{window.size()};
  forEachIn(part.all(), [&](Cell at) { part[at] = source.heights.nearest(window.begin + at); });
  part = blurred(std::move(part), passes);
  forEachUnder(source, dab, [&](Cell point, float strength) {
    source.heights[point] = glm::mix(source.heights[point], part[point - window.begin], strength);
  });
}

float terraced(float height, float step) {
  constexpr float kRiser = 0.12F;
  const float below = std::floor(height / step);
  return (below + ease(0.5F - kRiser, 0.5F + kRiser, height / step - below)) * step;
}

float heightAfter(const Dab& dab, Cell point, float height, float amount, std::uint32_t seed) {
  constexpr float kBumpSize = 5;
  switch (dab.stroke) {
    case Stroke::Raise:
      return height + amount;
    case Stroke::Lower:
      return height - amount;
    case Stroke::Roughen:
      return height +
             amount * std::clamp(roughNoise(Vec2{point} / kBumpSize, 2, seed), -1.0F, 1.0F);
    case Stroke::Terrace:
      return glm::mix(height, terraced(height, dab.level), amount);
    default:
      return glm::mix(height, dab.level, amount);
  }
}

void paintUnder(Source& source, const Dab& dab) {
  const bool paints = dab.stroke == Stroke::Paint;
  Field& own = source.layer(dab.layer);
  if (static_cast<std::size_t>(dab.layer) >= kMaterialCount) {
    forEachIn(windowRound(dab.at, dab.radius).within(own.all()), [&](Cell cell) {
      if (glm::distance(Vec2{cell} + 0.5F, dab.at) < dab.radius) own[cell] = paints ? 1 : 0;
    });
    return;
  }
  forEachUnder(source, dab, [&](Cell point, float strength) {
    for (Field& material : std::span{source.layers}.first(kMaterialCount))
      material[point] *= 1 - strength;
    if (paints) own[point] += strength;
  });
}

}  // namespace

void applyDab(Source& source, const Dab& dab) {
  if (dab.stroke == Stroke::Smooth) return smoothUnder(source, dab);
  if (dab.stroke == Stroke::Paint || dab.stroke == Stroke::Erase) return paintUnder(source, dab);
  forEachUnder(source, dab, [&](Cell point, float amount) {
    source.heights[point] = heightAfter(dab, point, source.heights[point], amount, source.seed);
  });
}

void applyRamp(Source& source, Vec3 from, Vec3 to, float radius, float falloff) {
  const Vec2 start{from};
  const Vec2 way = Vec2{to} - start;
  if (way == Vec2{0}) return;
  // The falloff lies outside the ramp, so that all of its width is even.
  const float shoulder = 1 + radius * falloff;
  const Window window = windowRound(start + way / 2.0F, glm::length(way) / 2 + radius + shoulder);
  forEachIn(window.within(source.heights.all()), [&](Cell point) {
    const float part =
        std::clamp(glm::dot(Vec2{point} - start, way) / glm::dot(way, way), 0.0F, 1.0F);
    const float weight =
        ease(radius + shoulder, radius, glm::distance(Vec2{point}, start + way * part));
    source.heights[point] = glm::mix(source.heights[point], glm::mix(from.z, to.z, part), weight);
  });
}

}  // namespace oz::terrain
