#include "ui/viewport/view_controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "format/numbers.hpp"
#include "state/followers.hpp"
#include "state/view/cameras.hpp"
#include "state/view/depth.hpp"
#include "state/view/layout.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

constexpr float kDepthFieldWidth = 46;

void drawViewSplitter(Ui& ui, const char* name, const ScreenRect& rect, const ScreenRect& whole,
                      glm::bvec2 moves) {
  constexpr double kEven = 0.5;
  ImGui::SetCursorScreenPos(toIm(rect.min));
  ImGui::InvisibleButton(name, toIm(glm::max(rect.max - rect.min, 1.0F)));
  ui.mark(name);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const ImGuiMouseCursor oneWay = moves.x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS;
  ImGui::SetMouseCursor(glm::all(moves) ? ImGuiMouseCursor_ResizeAll : oneWay);
  ImGui::GetWindowDrawList()->AddRectFilled(toIm(rect.min), toIm(rect.max), theme::kChosen);
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
  const bool resets = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (!resets && !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return;
  const Vec2 pointer = fromIm(ImGui::GetIO().MousePos) - kViewGap / 2;
  const DVec2 share =
      resets ? DVec2{kEven}
             : DVec2{glm::clamp((pointer - whole.min) / (whole.max - whole.min), 0.0F, 1.0F)};
  if (moves.x) ui.editor.settings.viewSplitX = share.x;
  if (moves.y) ui.editor.settings.viewSplitY = share.y;
}

// All of the map, ready to be narrowed.
void beginDepthRange(Editor& editor, ViewKind kind) {
  View& view = editor.views[kind];
  Aabb box = mapBounds(editor.world()).value_or(Aabb{});
  // The count knows how large the models are, so none need be read here.
  if (const std::optional<CostReading>& cost = editor.followers->cost.reading()) {
    for (const check::DrawnLine& line : cost->world->drawn) {
      if (!line.isBrush) box = merged(box, line.bounds);
    }
  }
  const int axis = depthAxis(view);
  setDepthRange(view, std::floor(box.min[axis]), std::ceil(box.max[axis]));
}

void drawDepthEnd(Ui& ui, ViewKind kind, std::string_view name, float DepthRange::*end,
                  const DepthRange& range) {
  const auto commit = [&ui, kind, end](double value) {
    ui.later([&view = ui.editor.views[kind], end, value] {
      if (!view.depthRange) return;
      DepthRange next = *view.depthRange;
      next.*end =
          static_cast<float>(std::clamp<double>(value, -limits::kCoordinate, limits::kCoordinate));
      // The other end gives way, since it is likely to be typed next.
      if (next.least > next.most) next.least = next.most = next.*end;
      view.depthRange = next;
    });
  };
  ImGui::SameLine();
  ImGui::SetNextItemWidth(kDepthFieldWidth);
  numberField(ui, fmt::format("{} {}", nameOf(kind), name), decimal(range.*end), commit);
  tooltip("Only this layer is drawn and picked", {}, "Alt and the wheel move it through the world");
}

void drawDepthControls(Ui& ui, ViewKind kind) {
  const View& view = ui.editor.views[kind];
  const int axis = depthAxis(view);
  const std::string_view axisName = std::string_view{"xyz"}.substr(axis, 1);
  const std::optional<DepthRange>& range = view.depthRange;
  ImGui::SameLine();
  const std::string text = range ? fmt::format("Only {}###depth", axisName) : "Depth###depth";
  if (flatButton(text.c_str(), range.has_value())) {
    ui.later([&editor = ui.editor, kind, ends = range.has_value()] {
      ends ? editor.views[kind].depthRange.reset() : beginDepthRange(editor, kind);
    });
  }
  ui.mark(fmt::format("depth {}", nameOf(kind)));
  // With a range, a tooltip would cover its fields.
  if (!range) {
    return tooltip(fmt::format("Show only a range of {}", axisName), {},
                   "View > Flat views fits the range to the selection");
  }
  drawDepthEnd(ui, kind, "from", &DepthRange::least, *range);
  ImGui::SameLine();
  label("to", theme::kDim);
  drawDepthEnd(ui, kind, "to", &DepthRange::most, *range);
}

}  // namespace

void drawViewSplitters(Ui& ui, const ScreenRect& whole, Vec2 split) {
  constexpr float kCrossingSlack = 8;
  const Vec2 after = split + kViewGap;
  // A crossing as small as the gaps could not be hit, so the gaps next to it count as part of it.
  const bool nearCrossing =
      glm::distance(fromIm(ImGui::GetIO().MousePos), split + kViewGap / 2) < kCrossingSlack;
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID held = ImGui::GetID("holds the crossing");
  if (!ImGui::IsAnyItemActive()) storage.SetBool(held, nearCrossing);
  const bool both = storage.GetBool(held);
  drawViewSplitter(ui, "view splitter x", {{split.x, whole.min.y}, {after.x, whole.max.y}}, whole,
                   {true, both});
  drawViewSplitter(ui, "view splitter y", {{whole.min.x, split.y}, {whole.max.x, after.y}}, whole,
                   {both, true});
}

void drawDrawingBar(Ui& ui, ViewKind kind, const ScreenRect& rect) {
  constexpr float kInset = 6;
  constexpr float kSidePadding = 7;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {kSidePadding, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {3, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, 4);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kScrim);
  ImGui::PushID(static_cast<int>(kind));
  // It is as wide as its contents were on the last frame.
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID widthKey = ImGui::GetID("bar width");
  const float room = std::max(rect.max.x - rect.min.x - 2 * kInset, 1.0F);
  ImGui::SetCursorScreenPos(toIm(rect.min + kInset));
  ImGui::BeginChild("bar",
                    {std::min(storage.GetFloat(widthKey, room), room), ImGui::GetFrameHeight()},
                    false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::SetCursorPosX(kSidePadding);
  ImGui::AlignTextToFramePadding();
  label(nameOf(kind), theme::kDim);
  // In a narrow view the range's fields need the room.
  constexpr float kRoomForAll = 280;
  if (room > kRoomForAll || !ui.editor.views[kind].depthRange) {
    ImGui::SameLine(0, kSidePadding);
    commandButton(ui, "filled-views", "Filled");
  }
  drawDepthControls(ui, kind);
  storage.SetFloat(widthKey, ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x);
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
}

}  // namespace oz::editor
