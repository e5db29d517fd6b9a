#include "geometry/culling.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

namespace oz {

Frustum::Frustum(const glm::mat4& viewProjection) {
  const glm::mat4 rows = glm::transpose(viewProjection);
  planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
             rows[3] - rows[1], rows[3] + rows[2], rows[3] - rows[2]};
}

Occluder occluderOf(const Brush& brush) {
  const Aabb bounds = drawnBounds(brush);
  if (brush.shape == Kind::Pln) return {bounds.centre(), brush.normal};
  const Vec3 size = bounds.size();
  Vec3 normal{0};
  normal[size.x <= std::min(size.y, size.z) ? 0 : (size.z <= size.y ? 2 : 1)] = 1;
  return {bounds.centre(), normal};
}

}  // namespace oz
