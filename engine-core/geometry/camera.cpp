#include "geometry/camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>

namespace oz {
namespace {

constexpr float kNearestProjected = 0.01F;

// How many units of the picture's height lie at this depth.
float visibleHeight(const Camera& camera, float depth) {
  if (camera.isOrthographic()) return camera.orthoHeight;
  return 2 * depth * std::tan(glm::radians(camera.fieldOfView) / 2);
}

// Views along an axis must be exact, or a click on a drawing drifts with depth.
Vec3 withoutDust(Vec3 direction) {
  constexpr float kDust = 1e-6F;
  return direction * glm::step(Vec3{kDust}, glm::abs(direction));
}

}  // namespace

Vec3 forwardOf(const Camera& camera) {
  return withoutDust(lookDirection(camera.yaw, camera.pitch));
}

Vec3 rightOf(const Camera& camera) {
  return withoutDust(lookDirection(camera.yaw + 90));
}

Vec3 upOf(const Camera& camera) {
  return withoutDust(lookDirection(camera.yaw, camera.pitch + 90));
}

Ray rayThrough(const Camera& camera, Vec2 size, Vec2 pixel) {
  const Vec2 offset = (pixel - size / 2.0F) * visibleHeight(camera, 1) / std::max(size.y, 1.0F);
  const Vec3 aside = rightOf(camera) * offset.x - upOf(camera) * offset.y;
  const Vec3 forward = forwardOf(camera);
  if (camera.isOrthographic()) return {camera.eye + aside - forward * kOrthoReach, forward};
  return {camera.eye, glm::normalize(forward + aside)};
}

std::optional<Vec2> project(const Camera& camera, Vec2 size, Vec3 point) {
  const Vec3 offset = point - camera.eye;
  const float depth = glm::dot(offset, forwardOf(camera));
  if (!camera.isOrthographic() && depth < kNearestProjected) return std::nullopt;
  const Vec2 aside{glm::dot(offset, rightOf(camera)), -glm::dot(offset, upOf(camera))};
  return size / 2.0F + aside * size.y / visibleHeight(camera, depth);
}

float unitsPerPixel(const Camera& camera, Vec2 size, Vec3 point) {
  const float depth = std::max(glm::dot(point - camera.eye, forwardOf(camera)), kNearestProjected);
  return visibleHeight(camera, depth) / std::max(size.y, 1.0F);
}

glm::mat4 viewMatrix(const Camera& camera) {
  const std::array rows{rightOf(camera), upOf(camera), -forwardOf(camera)};
  glm::mat4 view{1};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) view[column][row] = rows[row][column];
    view[3][row] = -glm::dot(rows[row], camera.eye);
  }
  return view;
}

glm::mat4 projectionMatrix(const Camera& camera, float aspect, float nearest, float farthest) {
  if (!camera.isOrthographic())
    return glm::perspective(glm::radians(camera.fieldOfView), aspect, nearest, farthest);
  const float half = camera.orthoHeight / 2;
  return glm::ortho(-half * aspect, half * aspect, -half, half, -kOrthoReach, kOrthoReach);
}

}  // namespace oz
