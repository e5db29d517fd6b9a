#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "base/math.hpp"

// A view of the world in the file's axes, not mirrored: facing +x, +y is on the right.
// Pixels count from the top left corner.
namespace oz {

struct Camera {
  Vec3 eye{0};
  float yaw = 0;           // degrees; 0 looks along -y, 90 along +x
  float pitch = 0;         // degrees; 90 looks straight up
  float fieldOfView = 60;  // vertical, in degrees
  // Above 0 the view is orthographic and this many units high. The eye is then the centre of the
  // picture, and depth reaches kOrthoReach both ways.
  float orthoHeight = 0;

  bool isOrthographic() const { return orthoHeight > 0; }
  bool operator==(const Camera&) const = default;
};

inline constexpr float kOrthoReach = 4000;

Vec3 forwardOf(const Camera& camera);
Vec3 rightOf(const Camera& camera);
Vec3 upOf(const Camera& camera);

Ray rayThrough(const Camera& camera, Vec2 size, Vec2 pixel);
// None for a point behind the eye.
std::optional<Vec2> project(const Camera& camera, Vec2 size, Vec3 point);
// How long one pixel is at that point's depth.
float unitsPerPixel(const Camera& camera, Vec2 size, Vec3 point);

glm::mat4 viewMatrix(const Camera& camera);
// An orthographic camera ignores the two distances.
glm::mat4 projectionMatrix(const Camera& camera, float aspect, float nearest, float farthest);

}  // namespace oz
