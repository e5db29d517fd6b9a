#include "ui/viewport/view_marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/operations/operations.hpp"
#include "format/numbers.hpp"
#include "state/play_test.hpp"
#include "tools/aim.hpp"
#include "tools/gizmo.hpp"
#include "tools/pointer_input.hpp"
#include "tools/terrain/terrain_marks.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kViewMargin = 8;
constexpr ImU32 kHandleRim = hexColour(0x0E1014, 200);

void drawArrow(ImDrawList& draw, Vec2 from, Vec2 to, ImU32 colour) {
  constexpr float kHeadLength = 13;
  constexpr float kHeadHalfWidth = 5.5F;
  const Vec2 along = (to - from) / std::max(glm::distance(from, to), 1.0F);
  const Vec2 across{-along.y, along.x};
  const Vec2 neck = to - along * kHeadLength;
  draw.AddLine(toIm(from), toIm(neck), kHandleRim, 4.5F);
  draw.AddTriangle(toIm(to), toIm(neck + across * kHeadHalfWidth),
                   toIm(neck - across * kHeadHalfWidth), kHandleRim, 2);
  draw.AddLine(toIm(from), toIm(neck), colour, 2.5F);
  draw.AddTriangleFilled(toIm(to), toIm(neck + across * kHeadHalfWidth),
                         toIm(neck - across * kHeadHalfWidth), colour);
}

void drawHandle(const Handle& handle, Vec2 corner, bool hovered) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  std::vector<ImVec2> points;
  for (const Vec2 point : handle.outline) points.push_back(toIm(corner + point));
  const int count = static_cast<int>(points.size());
  const bool hasAxis = handle.kind < Handle::Kind::Radius;
  const ImU32 own = hasAxis ? theme::kAxes[dominantAxis(Vec3{handle.direction})] : theme::kWarning;
  const ImU32 colour = hovered ? IM_COL32_WHITE : own;
  switch (handle.kind) {
    case Handle::Kind::Axis:
      drawArrow(draw, fromIm(points[0]), fromIm(points[1]), colour);
      break;
    case Handle::Kind::Plane:
      draw.AddConvexPolyFilled(points.data(), count, withOpacity(colour, 0.4F));
      draw.AddPolyline(points.data(), count, colour, ImDrawFlags_Closed, 1.5F);
      break;
    case Handle::Kind::Turn:
      draw.AddPolyline(points.data(), count, kHandleRim, ImDrawFlags_None, 5.0F);
      draw.AddPolyline(points.data(), count, colour, ImDrawFlags_None, 3.0F);
      break;
    default:
      draw.AddCircleFilled(points[0], hovered ? 8.5F : 7.5F, kHandleRim);
      draw.AddCircleFilled(points[0], hovered ? 7.0F : 6.0F, colour);
      if (handle.facesAway && !hovered) draw.AddCircleFilled(points[0], 4, kHandleRim);
  }
}

// A drawing's two axes, to the right and up or down.
std::array<int, 2> axesOf(const Camera& camera) {
  return {dominantAxis(rightOf(camera)), dominantAxis(upOf(camera))};
}

void drawDimensions(const Editor& editor, const View& view, const ScreenRect& rect) {
  constexpr float kAway = 14;
  const std::optional<Extents> bounds = edit::boundsOf(editor.world(), editor.selected());
  if (!bounds || (editor.workspace.single() && !extentsOf(*editor.workspace.single()))) return;
  const Vec2 a = rect.min + *project(view.camera, view.size, Vec3{bounds->min});
  const Vec2 b = rect.min + *project(view.camera, view.size, Vec3{bounds->max});
  const Vec2 low = glm::min(a, b);
  const Vec2 high = glm::max(a, b);
  if (high.x < rect.min.x || low.x > rect.max.x || high.y < rect.min.y || low.y > rect.max.y)
    return;
  const auto [across, upright] = axesOf(view.camera);
  drawPlate({(low.x + high.x) / 2, high.y + kAway}, {0.5F, 0},
            formatRounded(bounds->size()[across]), theme::kAxes[across], rect);
  drawPlate({low.x - kAway, (low.y + high.y) / 2}, {1, 0.5F},
            formatRounded(bounds->size()[upright]), theme::kAxes[upright], rect);
}

// Coordinates along the bottom and the left edge, at a round step.
void drawScales(const View& view, const ScreenRect& rect) {
  constexpr float kLeastGap = 64;
  const Camera& camera = view.camera;
  const float unitsPerPoint = unitsPerPixel(camera, view.size, camera.eye);
  const float step = std::exp2(std::ceil(std::log2(unitsPerPoint * kLeastGap)));
  const std::array axes = axesOf(camera);
  for (int side = 0; side < 2; ++side) {
    const int count = static_cast<int>(view.size[side] / 2 * unitsPerPoint / step) + 1;
    for (int index = -count; index <= count; ++index) {
      Vec3 point = camera.eye;
      point[axes[side]] = (std::round(point[axes[side]] / step) + static_cast<float>(index)) * step;
      const Vec2 pixel = rect.min + *project(camera, view.size, point);
      const std::string text = formatRounded(point[axes[side]]);
      const ImU32 colour = withOpacity(theme::kAxes[axes[side]], 0.8F);
      if (side == 0 && pixel.x > rect.min.x + 36)
        drawText({pixel.x + 3, rect.max.y - 19}, text, colour);
      if (side == 1 && pixel.y > rect.min.y + 50 && pixel.y < rect.max.y - 20)
        drawText({rect.min.x + 4, pixel.y - 17}, text, colour);
    }
  }
}

