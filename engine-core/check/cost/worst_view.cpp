#include "check/cost/worst_view.hpp"

#include <algorithm>
#include <cmath>

#include "base/noise.hpp"

namespace oz::check {
namespace {

constexpr glm::ivec3 kEyeCells{8, 8, 3};
constexpr int kTriedYaws = 12;
constexpr float kSteepestLook = 89;

Vec3 centreOfCalls(const WorldCost& cost) {
  DVec3 sum{0};
  double calls = 0;
  for (const DrawnLine& line : cost.drawn) {
    sum += DVec3{line.bounds.centre()} * static_cast<double>(line.calls);
    calls += line.calls;
  }
  return Vec3{sum / std::max(calls, 1.0)};
}

// Most is in view from the side of a place that lies farthest from it all.
class EyeGrid {
 public:
  EyeGrid(const Aabb& bounds, Vec3 centre)
      : origin_{bounds.min},
        cell_{glm::max(bounds.size() / Vec3{kEyeCells}, 1.0F)},
        centre_{centre},
        eyes_(static_cast<std::size_t>(kEyeCells.x) * kEyeCells.y * kEyeCells.z) {}

  void add(const Aabb& floor) {
    const glm::ivec3 first = cellOf(floor.min);
    const glm::ivec3 last = cellOf(floor.max);
    for (glm::ivec3 at = first; at.y <= last.y; ++at.y) {
      for (at.x = first.x; at.x <= last.x; ++at.x) addPart(floor, at);
    }
  }

  void appendTo(std::vector<Vec3>& eyes) const {
    for (const std::optional<Vec3>& eye : eyes_) {
      if (eye) eyes.push_back(*eye);
    }
  }

 private:
  glm::ivec3 cellOf(Vec3 point) const {
    return glm::clamp(glm::ivec3{(point - origin_) / cell_}, glm::ivec3{0}, kEyeCells - 1);
  }

  void addPart(const Aabb& floor, glm::ivec3 at) {
    const Vec3 corner = origin_ + Vec3{at} * cell_;
    const Vec3 low = glm::clamp(corner, floor.min, floor.max);
    const Vec3 high = glm::clamp(corner + cell_, floor.min, floor.max);
    const Vec3 far = glm::mix(low, high, glm::step(centre_, (low + high) / 2.0F));
    const int place = (at.z * kEyeCells.y + at.y) * kEyeCells.x + at.x;
    std::optional<Vec3>& best = eyes_[static_cast<std::size_t>(place)];
    if (!best || glm::distance(far, centre_) > glm::distance(*best, centre_)) best = far;
  }

