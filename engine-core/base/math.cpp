#include "base/math.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace oz {

std::optional<float> entryDistance(const Ray& ray, const Aabb& box) {
  float entry = 0;
  float exit = std::numeric_limits<float>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    const float origin = ray.origin[axis];
    if (ray.direction[axis] == 0) {
      if (origin < box.min[axis] || origin > box.max[axis]) return std::nullopt;
      continue;
    }
    const float toMin = (box.min[axis] - origin) / ray.direction[axis];
    const float toMax = (box.max[axis] - origin) / ray.direction[axis];
    entry = std::max(entry, std::min(toMin, toMax));
    exit = std::min(exit, std::max(toMin, toMax));
  }
  if (entry > exit) return std::nullopt;
  return entry;
}

DVec3 turned(DVec3 local, double degrees) {
  if (degrees == 0) return local;
  double cosine = std::cos(glm::radians(degrees));
  double sine = std::sin(glm::radians(degrees));
  if (std::fmod(degrees, 90.0) == 0) {
    cosine = std::round(cosine);
    sine = std::round(sine);
  }
  return {local.x * cosine + local.y * sine, local.y * cosine - local.x * sine, local.z};
}

Vec3 turned(Vec3 local, float degrees) {
  return Vec3{turned(DVec3{local}, static_cast<double>(degrees))};
}

Vec3 lookDirection(float yaw, float pitch) {
  const float level = std::cos(glm::radians(pitch));
  return {std::sin(glm::radians(yaw)) * level, -std::cos(glm::radians(yaw)) * level,
          std::sin(glm::radians(pitch))};
}

}  // namespace oz
