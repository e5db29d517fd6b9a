#pragma once

#include "edit/terrain/source/source.hpp"

namespace oz::terrain {

struct CourseStep {
  Vec2 at{0};
  Vec2 way{1, 0};  // of length 1
  float width = 0;
};

// A curve in even steps of about one unit.
using Course = std::vector<CourseStep>;
Course courseOf(const Curve& curve);
// Between this point and the next.
Vec2 middleOfLeg(const Curve& curve, std::size_t leg);

// A quarter turn from +x toward +y: to the right, on the game's screen.
inline Vec2 rightOf(Vec2 way) {
  return {-way.y, way.x};
}

struct Nearness {
  float gap = 0;  // from the course's edge; negative inside it
  int step = -1;
};

// The points within `reach` of a course's edge.
struct Surroundings {
  Surroundings(std::span<const CourseStep> course, float reach, const Window& limits);

  template <typename Visit>
  void forEach(const Visit& visit) const {
    forEachIn(nearness.all(), [&](Cell at) {
      if (nearness[at].step >= 0) visit(window.begin + at, nearness[at]);
    });
  }

  Window window;
  Grid<Nearness> nearness;
};

}  // namespace oz::terrain
