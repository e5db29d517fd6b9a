// Trails and cliffs.

#include <cmath>

#include "edit/terrain/ground/features.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

// Room for the body between the corners of cells, whatever width is painted.
constexpr float kLeastGradedWidth = 5;
constexpr float kShoulderSlope = 0.4F;
constexpr float kShoulderWidth = 2.5F;
constexpr float kCuttingSlope = 2.2F;
constexpr float kGradedReach = 14;

// `sign` 1 gives the highest profile of that grade under the heights, and -1 the lowest over them.
std::vector<float> withinGrade(std::vector<float> heights, float grade, float sign) {
  const auto limit = [&](float& height, float neighbour) {
    height = sign * std::min(sign * height, sign * neighbour + grade);
  };
  for (std::size_t at = 1; at < heights.size(); ++at) limit(heights[at], heights[at - 1]);
  for (std::size_t at = heights.size() - 1; at > 0; --at) limit(heights[at - 1], heights[at]);
  return heights;
}

// As much is cut as is filled. It meets the ground at its ends, and fords water on the bed.
std::vector<float> trailProfile(const Ground& ground, const Course& course) {
  constexpr int kSmoothings = 12;
  const std::size_t count = course.size();
  std::vector<float> heights;
  for (const CourseStep& step : course) heights.push_back(blendedAt(ground.heights, step.at));
  const float needed = std::abs(heights.back() - heights.front()) / static_cast<float>(count - 1);
  const float grade = std::clamp(needed * 1.15F, kTrailGrades.low, kTrailGrades.high);

  std::vector<float> most(count, kMostHeight);
  std::vector<float> least(count, -kMostHeight);
  for (std::size_t at = 0; at < count; ++at) {
    if (at == 0 || at + 1 == count) least[at] = most[at] = heights[at];
    if (ground.isWet(cellAt(course[at].at))) most[at] = heights[at];
  }
  most = withinGrade(std::move(most), kTrailGrades.high, 1);
  least = withinGrade(std::move(least), kTrailGrades.high, -1);
  const std::vector<float> under = withinGrade(heights, grade, 1);
  const std::vector<float> over = withinGrade(heights, grade, -1);
  for (std::size_t at = 0; at < count; ++at) heights[at] = (under[at] + over[at]) / 2;
  for (int round = 0; round < kSmoothings; ++round) {
    const std::vector<float> rough = heights;
    for (std::size_t at = 1; at + 1 < count; ++at)
      heights[at] = (rough[at - 1] + 2 * rough[at] + rough[at + 1]) / 4;
  }
  for (std::size_t at = 0; at < count; ++at)
    heights[at] = std::min(std::max(heights[at], least[at]), most[at]);
  return heights;
}

// Of the steps round the nearest, so that the inside of a bend has no step.
float profileAt(const Course& course, const std::vector<float>& profile, Vec2 place, int nearest) {
  constexpr int kStepsAround = 12;
  constexpr float kBlend = 1.5F;
  const float least = glm::distance(place, course[nearest].at);
  const int last = std::min(nearest + kStepsAround, static_cast<int>(course.size()) - 1);
  float sum = 0;
  float weights = 0;
  for (int at = std::max(nearest - kStepsAround, 0); at <= last; ++at) {
    const float weight = ease(kBlend, 0, glm::distance(place, course[at].at) - least);
    sum += weight * profile[at];
    weights += weight;
  }
  return sum / weights;
}

}  // namespace

void gradeTrail(Ground& ground, const Curve& trail) {
  const Course course = courseOf(trail);
  if (course.size() < 2) return;
  const std::vector<float> profile = trailProfile(ground, course);
  const Surroundings around{course, kGradedReach, ground.heights.all()};
  around.forEach([&](Cell point, const Nearness& nearness) {
    const float off = std::max(
        nearness.gap - std::max(kLeastGradedWidth - course[nearness.step].width, 0.0F) / 2, 0.0F);
    // An earlier trail is crossed, and not cut off by this one's shoulder.
    if (off > 0 && ground.trail[point] > 0) return;
    ground.trail[point] = std::max(ground.trail[point], ease(1, -1, nearness.gap));
    const float slack = off * kShoulderSlope + kCuttingSlope * std::max(off - kShoulderWidth, 0.0F);
    float& height = ground.heights[point];
    if (std::abs(height - profile[nearness.step]) < slack - 2) return;
    const float level = profileAt(course, profile, Vec2{point}, nearness.step);
    if (off > 0 && ground.isWet(point) && height < level) return;
    height = std::clamp(height, level - slack, level + slack);
  });
}

// The face looks to the right of the curve. Behind its top, the ground goes down gently.
void raiseCliff(Ground& ground, const Curve& cliff, std::uint32_t seed) {
  constexpr float kBackRun = 4;
  constexpr float kLongestBack = 48;
  const Course course = courseOf(cliff);
  const float back = std::min(cliff.size * kBackRun, kLongestBack);
  const float face = std::max(2.0F, cliff.size / 3);
  Course middle = course;
  for (CourseStep& step : middle) step.width *= 2;
  const Surroundings around{middle, back, ground.heights.all()};
  around.forEach([&](Cell point, const Nearness& nearness) {
    const CourseStep& step = course[nearness.step];
    const Vec2 off = Vec2{point} - step.at;
    const bool isEnd = nearness.step == 0 || nearness.step + 1 == std::ssize(course);
    const float past = isEnd ? std::abs(glm::dot(off, step.way)) : 0;
    const float side = -glm::dot(off, rightOf(step.way));
    const float behind = isEnd ? side : std::copysign(glm::length(off), side);
    if (behind < -face - 3) return;
    const float bays = 1.1F * roughNoise(Vec2{point} / 9.0F, 2, seed + 2);
    const float share = ease(-face / 2, face / 2, behind + bays) * ease(face + 2, 2, past + bays) *
                        ease(back, 0, nearness.gap);
    ground.heights[point] +=
        share * cliff.size * (1 + 0.12F * noise(Vec2{point} / 22.0F, seed + 3));
  });
}

}  // namespace oz::terrain
