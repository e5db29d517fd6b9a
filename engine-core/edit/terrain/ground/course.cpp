#include "edit/terrain/ground/course.hpp"

#include <cmath>

namespace oz::terrain {
namespace {

constexpr float kSamePlace = 0.1F;
// Whatever a source holds, so that it cannot take all memory and time.
constexpr float kMostCourseSteps = 4000;

// A cubic through the points. Its tangents are no longer than a leg, so it makes no loop.
CurvePoint alongLeg(const std::vector<CurvePoint>& points, std::size_t leg, float part) {
  const auto wayOf = [&](std::size_t from) {
    const Vec2 way = points[from + 1].at - points[from].at;
    return way / std::max(glm::length(way), kSamePlace);
  };
  const Vec2 leaving = (wayOf(leg == 0 ? leg : leg - 1) + wayOf(leg)) * 0.55F;
  const Vec2 arriving = (wayOf(leg) + wayOf(std::min(leg + 1, points.size() - 2))) * 0.55F;
  const CurvePoint& from = points[leg];
  const CurvePoint& to = points[leg + 1];
  const float arrived = part * part * (3 - 2 * part);
  const Vec2 bend = (leaving * (1 - part) - arriving * part) *
                    (part * (1 - part) * glm::distance(from.at, to.at));
  return {glm::mix(from.at, to.at, arrived) + bend, glm::mix(from.width, to.width, arrived)};
}

std::vector<CurvePoint> finePoints(const std::vector<CurvePoint>& points) {
  constexpr int kParts = 32;
  std::vector<CurvePoint> fine;
  for (std::size_t leg = 0; leg + 1 < points.size(); ++leg) {
    for (int part = 0; part < kParts; ++part)
      fine.push_back(alongLeg(points, leg, static_cast<float>(part) / kParts));
  }
  fine.push_back(points.back());
  return fine;
}

}  // namespace

Course courseOf(const Curve& curve) {
  std::vector<CurvePoint> points;
  for (const CurvePoint& point : curve.points) {
    if (points.empty() || glm::distance(points.back().at, point.at) > kSamePlace)
      points.push_back(point);
  }
  if (points.size() < 2) return {};
  const std::vector<CurvePoint> fine = finePoints(points);
  std::vector<float> along{0};
  for (std::size_t at = 1; at < fine.size(); ++at)
    along.push_back(along.back() + glm::distance(fine[at - 1].at, fine[at].at));

  const float steps = std::min(std::ceil(along.back()), kMostCourseSteps);
  Course course;
  std::size_t next = 1;
  for (int step = 0; step <= static_cast<int>(steps); ++step) {
    const float wanted = along.back() * static_cast<float>(step) / steps;
    while (next + 1 < fine.size() && along[next] < wanted) ++next;
    const CurvePoint& from = fine[next - 1];
    const CurvePoint& to = fine[next];
    const float length = glm::distance(from.at, to.at);
    if (length == 0) continue;
    const float part = (wanted - along[next - 1]) / length;
    course.push_back({glm::mix(from.at, to.at, part), (to.at - from.at) / length,
                      glm::mix(from.width, to.width, part)});
  }
  return course;
}

Vec2 middleOfLeg(const Curve& curve, std::size_t leg) {
  return alongLeg(curve.points, leg, 0.5F).at;
}

Surroundings::Surroundings(std::span<const CourseStep> course, float reach, const Window& limits) {
  const auto round = [&](const CourseStep& step) {
    return windowRound(step.at, step.width / 2 + reach);
  };
  if (course.empty()) return;
  window = round(course.front());
  for (const CourseStep& step : course)
    window = {glm::min(window.begin, round(step).begin), glm::max(window.end, round(step).end)};
  window = window.within(limits);
  nearness = Grid<Nearness>{window.size(), {reach}};
  for (int index = 0; index < std::ssize(course); ++index) {
    const CourseStep& step = course[index];
    forEachIn(round(step).within(window), [&](Cell point) {
      Nearness& nearest = nearness[point - window.begin];
      const float x = static_cast<float>(point.x) - step.at.x;
      const float y = static_cast<float>(point.y) - step.at.y;
      const float best = nearest.gap + step.width / 2;
      if (best > 0 && x * x + y * y < best * best)
        nearest = {std::sqrt(x * x + y * y) - step.width / 2, index};
    });
  }
}

}  // namespace oz::terrain
