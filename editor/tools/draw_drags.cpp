// Drags that make and cut brushes.

#include <fmt/core.h>

#include <cmath>

#include "edit/operations/carve.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "format/numbers.hpp"
#include "scene/legend.hpp"
#include "tools/aim.hpp"
#include "tools/drags.hpp"
#include "tools/snapping.hpp"

namespace oz::editor {
namespace {

// The selection's, else the nearest box under the pointer.
Ids boxesToCut(const Editor& editor, const Pointer& pointer) {
  const std::vector<Hit> hits = pickableUnder(editor, pointer);
  for (const Hit& hit : hits) {
    if (!hit.onSurface) continue;
    if (editor.workspace.selection().contains(hit.item)) return editor.selected();
    if (!pointer.view.camera.isOrthographic() || editor.selected().empty()) return {hit.item};
  }
  return editor.selected();
}

Result<void> addBrush(Change& draft, const World& world, const std::string& shape,
                      const edit::Paint& paint) {
  const Profile& profile = world.profile();
  const Result<std::string> textured =
      edit::painted(itemFromText(shape, profile), {paint.texture, paint.slot}, profile);
  if (!textured) return textured.error();
  return edit::addLines(
      draft, world, std::array{edit::withCalmTiling(itemFromText(*textured, profile), profile)});
}

// A rectangle on a surface, with a thickness out of it; for a cut, into it.
class RectangleDrag final : public Drag {
 public:
  RectangleDrag(const Editor& editor, const Pointer& pointer)
      : tool_{editor.tools.tool},
        snapper_{editor, {}},
        start_{gridSpotUnder(editor, pointer)},
        corner_{start_.point},
        thickness_{editor.tools.drawHeight} {
    const bool inDrawing = pointer.view.camera.isOrthographic();
    if (tool_ == Tool::Cut) {
      targets_ = boxesToCut(editor, pointer);
      aimCut(edit::boundsOf(editor.world(), targets_).value_or(Extents{}), inDrawing,
             editor.world().profile());
    } else if (const auto selection = edit::boundsOf(editor.world(), editor.selected());
               selection && inDrawing && start_.axis != 2) {
      thickness_ = std::max(selection->size()[start_.axis], editor.settings.grid);
    }
  }

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    guides = {.error = std::move(guides.error)};
    if (pointer.shift) {
      pullThickness(editor, pointer);
    } else {
      pullCorner(pointer);
    }
    const std::optional<Extents> box = extents();
    if (!box) {
      shown_.reset();
      editor.workspace.cancelPreview();
      return nullptr;
    }
    const DVec3 size = box->size();
    guides.reading = fmt::format("{} × {}, {} high", formatRounded(size.x), formatRounded(size.y),
                                 formatRounded(size.z));
    if (tool_ == Tool::Cylinder)
      guides.reading =
          fmt::format("radius {}, {} high", formatRounded(size.x / 2), formatRounded(size.z));
    if (tool_ == Tool::Cut)
      guides.overlay.boxes.push_back({.box = {Vec3{box->min}, Vec3{box->max}},
                                      .edge = render::colour::kCut,
                                      .depth = render::Depth::SeeThrough});
    if (std::exchange(shown_, box) != box) show(editor, *box);
    return nullptr;
  }

  void wheel(Editor& editor, int notches) override {
    const double grid = editor.settings.grid;
    thickness_ = std::max(onGrid(thickness_ + notches * grid, grid), grid);
  }

  void finish(Editor& editor) override {
    if (shown_ && tool_ != Tool::Cut && start_.axis == 2)
      editor.tools.drawHeight = shown_->size().z;
  }

 private:
  // A doorway goes right through. A basin is one step deep, so that the player can climb out.
  void aimCut(const Extents& target, bool inDrawing, const Profile& profile) {
    const int axis = start_.axis;
    if (inDrawing) start_.point[axis] = corner_[axis] = target.max[axis];
    start_.side = -start_.side;
    thickness_ = axis == 2 && start_.side < 0 ? std::min(decimal(profile.safeRise), target.size().z)
                                              : target.size()[axis];
  }

  void pullCorner(const Pointer& pointer) {
    const std::optional<DVec3> point = onPlane(pointer, start_.point, unitAlong(start_.axis));
    if (!point) return;
    for (int axis = 0; axis < 3; ++axis) {
      if (axis == start_.axis) continue;
      const Snap snap = snapper_.point(axis, *point, pointer);
      corner_[axis] = snap.value;
      snapper_.show(snap, guides);
    }
  }

  void pullThickness(const Editor& editor, const Pointer& pointer) {
    const DVec3 outward = unitAlong(start_.axis) * static_cast<double>(start_.side);
    const std::optional<double> distance = alongLine(pointer, corner_, outward);
    if (!distance) return;
    const DVec3 reached = corner_ + outward * *distance;
    const Snap snap =
        snapper_.face(start_.axis, start_.side > 0,
                      {glm::min(start_.point, reached), glm::max(start_.point, reached)}, pointer);
    const double thickness = (snap.value - start_.point[start_.axis]) * start_.side;
    if (*distance <= 0 || thickness < edit::kLeastSize) {
      thickness_ = std::min(thickness_, editor.settings.grid);
      return;
    }
    thickness_ = thickness;
    snapper_.show(snap, guides);
  }

