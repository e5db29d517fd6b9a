// A river is level reaches, each as high as its banks can hold, with a fall between two.

#include <cmath>

#include "edit/terrain/ground/features.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

constexpr float kRiverFreeboard = 0.35F;
constexpr float kBedSlope = 0.42F;
constexpr float kBankSlope = 0.33F;
constexpr float kBankWidth = 6;
constexpr float kGorgeSlope = 2.6F;
constexpr float kCarvedWidth = 16;
constexpr float kLeveeCrest = 1.3F;
constexpr float kLeastFall = 1.5F;
constexpr int kShortestReach = 14;
// A fall must save this much digging, in depth by length.
constexpr float kFallCost = 170;

struct Reach {
  int begin = 0;
  int end = 0;
  float level = 0;
};

float waterAt(const Ground& ground, Vec2 place) {
  const float level = ground.water.nearest(cellAt(place));
  return level > blendedAt(ground.heights, place) ? level : kDry;
}

// From its source to where it meets other water.
Course downhillCourse(const Ground& ground, const Curve& river) {
  Course course = courseOf(river);
  const auto isOutside = [&](const CourseStep& step) {
    return !ground.water.all().grown(2).holds(cellAt(step.at));
  };
  course.erase(course.begin(), std::ranges::find_if_not(course, isOutside));
  while (!course.empty() && isOutside(course.back())) course.pop_back();
  if (course.empty()) return course;
  const auto surface = [&](const CourseStep& step) {
    return std::max(blendedAt(ground.heights, step.at), waterAt(ground, step.at));
  };
  if (surface(course.back()) > surface(course.front()) + kRiverFreeboard) {
    std::ranges::reverse(course);
    for (CourseStep& step : course) step.way = -step.way;
  }
  const auto isInWater = [&](const CourseStep& step) { return waterAt(ground, step.at) > kDry; };
  auto mouth = std::find_if(std::ranges::find_if_not(course, isInWater), course.end(), isInWater);
  for (int more = 0; more < 3 && mouth != course.end() && isInWater(*mouth); ++more) ++mouth;
  course.erase(mouth, course.end());
  return course;
}

// The highest that the water can stand at each step. It never rises.
std::vector<float> highestLevels(const Ground& ground, const Course& course) {
  const float source = waterAt(ground, course.front().at);
  const float mouth = waterAt(ground, course.back().at);
  std::vector<float> levels;
  float level = source > kDry ? source : kMostHeight;
  for (const CourseStep& step : course) {
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
      const Vec2 bank = step.at + rightOf(step.way) * (side * (step.width / 2 + 1));
      const float held = blendedAt(ground.heights, bank) - kRiverFreeboard;
      // The shore of the lake that it leaves holds that lake's level.
      const bool atSource = source > kDry && std::ssize(levels) < kShortestReach;
      if (!atSource) level = std::min(level, std::max(held, waterAt(ground, bank)));
    }
    levels.push_back(std::max(level, mouth));
  }
  if (mouth > kDry) levels.back() = mouth;
  return levels;
}

// The reaches that need the least digging.
std::vector<Reach> reachesOf(const std::vector<float>& levels) {
  const int count = static_cast<int>(levels.size());
  std::vector<float> cost(count + 1, INFINITY);
  std::vector<int> begins(count + 1, 0);
  cost[0] = 0;
  for (int end = 1; end <= count; ++end) {
    float digging = 0;
    for (int begin = end - 1; begin >= 0; --begin) {
      digging += levels[begin] - levels[end - 1];
      const bool fits = end - begin >= (end == count ? 1 : kShortestReach) &&
                        (begin == 0 || levels[begin - 1] - levels[end - 1] >= kLeastFall);
      if (!fits || cost[begin] + digging + kFallCost >= cost[end]) continue;
      cost[end] = cost[begin] + digging + kFallCost;
      begins[end] = begin;
    }
  }
  std::vector<Reach> reaches;
  for (int end = count; end > 0; end = begins[end])
    reaches.push_back({begins[end], end, levels[end - 1]});
  std::ranges::reverse(reaches);
  return reaches;
}

// Square to the lattice, as the boxes of water are.
Fall fallBetween(const Course& course, const Reach& upper, const Reach& lower) {
  const CourseStep& step = course[upper.end - 1];
  const int axis = std::abs(step.way.x) >= std::abs(step.way.y) ? 0 : 1;
  return {.axis = axis,
          .way = step.way[axis] < 0 ? -1 : 1,
          .lip = cellAt(step.at + 0.5F),
          .width = step.width / std::abs(step.way[axis]),
          .levels = {lower.level, upper.level}};
}

class ReachCutter {
 public:
  ReachCutter(const Course& course, const Reach& reach, const Fall* above, const Fall* below,
              const Window& limits)
      : course_{course},
        reach_{reach},
        above_{above},
        below_{below},
        first_{std::max(reach.begin - overlap(above), 0)},
        around_{
            std::span{course}.subspan(
                first_, std::min<std::size_t>(reach.end + overlap(below), course.size()) - first_),
            kCarvedWidth, limits} {}

