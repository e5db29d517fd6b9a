#include "edit/terrain/source/strokes.hpp"

#include <cmath>

#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

float brushWeight(float distance, float radius, float falloff) {
  constexpr float kHardest = 0.05F;
  return ease(1, 1 - std::max(falloff, kHardest), distance / radius);
}

// Of the way from one place to another, the share that lies nearest.
float shareAlong(Vec2 place, Vec2 start, Vec2 way) {
  if (way == Vec2{0}) return 0;
  return std::clamp(glm::dot(place - start, way) / glm::dot(way, way), 0.0F, 1.0F);
}

float distanceFrom(const Dab& dab, Vec2 place) {
  float least = glm::distance(place, dab.at);
  Vec2 from = dab.at;
  for (const Vec2 to : dab.onward) {
    const Vec2 nearest = from + (to - from) * shareAlong(place, from, to - from);
    least = std::min(least, glm::distance(place, nearest));
    from = to;
  }
  return least;
}

Window windowOf(const Dab& dab) {
  Window window = windowRound(dab.at, dab.radius);
  for (const Vec2 place : dab.onward) {
    const Window more = windowRound(place, dab.radius);
    window = {glm::min(window.begin, more.begin), glm::max(window.end, more.end)};
  }
  return window;
}

template <typename Visit>
void forEachUnder(const Source& source, const Dab& dab, const Visit& visit) {
  forEachIn(windowOf(dab).within(source.heights.all()), [&](Cell point) {
    const float weight = brushWeight(distanceFrom(dab, Vec2{point}), dab.radius, dab.falloff);
    if (weight > 0) visit(point, weight * dab.amount);
  });
}

// A face with buttresses and bays, a ledge of turf, a second face, and ridges over that. The noise
// belongs to the place, so more dabs make the same rock higher.
float cragShare(Vec2 place, float inside, float radius, std::uint32_t seed) {
  constexpr float kDeepestBay = 5;
  constexpr float kDeepestCleft = 1.5F;
  constexpr float kWidestFace = 4.5F;
  // From 0 to 2.
  const auto wander = [&](float size, std::uint32_t which) {
    return std::clamp(1 + roughNoise(place / size, 2, seed + which, 0.35F), 0.0F, 2.0F);
  };
  const float into = inside - std::min(0.16F * radius, kDeepestBay) * wander(24, 50) -
                     std::min(0.12F * radius, kDeepestCleft) * wander(6, 53);
  const float face = std::min(0.22F * radius, kWidestFace);
  const float beyond = into - face - radius * (0.08F + 0.16F * wander(27, 51));
  return (0.22F + 0.11F * wander(34, 52)) * ease(0, face, into) + 0.2F * ease(0, face, beyond) +
         ease(0, 0.5F * radius, beyond) * (0.14F + 0.45F * ridgeNoise(place / 64.0F, 4, seed));
}

void raiseCrags(Source& source, const Dab& dab) {
  forEachIn(windowOf(dab).within(source.heights.all()), [&](Cell point) {
    const float inside = dab.radius - distanceFrom(dab, Vec2{point});
    if (inside > 0)
      source.heights[point] += dab.amount * cragShare(Vec2{point}, inside, dab.radius, source.seed);
  });
}

// A larger brush evens out larger bumps.
void smoothUnder(Source& source, const Dab& dab) {
  constexpr int kMostPasses = 12;
  const int passes = std::clamp(static_cast<int>(dab.radius), 2, kMostPasses);
  const Window window = windowOf(dab).grown(passes);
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
    forEachIn(windowOf(dab).within(own.all()), [&](Cell cell) {
      if (distanceFrom(dab, Vec2{cell} + 0.5F) < dab.radius) own[cell] = paints ? 1 : 0;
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
  if (dab.stroke == Stroke::Crags) return raiseCrags(source, dab);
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
    const float part = shareAlong(Vec2{point}, start, way);
    const float weight =
        ease(radius + shoulder, radius, glm::distance(Vec2{point}, start + way * part));
    source.heights[point] = glm::mix(source.heights[point], glm::mix(from.z, to.z, part), weight);
  });
}

}  // namespace oz::terrain