  // Typed numbers are the rectangle's two sides and then the thickness; a cylinder's radius and
  // height.
  std::optional<Extents> extents() const {
    const std::vector<double> numbers = typedNumbers(typed);
    std::size_t next = 0;
    const auto typedOr = [&](double pulled) {
      return next < numbers.size() ? std::copysign(numbers[next++], pulled) : pulled;
    };
    DVec3 from = start_.point;
    DVec3 reach = corner_ - from;
    if (tool_ == Tool::Cylinder && start_.axis == 2) {
      const double radius = typedOr(std::max(std::abs(reach.x), std::abs(reach.y)));
      from -= DVec3{radius, radius, 0};
      reach = {2 * radius, 2 * radius, 0};
    } else {
      for (int axis = 0; axis < 3; ++axis) {
        if (axis != start_.axis) reach[axis] = typedOr(reach[axis]);
      }
    }
    const bool standsAtWall = tool_ == Tool::Cylinder && start_.axis != 2;
    reach[start_.axis] =
        start_.side * (standsAtWall ? std::abs(reach[1 - start_.axis]) : typedOr(thickness_));
    const DVec3 size = glm::abs(reach);
    if (std::min({size.x, size.y, size.z}) < edit::kLeastSize - 1e-9) return std::nullopt;
    return Extents{glm::min(from, from + reach), glm::max(from, from + reach)};
  }

  void show(Editor& editor, const Extents& box) {
    if (tool_ == Tool::Cut) {
      previewDrag(editor, guides, "Cut", [&](Change& draft, const World& world) {
        draft.selection = targets_;
        return edit::cutOut(draft, world, box);
      });
      return;
    }
    const bool isBox = tool_ == Tool::Box;
    previewDrag(editor, guides, isBox ? "Draw a box" : "Draw a cylinder",
                [&](Change& draft, const World& world) {
                  return addBrush(draft, world, isBox ? boxLine(box) : cylinderLine(box),
                                  paintFor(editor, world));
                });
  }

  // The chosen texture, or else that of the surface which it is drawn on.
  edit::Paint paintFor(const Editor& editor, const World& world) const {
    const Item* under = world.find(start_.item);
    if (!editor.tools.paint.texture.empty() || !under || !under->as<Brush>())
      return editor.tools.paint;
    return edit::paintOf(*under,
                         faceToward(Vec3{unitAlong(start_.axis)} * static_cast<float>(start_.side)),
                         world.profile());
  }

  Tool tool_;
  Snapper snapper_;
  Spot start_;
  DVec3 corner_;
  double thickness_;
  Ids targets_;
  std::optional<Extents> shown_;
};

// A click cuts across the box's longer side; a drag cuts along itself.
class SplitDrag final : public Drag {
 public:
  SplitDrag(const Editor& editor, const Pointer& pointer, Ids targets)
      : start_{gridSpotUnder(editor, pointer)},
        pixel_{pointer.pixel},
        targets_{std::move(targets)},
        bounds_{*edit::boundsOf(editor.world(), targets_)} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    constexpr float kLeastStroke = 12;
    const int first = (start_.axis + 1) % 3;
    const int second = (start_.axis + 2) % 3;
    int axis = bounds_.size()[first] >= bounds_.size()[second] ? first : second;
    const std::optional<DVec3> point = onPlane(pointer, start_.point, unitAlong(start_.axis));
    if (point && glm::distance(pointer.pixel, pixel_) > kLeastStroke) {
      const DVec3 stroke = glm::abs(*point - start_.point);
      axis = stroke[first] < stroke[second] ? first : second;
    }
    const std::vector<double> numbers = typedNumbers(typed);
    const double at = numbers.empty() ? start_.point[axis] : numbers.front();
    Aabb plane{Vec3{bounds_.min}, Vec3{bounds_.max}};
    plane.min[axis] = plane.max[axis] = static_cast<float>(at);
    guides.overlay.boxes = {{plane, render::faded(render::colour::kCut, 0.25F),
                             render::colour::kCut, 2, render::Depth::SeeThrough}};
    guides.reading = fmt::format("{} = {}", "xyz"[axis], formatNumber(at));
    previewDrag(editor, guides, "Split", [&](Change& draft, const World& world) {
      draft.selection = targets_;
      return edit::splitAt(draft, world, axis, at);
    });
    return nullptr;
  }

 private:
  Spot start_;
  Vec2 pixel_;
  Ids targets_;
  Extents bounds_;
};

}  // namespace

DragPtr beginRectangle(Editor& editor, const Pointer& pointer) {
  return std::make_unique<RectangleDrag>(editor, pointer);
}

DragPtr beginSplit(Editor& editor, const Pointer& pointer) {
  Ids targets = boxesToCut(editor, pointer);
  if (!edit::boundsOf(editor.world(), targets)) return nullptr;
  return std::make_unique<SplitDrag>(editor, pointer, std::move(targets));
}

}  // namespace oz::editor
