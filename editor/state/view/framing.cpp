#include "state/view/framing.hpp"

#include <algorithm>

#include "geometry/picking.hpp"
#include "state/view/cameras.hpp"

namespace oz::editor {
namespace {

float clearShare(const Editor& editor, const Camera& camera, Vec3 target) {
  constexpr float kOwnSurface = 0.6F;
  const float distance = glm::distance(camera.eye, target);
  for (const Hit& hit : pick(editor.world(), {target, glm::normalize(camera.eye - target)})) {
    const Workspace& workspace = editor.workspace;
    const bool blocks = hit.onSurface && !workspace.hidden.contains(hit.item) &&
                        !workspace.selection().contains(hit.item);
    if (blocks && hit.distance > kOwnSurface) return std::min(hit.distance / distance, 1.0F);
  }
  return 1;
}

}  // namespace

void frameInSight(Editor& editor, const Aabb& region, Vec3 target) {
  constexpr int kHeadings = 8;
  constexpr float kGentlePitch = -15;
  constexpr float kLevelPitch = -4;  // to look under a roof
  Camera& camera = editor.views.camera();
  const Camera before = camera;
  Camera best = camera;
  float bestShare = -1;
  for (const float pitch : {std::min(before.pitch, kGentlePitch), kLevelPitch}) {
    for (int heading = 0; heading < kHeadings && bestShare < 1; ++heading) {
      const int turns = heading % 2 == 0 ? -heading / 2 : (heading + 1) / 2;
      camera.yaw = before.yaw + 360.0F * static_cast<float>(turns) / kHeadings;
      camera.pitch = pitch;
      frame(editor.views, region);
      const float share = clearShare(editor, camera, target);
      if (share <= bestShare) continue;
      bestShare = share;
      best = camera;
    }
  }
  constexpr float kShortOfTheWall = 0.9F;
  if (bestShare < 1) best.eye = glm::mix(target, best.eye, bestShare * kShortOfTheWall);
  camera = best;
}

}  // namespace oz::editor
