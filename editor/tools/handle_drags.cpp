// Drags that change what is there: move, turn, resize, and a light's radius and aim.

#include <fmt/core.h>

#include <cmath>

#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"
#include "state/followers.hpp"
#include "tools/aim.hpp"
#include "tools/drags.hpp"
#include "tools/links/links.hpp"
#include "tools/snapping.hpp"
#include "world/terrain_parts.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kAxisLetters = "xyz";

std::string signedNumber(double value) {
  return (value > 0 ? "+" : "") + formatRounded(value, 4);
}

class MoveDrag final : public Drag {
 public:
  // Along the axis, or in the plane across it.
  MoveDrag(const Editor& editor, const Pointer& pointer, DVec3 origin, int axis, bool inPlane)
      : copies_{pointer.ctrl},
        snapper_{editor, copies_ ? Ids{} : editor.selected()},
        body_{*edit::bodyOf(editor.world(), editor.selected())},
        origin_{origin},
        axis_{axis},
        inPlane_{inPlane},
        grabbed_{pointed(pointer).value_or(origin)} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    if (const std::optional<DVec3> point = pointed(pointer)) pulled_ = *point - grabbed_;
    guides = {.error = std::move(guides.error)};
    DVec3 offset{0};
    for (int axis = 0; axis < 3; ++axis) {
      if (!moves(axis) || !typed.empty()) continue;
      const Snap snap = snapper_.shift(axis, body_, pulled_, pointer);
      offset[axis] = snap.value;
      snapper_.show(snap, guides);
    }
    if (!typed.empty()) offset = typedOffset();
    for (int axis = 0; axis < 3; ++axis) {
      if (moves(axis))
        guides.reading += fmt::format("{}{} {}", guides.reading.empty() ? "" : "   ",
                                      kAxisLetters[axis], signedNumber(offset[axis]));
    }
    guides.overlay.lines.push_back({Vec3{body_.centre()}, Vec3{body_.centre() + offset},
                                    render::rgb(0xFFFFFF, 0.7F), 1, render::Depth::SeeThrough});
    if (std::exchange(shown_, offset) == offset) return nullptr;

    previewDrag(editor, guides, copies_ ? "Duplicate" : "Move",
                [&](Change& draft, const World& world) {
                  return copies_ && offset != DVec3{0} ? edit::duplicate(draft, world, offset)
                                                       : edit::moveBy(draft, world, offset);
                });
    return nullptr;
  }

 private:
  bool moves(int axis) const { return (axis == axis_) != inPlane_; }

  std::optional<DVec3> pointed(const Pointer& pointer) const {
    if (inPlane_) return onPlane(pointer, origin_, unitAlong(axis_));
    const std::optional<double> distance = alongLine(pointer, origin_, unitAlong(axis_));
    return distance ? std::optional{origin_ + unitAlong(axis_) * *distance} : std::nullopt;
  }

  // In a plane, a single number goes along the axis that was pulled most.
  DVec3 typedOffset() const {
    const std::vector<double> numbers = typedNumbers(typed);
    if (inPlane_ && numbers.size() == 1 && pulled_ != DVec3{0})
      return unitAlong(dominantAxis(Vec3{pulled_})) * numbers.front();
    DVec3 offset{0};
    std::size_t next = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (moves(axis) && next < numbers.size()) offset[axis] = numbers[next++];
    }
    return offset;
  }

  bool copies_;
  Snapper snapper_;
  Extents body_;
  DVec3 origin_;
  int axis_;
  bool inPlane_;
  DVec3 grabbed_;
  DVec3 pulled_{0};
  DVec3 shown_{0};
};

// An entity goes onto the floor under the pointer, as high above it as it stood above its own.
class CarryDrag final : public Drag {
 public:
  CarryDrag(Editor& editor, const Item& item) : start_{anchorOf(item)} {
    const std::optional<Support> floor = currentSolids(editor).supportAt(
        Vec2{start_}, static_cast<float>(start_.z) + kLengthTolerance);
    if (floor) height_ = roundedTo(start_.z - decimal(floor->height), 4);
    const auto ground = terrain::drawnGroundAt(editor.world(), start_);
    if (ground && (!floor || isTerrainPart(editor.world(), floor->item)))
      height_ = std::max(roundedTo(start_.z - ground->height, 4), 0.0);
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const Spot spot = gridSpotUnder(editor, pointer);
    if (spot.axis != 2 || spot.side < 0) return nullptr;
    const DVec3 offset = spot.point + DVec3{0, 0, height_} - start_;
    guides.reading = fmt::format("x {}   y {}   z {}", signedNumber(offset.x),
                                 signedNumber(offset.y), signedNumber(offset.z));
    if (std::exchange(shown_, offset) == offset) return nullptr;
    previewDrag(editor, guides, "Move", [&](Change& draft, const World& world) {
      return edit::moveBy(draft, world, offset);
    });
    return nullptr;
  }

 private:
  DVec3 start_;
  double height_ = 0;
  DVec3 shown_{0};
};

