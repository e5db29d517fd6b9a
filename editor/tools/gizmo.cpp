#include "tools/gizmo.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "edit/operations/operations.hpp"
#include "state/text/scripts.hpp"
#include "tools/aim.hpp"

namespace oz::editor {
namespace {

using HandleKind = Handle::Kind;

// In points.
constexpr double kArrowLength = 84;
constexpr double kArrowGap = 14;
constexpr double kPlaneFrom = 22;
constexpr double kPlaneTo = 42;
constexpr double kRingRadius = 76;
constexpr float kGrabDistance = 9;
// Cosines to the line of sight, past which a handle is too foreshortened to steer.
constexpr double kAxisEndOn = 0.97;
constexpr double kPlaneEdgeOn = 0.16;

class HandleMaker {
 public:
  explicit HandleMaker(const View& view) : view_{view} {}

  std::vector<Handle> take() { return std::move(handles_); }

  void addMove(DVec3 origin) {
    const double point = pointSize(origin);
    for (int axis = 0; axis < 3; ++axis) {
      const DVec3 unit = unitAlong(axis);
      if (facing(origin, unit) < kAxisEndOn) {
        add({HandleKind::Axis, axis, origin, unit},
            {origin + unit * kArrowGap * point, origin + unit * kArrowLength * point});
      }
      if (facing(origin, unit) < kPlaneEdgeOn) continue;
      const auto corner = [&](double a, double b) {
        return origin + (unitAlong((axis + 1) % 3) * a + unitAlong((axis + 2) % 3) * b) * point;
      };
      add({HandleKind::Plane, axis, origin, unit},
          {corner(kPlaneFrom, kPlaneFrom), corner(kPlaneTo, kPlaneFrom), corner(kPlaneTo, kPlaneTo),
           corner(kPlaneFrom, kPlaneTo)});
    }
  }

  void addTurn(DVec3 origin) {
    constexpr int kSegments = 48;
    std::vector<DVec3> ring;
    for (int step = 0; step <= kSegments; ++step) {
      ring.push_back(origin + turned(unitAlong(0), 360.0 * step / kSegments) * kRingRadius *
                                  pointSize(origin));
    }
    add({HandleKind::Turn, 2, origin, unitAlong(2)}, ring);
  }

  void addPoint(Handle handle) {
    const Camera& camera = view_.camera;
    handle.facesAway = handle.kind == HandleKind::Face && !camera.isOrthographic() &&
                       glm::dot(handle.origin - DVec3{camera.eye}, handle.direction) > 0;
    const bool steers =
        handle.kind >= HandleKind::Aim || facing(handle.origin, handle.direction) < kAxisEndOn;
    if (steers) add(handle, {handle.origin});
  }

 private:
  double pointSize(DVec3 at) const { return unitsPerPixel(view_.camera, view_.size, Vec3{at}); }

  double facing(DVec3 at, DVec3 direction) const {
    const Camera& camera = view_.camera;
    const DVec3 sight =
        camera.isOrthographic() ? DVec3{forwardOf(camera)} : glm::normalize(at - DVec3{camera.eye});
    return std::abs(glm::dot(sight, direction));
  }

  void add(Handle handle, const std::vector<DVec3>& points) {
    for (const DVec3& point : points) {
      const std::optional<Vec2> pixel = project(view_.camera, view_.size, Vec3{point});
      if (!pixel) return;
      handle.outline.push_back(*pixel);
    }
    handles_.push_back(std::move(handle));
  }