  Vec3 origin_;
  Vec3 cell_;
  Vec3 centre_;
  std::vector<std::optional<Vec3>> eyes_;
};

// Lines drawn by lot, each with a chance by its calls. A fixed stride could beat with a pattern.
std::vector<DrawnLine> sampleOf(const WorldCost& cost) {
  constexpr std::size_t kSampledCalls = 400;
  const std::size_t stride = std::max<std::size_t>(cost.total.calls / kSampledCalls, 1);
  std::vector<DrawnLine> sample;
  std::uint32_t place = 0;
  for (DrawnLine line : cost.drawn) {
    line.calls = static_cast<std::uint32_t>((line.calls + hashed(++place) % stride) / stride);
    line.backdropCalls = 0;
    if (line.calls > 0) sample.push_back(line);
  }
  return sample;
}

WorstView roughlyWorstFrom(Vec3 eye, Vec3 centre, std::span<const DrawnLine> sample,
                           std::span<const Occluder> occluders) {
  const Vec3 way = centre - eye;
  const float yaw = glm::degrees(std::atan2(way.x, -way.y));
  const float pitch = std::clamp(glm::degrees(std::atan2(way.z, glm::length(Vec2{way}))),
                                 -kSteepestLook, kSteepestLook);
  WorstView worst{.camera = {eye, yaw, pitch}};
  const auto tryView = [&](const Camera& camera) {
    const std::size_t calls = GameLens{camera, occluders}.callsFor(sample);
    if (calls > worst.calls) worst = {calls, camera};
  };
  tryView({eye, yaw, pitch});
  for (int turn = 0; turn < kTriedYaws; ++turn)
    tryView({eye, yaw + 360.0F * static_cast<float>(turn) / kTriedYaws, 0});
  return worst;
}

// Turns the head while that brings more into view. Angles are whole, so that they can be quoted.
WorstView refined(const WorldCost& cost, Camera camera) {
  constexpr int kMostMoves = 4;
  const auto measured = [&](Camera view) {
    view.yaw = glm::mod(std::round(view.yaw), 360.0F);
    view.pitch = std::clamp(std::round(view.pitch), -kSteepestLook, kSteepestLook) + 0.0F;
    return WorstView{GameLens{view, cost.occluders}.callsFor(cost.drawn), view};
  };
  WorstView worst = measured(camera);
  for (const float step : {15.0F, 5.0F, 2.0F}) {
    for (int move = 0; move < kMostMoves; ++move) {
      camera = worst.camera;
      for (const Vec2 turn : {Vec2{step, 0}, Vec2{-step, 0}, Vec2{0, step}, Vec2{0, -step}}) {
        const WorstView next = measured({camera.eye, camera.yaw + turn.x, camera.pitch + turn.y});
        if (next.calls > worst.calls) worst = next;
      }
      if (worst.camera == camera) break;
    }
  }
  return worst;
}

}  // namespace

std::vector<Vec3> playerEyes(const nav::Reach& reach, const WorldCost& cost) {
  const Vec3 eyeHeight{0, 0, reach.map.profile().eyeHeight};
  std::vector<Vec3> eyes{play::spawnOf(reach.map.course().solids()).feet + eyeHeight};
  if (!reach.complete || !reach.hasStart) return eyes;
  const auto forEachEyeLevel = [&](const auto& visit) {
    for (nav::FloorId id = 0; id < reach.statuses.size(); ++id) {
      const Aabb floor = reach.map.floors()[id].box();
      if (reach.isReached(id)) visit(Aabb{floor.min + eyeHeight, floor.max + eyeHeight});
    }
  };
  Aabb bounds{eyes.front(), eyes.front()};
  forEachEyeLevel([&](const Aabb& level) { bounds = merged(bounds, level); });
  EyeGrid grid{bounds, centreOfCalls(cost)};
  forEachEyeLevel([&](const Aabb& level) { grid.add(level); });
  grid.appendTo(eyes);
  return eyes;
}

WorstView worstView(const WorldCost& cost, std::span<const Vec3> eyes,
                    const std::atomic<bool>& cancelled) {
  constexpr std::size_t kMostRefined = 12;
  constexpr std::size_t kLinesToRefine = 60'000;
  const Vec3 centre = centreOfCalls(cost);
  const std::vector<DrawnLine> sample = sampleOf(cost);
  std::vector<WorstView> rough;
  for (const Vec3 eye : eyes) {
    if (cancelled) return {};
    rough.push_back(roughlyWorstFrom(eye, centre, sample, cost.occluders));
  }
  std::stable_sort(rough.begin(), rough.end(),
                   [](const WorstView& a, const WorstView& b) { return a.calls > b.calls; });
  const std::size_t affordable =
      std::clamp<std::size_t>(kLinesToRefine / (cost.drawn.size() + 1), 1, kMostRefined);
  rough.resize(std::min(rough.size(), affordable));
  std::optional<WorstView> worst;
  for (const WorstView& start : rough) {
    if (cancelled) return {};
    const WorstView view = refined(cost, start.camera);
    if (!worst || view.calls > worst->calls) worst = view;
  }
  return worst.value_or(WorstView{});
}

}  // namespace oz::check
