// The shape of a brush, and its faces.

#include <algorithm>
#include <array>
#include <cmath>

#include "world/item.hpp"

namespace oz {
namespace {

Aabb planeBounds(const Brush& plane) {
  constexpr float kHalfSide = 5;
  constexpr float kNearlyLevel = 0.99F;
  const Vec3 reference = std::abs(plane.normal.z) > kNearlyLevel ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 across = glm::normalize(glm::cross(reference, plane.normal));
  const Vec3 along = glm::cross(plane.normal, across);
  return boxAround(plane.position + plane.normal * plane.distance,
                   (glm::abs(across) + glm::abs(along)) * kHalfSide);
}

}  // namespace

const Surface& Brush::surfaceOf(Face face) const {
  for (const FaceSurface& own : faces) {
    if (own.face == face) return own.surface;
  }
  return surface;
}

Aabb drawnBounds(const Brush& brush) {
  const Vec3 half = glm::abs(brush.size) / 2.0F;
  const float radius = std::max({brush.radiusTop, brush.radiusBottom, 0.0F});
  const auto hanging = [&](float halfX, float halfY) {
    const float height = std::max(brush.size.z, 0.0F);
    return Aabb{brush.position - Vec3{halfX, halfY, height},
                brush.position + Vec3{halfX, halfY, 0}};
  };
  switch (brush.shape) {
    case Kind::Box:
      return boxAround(brush.position,
                       glm::max(glm::abs(turned(half, brush.yaw)),
                                glm::abs(turned(half * Vec3{1, -1, 1}, brush.yaw))));
    case Kind::Cyl:
      return hanging(radius, radius);
    case Kind::Sph:
      return boxAround(brush.position, Vec3{std::abs(brush.radiusTop)});
    case Kind::Pyr:
      return hanging(half.x, half.y);
    default:
      return planeBounds(brush);
  }
}

Vec3 faceNormal(Face face) {
  constexpr std::array kAxisOfPair{0, 2, 1};
  const auto index = static_cast<std::size_t>(face);
  Vec3 normal{0};
  normal[kAxisOfPair[index / 2]] = index % 2 == 0 ? 1 : -1;
  return normal;
}

Face faceToward(Vec3 direction) {
  const Vec3 size = glm::abs(direction);
  if (size.x >= size.y && size.x >= size.z) return direction.x >= 0 ? Face::Px : Face::Nx;
  if (size.z >= size.y) return direction.z >= 0 ? Face::Py : Face::Ny;
  return direction.y >= 0 ? Face::Pz : Face::Nz;
}

}  // namespace oz