class TurnDrag final : public Drag {
 public:
  TurnDrag(const Editor& editor, const Handle& handle, const Pointer& pointer)
      : pivot_{handle.origin}, startX_{pointer.pixel.x}, last_{angleOf(pointer)} {
    // A single item turns on its own anchor, so that its position is not touched.
    if (const Item* item = editor.workspace.single(); item && turnOf(*item))
      pivot_ = {DVec2{anchorOf(*item)}, pivot_.z};
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    constexpr double kStep = 15;
    constexpr double kFineStep = 1;
    const double angle = angleOf(pointer);
    swept_ += std::remainder(angle - std::exchange(last_, angle), 360.0);
    const std::vector<double> numbers = typedNumbers(typed);
    const double degrees =
        numbers.empty() ? onGrid(swept_, pointer.shift ? kFineStep : kStep) : numbers.front();
    guides.reading = signedNumber(degrees) + "°";
    if (std::exchange(shown_, degrees) == degrees) return nullptr;
    previewDrag(editor, guides, "Rotate", [&](Change& draft, const World& world) {
      return edit::turnBy(draft, world, DVec2{pivot_}, degrees);
    });
    return nullptr;
  }

 private:
  // In the sense of `rot`. A ring seen edge-on is turned by dragging sideways.
  double angleOf(const Pointer& pointer) const {
    constexpr double kEdgeOn = 0.08;
    const Camera& camera = pointer.view.camera;
    const double slope = camera.isOrthographic() ? forwardOf(camera).z
                                                 : glm::normalize(pivot_ - DVec3{camera.eye}).z;
    if (std::abs(slope) < kEdgeOn) return pointer.pixel.x - startX_;
    const std::optional<DVec3> point = onPlane(pointer, pivot_, unitAlong(2));
    return point ? glm::degrees(std::atan2(pivot_.y - point->y, point->x - pivot_.x)) : last_;
  }

  DVec3 pivot_;
  float startX_;
  double last_ = 0;
  double swept_ = 0;
  double shown_ = 0;
};

bool isRound(const Item& item, int axis) {
  return item.kind() == Kind::Sph || (item.kind() == Kind::Cyl && axis != 2);
}

// The item's own face that lies in the handle's plane and looks its way.
std::optional<Handle> faceInPlane(const Item& item, const Handle& handle) {
  if (!extentsOf(item)) return std::nullopt;
  for (int axis = 0; axis < 3; ++axis) {
    for (const bool upper : {false, true}) {
      const Handle own = faceHandle(item, axis, upper);
      const bool coplanar =
          std::abs(glm::dot(own.origin - handle.origin, handle.direction)) < kLengthTolerance;
      if (coplanar && glm::distance(own.direction, handle.direction) < 1e-6) return own;
    }
  }
  return std::nullopt;
}

std::string withFaceMoved(const Item& item, const Handle& face, double outward,
                          const Profile& profile) {
  Extents extents = *extentsOf(item);
  if (isRound(item, face.axis)) {
    const DVec3 growth{outward, outward, item.kind() == Kind::Sph ? outward : 0};
    extents = {extents.min - growth, extents.max + growth};
  } else if (face.isSame(faceHandle(item, face.axis, true))) {
    extents.max[face.axis] += outward;
  } else {
    extents.min[face.axis] -= outward;
  }
  return edit::resized(item, extents, profile);
}

// Moves every selected face that lies in one plane.
class FaceDrag final : public Drag {
 public:
  FaceDrag(const Editor& editor, Handle handle, const Pointer& pointer)
      : snapper_{editor, editor.selected()},
        handle_{std::move(handle)},
        grabbed_{alongLine(pointer, handle_.origin, handle_.direction).value_or(0)} {
    Ids moving;
    for (const ItemId id : editor.selected()) {
      const Item& item = *editor.world().find(id);
      const std::optional<Handle> face = faceInPlane(item, handle_);
      if (!face) continue;
      const bool round = isRound(item, face->axis);
      const double size = extentsOf(item)->size()[face->axis] / (round ? 2 : 1);
      if (moving.empty() || size < size_) {
        size_ = size;
        name_ = round ? "radius" : std::array{"width", "depth", "height"}[face->axis];
      }
      moving.push_back(id);
    }
    body_ = edit::boundsOf(editor.world(), moving).value_or(Extents{});
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    if (const auto distance = alongLine(pointer, handle_.origin, handle_.direction))
      pulled_ = *distance - grabbed_;
    guides = {.error = std::move(guides.error)};
    const std::vector<double> numbers = typedNumbers(typed);
    const double outward = numbers.empty() ? snapped(editor, pointer) : numbers.front() - size_;
    // A face stops short of the opposite one, at the last place that was good.
    const bool fits = size_ + outward >= edit::kLeastSize - 1e-9;
    if (fits && std::exchange(shown_, outward) != outward) {
      previewDrag(editor, guides, "Resize", [&](Change& draft, const World& world) {
        return edit::changeEach(draft, world, [&](const Item& item) {
          const std::optional<Handle> face = faceInPlane(item, handle_);
          return face ? withFaceMoved(item, *face, outward, world.profile()) : item.text();
        });
      });
    }
    if (!fits) guides = {};
    guides.reading = fmt::format("{} {}", name_, formatRounded(size_ + shown_, 4));
    if (handle_.direction.z != 0) {
      guides.reading +=
          fmt::format("   {} {}", handle_.direction.z > 0 ? "top" : "bottom",
                      formatRounded(handle_.origin.z + handle_.direction.z * shown_, 4));
    }
    return nullptr;
  }

