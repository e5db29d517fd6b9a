#pragma once

#include <array>
#include <glm/mat4x4.hpp>

#include "world/item.hpp"

// What a view leaves out.
namespace oz {

// The game's near and far planes.
inline constexpr Vec2 kGameDepthRange{0.05F, 4000};

class Frustum {
 public:
  explicit Frustum(const glm::mat4& viewProjection);

  // It may say yes to a box just outside a corner.
  bool sees(const Aabb& box) const {
    const Vec3 centre = box.centre();
    const Vec3 half = box.size() * 0.5F;
    for (const Vec4& plane : planes_) {
      if (glm::dot(Vec3{plane}, centre) + plane.w + glm::dot(glm::abs(Vec3{plane}), half) < 0) {
        return false;
      }
    }
    return true;
  }

 private:
  std::array<Vec4, 6> planes_;
};

// The endless plane of an OCCLUDER.
struct Occluder {
  Vec3 point{0};
  Vec3 normal{0, 0, 1};

  bool hides(const Aabb& brush, Vec3 eye) const {
    return glm::dot(brush.centre() - point, normal) * glm::dot(eye - point, normal) < 0;
  }
  bool operator==(const Occluder&) const = default;
};

Occluder occluderOf(const Brush& brush);

// The layer of the world that a drawing shows, along the axis that it looks down.
struct DepthRange {
  int axis = 2;
  float least = 0;
  float most = 0;

  bool holds(Vec3 point) const { return meets({point, point}); }
  bool meets(const Aabb& box) const {
    return box.min[axis] <= most + kLengthTolerance && box.max[axis] >= least - kLengthTolerance;
  }
  bool operator==(const DepthRange&) const = default;
};

}  // namespace oz