void drawCompass(const Camera& camera, Vec2 centre) {
  constexpr float kLength = 20;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec2 way{rightOf(camera)[axis], -upOf(camera)[axis]};
    ImGui::GetWindowDrawList()->AddLine(toIm(centre), toIm(centre + way * kLength), kHandleRim, 4);
    ImGui::GetWindowDrawList()->AddLine(toIm(centre), toIm(centre + way * kLength),
                                        theme::kAxes[axis], 2);
    const Vec2 tip = centre + way * (kLength + 7);
    ImGui::GetWindowDrawList()->AddCircleFilled(toIm(tip), 8, kHandleRim);
    drawText(tip - Vec2{3.5F, 9}, std::string_view{"xyz"}.substr(axis, 1), theme::kAxes[axis]);
  }
}

void drawDragMarks(const Drag& drag, Vec2 pixel, const ScreenRect& rect) {
  const Guides& guides = drag.guides;
  if (guides.rectangle) {
    const ImVec2 low = toIm(rect.min + guides.rectangle->first);
    const ImVec2 high = toIm(rect.min + guides.rectangle->second);
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, withOpacity(theme::kAccent, 0.14F));
    ImGui::GetWindowDrawList()->AddRect(low, high, theme::kAccent);
  }
  Vec2 at = rect.min + pixel + Vec2{22, 18};
  const std::string typed = drag.typed.empty() ? "" : fmt::format("= {}_", drag.typed);
  for (const auto& [text, colour] : {std::pair{&guides.reading, theme::kText},
                                     {&typed, theme::kAccent},
                                     {&guides.snap, hexColour(0x5FE0C0)},
                                     {&guides.error, theme::kError}}) {
    if (!text->empty()) at.y = drawPlate(at, {0, 0}, *text, colour, rect).max.y + 2;
  }
}

void drawMoireReading(const Editor& editor, const Pointer& pointer, const ScreenRect& rect) {
  for (const Hit& hit : hitsUnder(editor, editor.world(), pointer)) {
    if (!hit.face) continue;
    const World& world = editor.world();
    for (const FaceMoire& face :
         measureMoire(*world.find(hit.item)->as<Brush>(), world.assets(), world.profile())) {
      if (face.face != hit.face) continue;
      const std::string text = fmt::format("Line {}, {}\n{}", world.lineNumber(hit.item),
                                           faceLabel(face.face), describeMoire(face));
      drawPlate(rect.min + pointer.pixel + Vec2{18, 18}, {0, 0}, text, theme::kText, rect);
    }
    return;
  }
}

void drawPathDots(const Editor& editor, const View& view, const ScreenRect& rect,
                  const Pointer* pointer) {
  for (const PathDot& dot : pathDots(editor, pointer)) {
    const std::optional<Vec2> pixel = project(view.camera, view.size, dot.at);
    if (!pixel) continue;
    const float radius = (dot.isSmall ? 3.0F : 6.0F) + (dot.isHovered ? 1.5F : 0.0F);
    ImGui::GetWindowDrawList()->AddCircleFilled(toIm(rect.min + *pixel), radius + 1.5F, kHandleRim);
    ImGui::GetWindowDrawList()->AddCircleFilled(toIm(rect.min + *pixel), radius,
                                                dot.isHovered ? IM_COL32_WHITE : theme::kWarning);
  }
}

// Where a click would begin.
void drawSceneryRing(const Editor& editor, const Pointer& pointer, const ScreenRect& rect) {
  constexpr int kStep = 6;
  const DVec3 centre = spotUnder(editor, pointer).point;
  const auto pixelAt = [&](int angle) {
    const DVec3 rim = centre + turned(DVec3{editor.tools.scenery.radius, 0, 0}, angle);
    return project(pointer.view.camera, pointer.view.size, Vec3{rim});
  };
  for (int angle = 0; angle < 360; angle += kStep) {
    const std::optional<Vec2> from = pixelAt(angle);
    const std::optional<Vec2> to = pixelAt(angle + kStep);
    if (from && to)
      ImGui::GetWindowDrawList()->AddLine(toIm(rect.min + *from), toIm(rect.min + *to),
                                          pointer.shift ? theme::kError : IM_COL32_WHITE, 2);
  }
}

void drawSpot(const Editor& editor, const Pointer& pointer, const ScreenRect& rect) {
  const std::optional<Vec2> pixel =
      project(pointer.view.camera, pointer.view.size, Vec3{gridSpotUnder(editor, pointer).point});
  if (!pixel) return;
  ImGui::GetWindowDrawList()->AddCircleFilled(toIm(rect.min + *pixel), 5, kHandleRim);
  ImGui::GetWindowDrawList()->AddCircleFilled(toIm(rect.min + *pixel), 3.5F, IM_COL32_WHITE);
}

}  // namespace

