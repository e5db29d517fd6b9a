#include "state/view/depth.hpp"

#include <algorithm>
#include <cmath>

namespace oz::editor {

int depthAxis(const View& view) {
  const Vec3 forward = glm::abs(forwardOf(view.camera));
  if (forward.z >= std::max(forward.x, forward.y)) return 2;
  return forward.x >= forward.y ? 0 : 1;
}

void setDepthRange(View& view, float from, float to) {
  view.depthRange = {depthAxis(view), std::min(from, to), std::max(from, to)};
}

void slideDepthRange(View& view, float notches) {
  constexpr float kNotchesPerRange = 4;
  if (!view.depthRange) return;
  const DepthRange range = *view.depthRange;
  const float stride = std::max(std::round((range.most - range.least) / kNotchesPerRange), 1.0F);
  const float shift = -forwardOf(view.camera)[range.axis] * stride * notches;
  setDepthRange(view, range.least + shift, range.most + shift);
}

bool isInDepth(const View& view, const Aabb& box) {
  return !view.depthRange || view.depthRange->meets(box);
}

}  // namespace oz::editor