  void carve(Ground& ground, float depth, std::uint32_t seed) const {
    around_.forEach([&](Cell point, const Nearness& nearness) {
      if (beyondLip(Vec2{point}, nearness) > 0) return;
      const float behind = std::max(1 - beyondFoot(Vec2{point}, nearness), 0.0F);
      const float plain = reach_.level + cutAt(nearness.gap - 2, depth) + 3 * behind;
      if (ground.heights[point] <= plain) return;
      const float bays = noise(Vec2{point} / 9.0F, seed) * 2 * ease(1, kBankWidth, nearness.gap);
      const float cut = reach_.level + cutAt(nearness.gap + bays, depth) + 3 * behind;
      ground.heights[point] = std::min(ground.heights[point], cut);
    });
  }

  // Where the ground is too low to hold the water, as behind a fall.
  void embank(Ground& ground, float depth) const {
    constexpr float kShoalLength = 5;
    around_.forEach([&](Cell point, const Nearness& nearness) {
      const float toLip = -beyondLip(Vec2{point}, nearness);
      if (toLip < 0 || beyondFoot(Vec2{point}, nearness) < 1 || ground.isWet(point)) return;
      const float shoal = std::min(depth, 0.3F + depth * toLip / kShoalLength);
      const float least = cutAt(std::min(nearness.gap, kLeveeCrest), shoal) -
                          kBedSlope * std::max(nearness.gap - kLeveeCrest, 0.0F) -
                          kGorgeSlope * std::max(nearness.gap - kBankWidth, 0.0F);
      ground.heights[point] = std::max(ground.heights[point], reach_.level + least);
    });
  }

  void fill(Ground& ground) const {
    around_.forEach([&](Cell cell, const Nearness& nearness) {
      const Vec2 middle = Vec2{cell} + 0.5F;
      if (nearness.gap > kLeveeCrest + 0.5F || !ground.water.holds(cell) || ground.isWet(cell) ||
          beyondLip(middle, nearness) > 0 || beyondFoot(middle, nearness) < 0) {
        return;
      }
      ground.water[cell] = reach_.level;
      ground.flow[cell] = course_[first_ + nearness.step].way;
    });
  }

 private:
  // A reach runs on past a fall, so that a slanting river is full up to the lip.
  static int overlap(const Fall* fall) { return fall ? static_cast<int>(fall->width) : 0; }

  static float cutAt(float gap, float depth) {
    if (gap < 0) return std::max(gap * kBedSlope, -depth);
    return gap * kBankSlope + kGorgeSlope * std::max(gap - kBankWidth, 0.0F);
  }

  // Only the steps near a fall heed its line: a bend may cross that line again.
  float beyondLip(Vec2 place, const Nearness& nearness) const {
    const bool heeds = below_ && first_ + nearness.step >= reach_.end - kShortestReach;
    return heeds ? below_->beyond(place) : -kMostHeight;
  }
  float beyondFoot(Vec2 place, const Nearness& nearness) const {
    const bool heeds = above_ && first_ + nearness.step < reach_.begin + kShortestReach;
    return heeds ? above_->beyond(place) : kMostHeight;
  }

  const Course& course_;
  Reach reach_;
  const Fall* above_;
  const Fall* below_;
  int first_;
  Surroundings around_;
};

void carveRiver(Ground& ground, const Curve& river, std::uint32_t seed) {
  Course course = downhillCourse(ground, river);
  if (course.empty()) return;
  // Its banks wander, as no canal's do.
  for (CourseStep& step : course) {
    step.at += rightOf(step.way) * (0.09F * step.width * noise(step.at / 9.0F, seed + 4));
    step.width *= 1 + 0.2F * noise(step.at / 13.0F, seed + 5);
  }
  const std::vector<Reach> reaches = reachesOf(highestLevels(ground, course));
  std::vector<Fall> falls;
  for (std::size_t at = 1; at < reaches.size(); ++at)
    falls.push_back(fallBetween(course, reaches[at - 1], reaches[at]));
  std::vector<ReachCutter> cutters;
  for (std::size_t at = 0; at < reaches.size(); ++at) {
    cutters.emplace_back(course, reaches[at], at > 0 ? &falls[at - 1] : nullptr,
                         at < falls.size() ? &falls[at] : nullptr, ground.heights.all());
  }
  for (const ReachCutter& cutter : cutters) cutter.carve(ground, river.size, seed);
  // From the mouth up, so that no bank is thrown into the reach below.
  for (auto cutter = cutters.rbegin(); cutter != cutters.rend(); ++cutter) {
    cutter->embank(ground, river.size);
    cutter->fill(ground);
  }
  ground.falls.insert(ground.falls.end(), falls.begin(), falls.end());
}

bool endsOn(const Curve& river, const Curve& other) {
  return std::ranges::any_of(courseOf(other), [&](const CourseStep& step) {
    return std::min(glm::distance(step.at, river.points.front().at),
                    glm::distance(step.at, river.points.back().at)) < step.width / 2;
  });
}

}  // namespace

void carveRivers(Ground& ground, const Source& source) {
  // A river comes before those that join it, whichever was drawn first.
  std::vector<const Curve*> rivers;
  for (const Curve& curve : source.curves) {
    if (curve.kind != CurveKind::River) continue;
    const auto joins = [&](const Curve* other) {
      return endsOn(*other, curve) && !endsOn(curve, *other);
    };
    rivers.insert(std::ranges::find_if(rivers, joins), &curve);
  }
  for (const Curve* river : rivers) carveRiver(ground, *river, source.seed);
}

}  // namespace oz::terrain
