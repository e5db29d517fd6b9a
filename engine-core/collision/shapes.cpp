#include "collision/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "format/ozone/flags.hpp"

namespace oz {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kLeastHeight = 0.001F;
constexpr float kThinnest = 0.02F;
constexpr float kInflation = 0.05F;
constexpr int kDefaultSlices = 16;

int usedSlices(const Brush& brush) {
  return brush.slices < 3 ? kDefaultSlices : brush.slices;
}

float usedHeight(const Brush& brush) {
  return brush.size.z <= 0 ? kLeastHeight : brush.size.z;
}

// Round a regular polygon of radius 1. Only the corners beside each axis can be outermost.
Aabb polygonBounds(int corners) {
  Aabb bounds{{1, 0, 0}, {1, 0, 0}};
  for (int quarter = 1; quarter < 4; ++quarter) {
    const int before = corners * quarter / 4;
    for (const int corner : {before, before + 1}) {
      const float angle = 2 * kPi * static_cast<float>(corner) / static_cast<float>(corners);
      const Vec3 point{std::cos(angle), std::sin(angle), 0};
      bounds = merged(bounds, {point, point});
    }
  }
  return bounds;
}

Aabb cylinderBox(const Brush& brush) {
  const float radius = std::max({brush.radiusTop, brush.radiusBottom, 0.0F});
  const Aabb ring = polygonBounds(usedSlices(brush));
  return {ring.min * radius - Vec3{0, 0, usedHeight(brush)}, ring.max * radius};
}

// The game's sphere has its poles on y.
Aabb sphereBox(const Brush& brush) {
  const int slices = usedSlices(brush);
  const int middle = slices / 2;
  const float widest = std::sin(kPi * static_cast<float>(middle) / static_cast<float>(slices));
  const Aabb ring = polygonBounds(slices);
  return boxBetween(Vec3{ring.min.x * widest, -1, ring.min.y * widest} * brush.radiusTop,
                    Vec3{ring.max.x * widest, 1, ring.max.y * widest} * brush.radiusTop);
}

Aabb unturnedBox(const Brush& brush) {
  const Vec3 half = glm::abs(brush.size) * 0.5F;
  switch (brush.shape) {
    case Kind::Cyl:
      return cylinderBox(brush);
    case Kind::Sph:
      return sphereBox(brush);
    case Kind::Pyr:
      return {{-half.x, -half.y, -usedHeight(brush)}, {half.x, half.y, 0}};
    case Kind::Pln:
      return drawnBounds({.shape = Kind::Pln, .normal = brush.normal, .distance = brush.distance});
    default:
      return {-half, half};
  }
}

// In floats, as the game: its quarter turns are not exact, and cuts depend on that.
Aabb turnedBox(const Aabb& box, float degrees) {
  const float cosine = std::cos(degrees * (kPi / 180));
  const float sine = std::sin(degrees * (kPi / 180));
  const auto edgeAt = [&](float x, float y) {
    const Vec2 at{x * cosine + y * sine, -x * sine + y * cosine};
    return Aabb{{at, box.min.z}, {at, box.max.z}};
  };
  return merged(merged(edgeAt(box.min.x, box.min.y), edgeAt(box.max.x, box.min.y)),
                merged(edgeAt(box.min.x, box.max.y), edgeAt(box.max.x, box.max.y)));
}

ShapeRole roleOf(Op op) {
  if (op == Op::Sub || op == Op::Deresc) return ShapeRole::Cut;
  return op == Op::Intersect ? ShapeRole::Intersect : ShapeRole::Add;
}

bool isQuantum(const Brush& brush) {
  return brush.surface.has(flag::kQuantum) ||
         std::any_of(brush.faces.begin(), brush.faces.end(),
                     [](const FaceSurface& face) { return face.surface.has(flag::kQuantum); });
}

}  // namespace

Aabb collisionBox(const Brush& brush) {
  Aabb box = unturnedBox(brush);
  if (brush.yaw != 0) box = turnedBox(box, brush.yaw);
  box = {box.min + brush.position, box.max + brush.position};
  for (int axis = 0; axis < 3; ++axis) {
    if (box.max[axis] - box.min[axis] >= kThinnest) continue;
    box.min[axis] -= kInflation;
    box.max[axis] += kInflation;
  }
  return box;
}

std::optional<CollisionShape> collisionShape(const Item& item) {
  if (const auto* brush = item.as<Brush>()) {
    const bool quantum = isQuantum(*brush);
    if (!quantum && brush->surface.has(flag::kNoBspCuts)) return std::nullopt;
    return CollisionShape{collisionBox(*brush), item.id(),
                          quantum ? ShapeRole::Quantum : roleOf(brush->op)};
  }
  if (item.kind() != Kind::Trigger && item.kind() != Kind::Door) return std::nullopt;
  const auto* discarded = item.as<Discarded>();
  if (discarded && discarded->reason != Discarded::Reason::TooFewNumbers) return std::nullopt;

  const std::vector<float>& numbers = item.statement().numbers;
  const Vec3 centre = numbers.size() < 3 ? Vec3{0} : Vec3{numbers[0], numbers[1], numbers[2]};
  if (!contains(boxAround(Vec3{0}, Vec3{limits::kCoordinate}), centre)) return std::nullopt;
  return CollisionShape{boxAround(centre, Vec3{0.5F}), item.id(), roleOf(item.statement().op)};
}

}  // namespace oz
