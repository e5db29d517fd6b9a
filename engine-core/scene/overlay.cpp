#include "scene/overlay.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oz::render {
namespace {

Vec3 perpendicularTo(Vec3 axis) {
  return glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
}

}  // namespace

void addArrow(Overlay& overlay, const OverlayLine& shaft, float headLength) {
  const float length = glm::distance(shaft.from, shaft.to);
  if (!std::isnormal(length)) return;
  const Vec3 along = (shaft.to - shaft.from) / length;
  const Vec3 aside = perpendicularTo(along);
  const Vec3 up = glm::cross(along, aside);
  overlay.lines.push_back(shaft);
  for (const Vec3 out : {aside, -aside, up, -up}) {
    OverlayLine barb = shaft;
    barb.from = shaft.to + (out * 0.35F - along) * std::min(headLength, length / 2);
    overlay.lines.push_back(barb);
  }
}

void addCircle(Overlay& overlay, Vec3 centre, Vec3 axis, float radius, const OverlayLine& style) {
  constexpr int kSteps = 40;
  const Vec3 first = perpendicularTo(axis);
  const Vec3 second = glm::cross(axis, first);
  OverlayLine line = style;
  line.to = centre + first * radius;
  for (int step = 1; step <= kSteps; ++step) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / kSteps;
    line.from = line.to;
    line.to = centre + (first * std::cos(angle) + second * std::sin(angle)) * radius;
    overlay.lines.push_back(line);
  }
}

}  // namespace oz::render
