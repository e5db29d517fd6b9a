#pragma once

#include <vector>

#include "base/math.hpp"
#include "nav/budget.hpp"

namespace oz::nav {

// A level rectangle, seen from above.
struct Rect {
  Vec2 min{0};
  Vec2 max{0};

  Vec2 centre() const { return (min + max) * 0.5F; }
  Vec2 size() const { return max - min; }
  float area() const { return size().x * size().y; }
  Vec2 nearest(Vec2 point) const { return glm::min(glm::max(point, min), max); }
  Rect grown(float margin) const { return {min - margin, max + margin}; }
  // Down to its middle line, if it is too narrow for the margin.
  Rect inset(float margin) const {
    return {glm::min(min + margin, centre()), glm::max(max - margin, centre())};
  }
  Aabb between(float low, float high) const { return {{min, low}, {max, high}}; }
  bool holds(const Rect& other) const {
    return min.x <= other.min.x && min.y <= other.min.y && max.x >= other.max.x &&
           max.y >= other.max.y;
  }
  // Shared edges do not count.
  bool overlaps(const Rect& other) const {
    return min.x < other.max.x && max.x > other.min.x && min.y < other.max.y && max.y > other.min.y;
  }
};

inline Rect footprint(const Aabb& box) {
  return {box.min, box.max};
}

// On an axis where the two lie apart, its size is negative.
inline Rect common(const Rect& a, const Rect& b) {
  return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

inline float gapBetween(const Rect& a, const Rect& b) {
  return glm::length(glm::min(common(a, b).size(), 0.0F));
}

// What is left of `whole` without the holes, as rectangles that do not overlap. Once the budget is
// spent, some are missing.
std::vector<Rect> carve(const Rect& whole, std::vector<Rect> holes, Budget& budget);

}  // namespace oz::nav