  const View& view_;
  std::vector<Handle> handles_;
};

Handle faceOfExtents(const Extents& extents, int axis, bool upper, double turn) {
  const DVec3 direction = turned(unitAlong(axis) * (upper ? 1.0 : -1.0), turn);
  return {HandleKind::Face, axis, extents.centre() + direction * extents.size()[axis] / 2.0,
          direction};
}

void addFaceHandles(HandleMaker& maker, const Editor& editor) {
  const Item* single = editor.workspace.single();
  Ids sized = editor.selected();
  std::erase_if(sized, [&](ItemId id) { return !extentsOf(*editor.world().find(id)); });
  const std::optional<Extents> bounds = edit::boundsOf(editor.world(), sized);
  if (!bounds) return;
  for (int axis = 0; axis < 3; ++axis) {
    for (const bool upper : {false, true})
      maker.addPoint(single ? faceHandle(*single, axis, upper)
                            : faceOfExtents(*bounds, axis, upper, 0));
  }
}

void addLightHandles(HandleMaker& maker, const Item& item, const Camera& camera) {
  const Light* light = item.as<Light>();
  const PathNode* node = item.as<PathNode>();
  if (!node && (!light || light->type == LightType::Directional)) return;
  const DVec3 right{rightOf(camera)};
  const double radius = std::max(node ? node->radius : light->radius, 0.5F);
  maker.addPoint({HandleKind::Radius, 0, anchorOf(item) - right * radius, -right});
  if (light && light->type == LightType::Spot)
    maker.addPoint({HandleKind::Aim, 0, DVec3{light->aim}, unitAlong(2)});
}

float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-6F);
  return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

bool insideConvex(Vec2 point, const std::vector<Vec2>& corners) {
  std::size_t leftOf = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 edge = corners[(index + 1) % corners.size()] - corners[index];
    const Vec2 toPoint = point - corners[index];
    if (edge.x * toPoint.y > edge.y * toPoint.x) ++leftOf;
  }
  return leftOf == 0 || leftOf == corners.size();
}

float distanceTo(const Handle& handle, Vec2 pixel) {
  const std::vector<Vec2>& outline = handle.outline;
  if (handle.kind == HandleKind::Plane)
    return insideConvex(pixel, outline) ? kGrabDistance / 3
                                        : std::numeric_limits<float>::infinity();
  // Of two that overlap, the one on the near side is meant.
  float distance =
      glm::distance(pixel, outline.front()) + (handle.facesAway ? kGrabDistance / 4 : 0);
  for (std::size_t index = 1; index < outline.size(); ++index) {
    distance = std::min(distance, distanceToSegment(pixel, outline[index - 1], outline[index]));
  }
  return distance;
}

}  // namespace

Handle faceHandle(const Item& item, int axis, bool upper) {
  return faceOfExtents(*extentsOf(item), axis, upper, item.kind() == Kind::Box ? *turnOf(item) : 0);
}

std::vector<Handle> handlesOf(const Editor& editor, const View& view) {
  const Tool tool = editor.tools.tool;
  const std::optional<Extents> body = edit::bodyOf(editor.world(), editor.selected());
  if (!body) return {};
  HandleMaker maker{view};
  if (tool == Tool::Move) maker.addMove(body->centre());
  if (tool == Tool::Rotate) maker.addTurn(body->centre());
  for (int side = 0; tool == Tool::Scale && side < 6; ++side) {
    if (body->size()[side / 2] > 0)
      maker.addPoint(faceOfExtents(*body, side / 2, side % 2 == 1, 0));
  }
  // A brush that was just drawn can be pulled into shape without a change of tool.
  if (tool == Tool::Resize || tool == Tool::Box || tool == Tool::Cylinder)
    addFaceHandles(maker, editor);
  const Item* single = editor.workspace.single();
  if (tool == Tool::Move || tool == Tool::Resize || tool == Tool::Entity) {
    if (single) addLightHandles(maker, *single, view.camera);
    int place = 0;
    for (const TeleportTarget& target : selectedTargets(editor.world(), editor.selected()))
      maker.addPoint({HandleKind::Target, place++, target.feet, unitAlong(2)});
  }
  return maker.take();
}

std::optional<Handle> handleAt(const Editor& editor, const Pointer& pointer) {
  std::optional<Handle> nearest;
  float least = kGrabDistance;
  for (Handle& handle : handlesOf(editor, pointer.view)) {
    // The middle of the arrows is left for grabbing the selection itself.
    const auto middle = project(pointer.view.camera, pointer.view.size, Vec3{handle.origin});
    if (handle.kind == HandleKind::Axis && middle &&
        glm::distance(*middle, pointer.pixel) < kArrowGap + 2)
      continue;
    const float distance = distanceTo(handle, pointer.pixel);
    if (distance >= least) continue;
    least = distance;
    nearest = std::move(handle);
  }
  return nearest;
}

}  // namespace oz::editor