ScreenRect drawPlate(Vec2 at, Vec2 anchor, std::string_view text, ImU32 colour,
                     const ScreenRect& bounds, float wrapWidth) {
  constexpr Vec2 kPadding{8, 4};
  const std::string shown{text};
  const Vec2 size =
      fromIm(ImGui::CalcTextSize(shown.c_str(), nullptr, false, wrapWidth)) + 2.0F * kPadding;
  const Vec2 corner =
      glm::floor(glm::max(glm::min(at - size * anchor, bounds.max - size), bounds.min));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(toIm(corner), toIm(corner + size), theme::kScrim, 4);
  draw.AddText(ImGui::GetFont(), ImGui::GetFontSize(), toIm(corner + kPadding), colour,
               shown.c_str(), nullptr, wrapWidth);
  return {corner, corner + size};
}

void drawToolMarks(Ui& ui, ViewKind kind, const ScreenRect& rect, const Pointer* pointer) {
  const Editor& editor = ui.editor;
  const View& view = editor.views[kind];
  if (view.camera.isOrthographic()) {
    drawScales(view, rect);
    drawDimensions(editor, view, rect);
  } else {
    drawCompass(view.camera, rect.min + Vec2{42, 42});
  }
  const Drag* drag = editor.tools.drag.get();
  const std::optional<Handle> hovered =
      pointer && !drag ? handleAt(editor, *pointer) : std::nullopt;
  for (const Handle& handle : handlesOf(editor, view))
    drawHandle(handle, rect.min, hovered && hovered->isSame(handle));
  drawPathDots(editor, view, rect, pointer);
  if (!pointer) return;

  const Tool tool = editor.tools.tool;
  if (tool == Tool::Scenery) drawSceneryRing(editor, *pointer, rect);
  if (drag) {
    drawDragMarks(*drag, pointer->pixel, rect);
  } else if (!hovered && tool > Tool::Resize && tool != Tool::Paint && tool != Tool::Link &&
             tool != Tool::Terrain) {
    drawSpot(editor, *pointer, rect);
  } else if (!hovered && editor.views.mode == render::ViewMode::Moire) {
    drawMoireReading(editor, *pointer, rect);
  }
}

void drawLegend(std::span<const render::LegendEntry> entries, const ScreenRect& rect) {
  constexpr float kLine = 20;
  constexpr float kSwatch = 12;
  if (entries.empty()) return;
  float width = 0;
  for (const render::LegendEntry& entry : entries) width = std::max(width, textWidth(entry.label));
  const Vec2 size{width + kSwatch + 3 * kViewMargin,
                  kLine * static_cast<float>(entries.size()) + kViewMargin};
  Vec2 at{rect.max.x - size.x - kViewMargin, rect.min.y + kViewMargin};
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(toIm(at), toIm(at + size), theme::kScrim, 4);
  at += kViewMargin;
  for (const render::LegendEntry& entry : entries) {
    draw.AddRectFilled(toIm(at), toIm(at + kSwatch), toIm(render::faded(entry.colour, 1)), 2);
    drawText(at + Vec2{kSwatch + kViewMargin, -2}, entry.label, theme::kText);
    at.y += kLine;
  }
}

void drawMessages(Ui& ui, const ScreenRect& rect) {
  const Editor& editor = ui.editor;
  const float wrap = std::min(rect.max.x - rect.min.x - 4 * kViewMargin, 640.0F);
  Vec2 at{rect.centre().x, rect.max.y - kViewMargin};
  // A small view has no room for advice that nobody asked for.
  constexpr float kRoomForHints = 500;
  const bool isDrawing =
      editor.views.filling.value_or(ViewKind::Perspective) != ViewKind::Perspective;
  const bool hints = (wrap > kRoomForHints && !isDrawing) || editor.tools.tool > Tool::Resize;
  constexpr float kClearOfTheScale = 16;
  if (isDrawing) at.y -= kClearOfTheScale;
  std::string hint{toolHint(editor)};
  const bool places = editor.tools.tool == Tool::Kit || editor.tools.tool == Tool::Entity;
  if (places && !editor.tools.drag) hint += " Esc ends the tool.";
  if (!isPlaying(editor) && hints)
    at.y = drawPlate(at, {0.5F, 1}, hint, hexColour(0xB4BAC6), rect, wrap).min.y - 4;
  if (editor.play && editor.play->paused)
    drawPlate({at.x, rect.min.y + kViewMargin}, {0.5F, 0},
              "Paused. Edit the world, then Resume to go on from the same spot.", theme::kGood,
              rect);
  if (editor.notice.secondsLeft <= 0) return;
  const ImU32 colour =
      editor.notice.level == LogLevel::Error
          ? theme::kError
          : (editor.notice.level == LogLevel::Warning ? theme::kWarning : theme::kGood);
  drawPlate(isPlaying(editor) ? at - Vec2{0, 96} : at, {0.5F, 1}, editor.notice.text, colour, rect,
            wrap);
}

}  // namespace oz::editor