 private:
  double snapped(const Editor& editor, const Pointer& pointer) {
    const int axis = dominantAxis(Vec3{handle_.direction});
    const double sign = handle_.direction[axis];
    // A turned face meets no grid line, so its size snaps instead.
    if (std::abs(sign) != 1) return onGrid(size_ + pulled_, editor.settings.grid) - size_;
    Extents body = body_;
    double& face = (sign > 0 ? body.max : body.min)[axis];
    const double start = face;
    face += sign * pulled_;
    const Snap snap = snapper_.face(axis, sign > 0, body, pointer);
    if (std::abs(pulled_) < snap.cost || pulled_ == 0) return 0;
    snapper_.show(snap, guides);
    return roundedTo((snap.value - start) * sign, 6);
  }

  Snapper snapper_;
  Handle handle_;
  double grabbed_;
  Extents body_;
  double size_ = 0;  // of the smallest
  std::string_view name_;
  double pulled_ = 0;
  double shown_ = 0;
};

class LightDrag final : public Drag {
 public:
  LightDrag(const Editor& editor, Handle handle)
      : handle_{std::move(handle)}, centre_{anchorOf(*editor.workspace.single())} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    if (handle_.kind == Handle::Kind::Aim) {
      aim(editor, pointer);
    } else if (const std::optional<double> distance =
                   alongLine(pointer, centre_, handle_.direction)) {
      const std::vector<double> numbers = typedNumbers(typed);
      const double radius =
          numbers.empty() ? std::max(onGrid(*distance, editor.settings.grid), editor.settings.grid)
                          : numbers.front();
      guides.reading = "radius " + formatNumber(radius);
      change(editor, "Set radius", [&](const Item& item) {
        return withNumber(item.text(), *item.statement().spec->findNumber("radius"), radius);
      });
    }
    return nullptr;
  }

 private:
  void aim(Editor& editor, const Pointer& pointer) {
    std::optional<DVec3> point =
        onPlane(pointer, handle_.origin, DVec3{forwardOf(pointer.view.camera)});
    if (!point) return;
    for (int axis = 0; axis < 3; ++axis)
      (*point)[axis] = onGrid((*point)[axis], std::min(editor.settings.grid, 0.5));
    guides.reading = fmt::format("aim {} {} {}", formatNumber(point->x), formatNumber(point->y),
                                 formatNumber(point->z));
    change(editor, "Aim", [&](const Item& item) {
      return withPoint(item.text(), *item.statement().spec->findNumber("aimX"), *point);
    });
  }

  void change(Editor& editor, const std::string& label, const edit::LineChange& lineChange) {
    previewDrag(editor, guides, label, [&](Change& draft, const World& world) {
      return edit::changeEach(draft, world, lineChange);
    });
  }

  Handle handle_;
  DVec3 centre_;
};

}  // namespace

void previewDrag(Editor& editor, Guides& guides, const std::string& label,
                 const Operation& operation) {
  const Result<void> done = editor.workspace.preview(label, operation);
  guides.error = done ? "" : done.error().message;
}

DragPtr beginHandle(Editor& editor, const Handle& handle, const Pointer& pointer) {
  switch (handle.kind) {
    case Handle::Kind::Axis:
    case Handle::Kind::Plane:
      return std::make_unique<MoveDrag>(editor, pointer, handle.origin, handle.axis,
                                        handle.kind == Handle::Kind::Plane);
    case Handle::Kind::Turn:
      return std::make_unique<TurnDrag>(editor, handle, pointer);
    case Handle::Kind::Face:
      return std::make_unique<FaceDrag>(editor, handle, pointer);
    case Handle::Kind::Target:
      return beginTarget(editor, handle);
    default:
      return std::make_unique<LightDrag>(editor, handle);
  }
}

DragPtr beginFreeMove(Editor& editor, DVec3 grabbed, const Pointer& pointer) {
  const Camera& camera = pointer.view.camera;
  if (camera.isOrthographic())
    return std::make_unique<MoveDrag>(editor, pointer, grabbed, dominantAxis(forwardOf(camera)),
                                      true);
  const Item* single = editor.workspace.single();
  const bool stands =
      single && (single->as<PlayerStart>() || single->as<Npc>() || single->as<Pickup>() ||
                 single->as<Prop>() || single->as<PathNode>());
  if (stands && !pointer.alt && !pointer.ctrl) return std::make_unique<CarryDrag>(editor, *single);
  return std::make_unique<MoveDrag>(editor, pointer, grabbed, 2, !pointer.alt);
}

}  // namespace oz::editor
