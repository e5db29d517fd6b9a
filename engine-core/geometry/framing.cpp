#include "geometry/framing.hpp"

#include <algorithm>
#include <cmath>

namespace oz {

Camera framing(Camera camera, Vec2 size, const Aabb& box) {
  constexpr float kLeastDistance = 9;
  constexpr float kShareOfView = 0.8F;
  const Vec2 slope = size / size.y * std::tan(glm::radians(camera.fieldOfView / 2)) * kShareOfView;
  float distance = kLeastDistance;
  for (const Segment& edge : boxEdges(box)) {
    for (const Vec3 corner : {edge.from - box.centre(), edge.to - box.centre()}) {
      const Vec2 depths =
          glm::abs(Vec2{glm::dot(corner, rightOf(camera)), glm::dot(corner, upOf(camera))}) / slope;
      distance =
          std::max(distance, std::max(depths.x, depths.y) - glm::dot(corner, forwardOf(camera)));
    }
  }
  camera.eye = box.centre() - forwardOf(camera) * distance;
  return camera;
}

}  // namespace oz
