#include "ui/viewport/viewport.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edit/operations/operations.hpp"
#include "format/numbers.hpp"
#include "render/renderer.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "state/view/cameras.hpp"
#include "state/view/layout.hpp"
#include "tools/aim.hpp"
#include "tools/pointer_input.hpp"
#include "tools/terrain/terrain_marks.hpp"
#include "ui/viewport/hud.hpp"
#include "ui/viewport/view_controls.hpp"
#include "ui/viewport/view_marks.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

// A fingerprint of all that decides a picture.
class PictureKey {
 public:
  // For values without padding.
  template <typename... Values>
  void add(const Values&... values) {
    (addBytes(&values, sizeof values), ...);
  }
  void addBytes(const void* bytes, std::size_t size) {
    constexpr std::size_t kOddMultiplier = 0x01000193;
    key_ = key_ * kOddMultiplier +
           std::hash<std::string_view>{}({static_cast<const char*>(bytes), size});
  }
  void addOverlay(const render::Overlay& overlay) {
    for (const auto& line : overlay.lines) add(line.from, line.to, line.colour);
    for (const auto& triangle : overlay.triangles) add(triangle.a, triangle.b, triangle.c);
    for (const auto& box : overlay.boxes) add(box.box, box.fill, box.edge);
    for (const auto& icon : overlay.icons) add(icon.position, std::hash<std::string>{}(icon.label));
  }
  std::size_t value() const { return key_; }

 private:
  std::size_t key_ = 1;
};

Pointer pointerIn(const View& view, const ScreenRect& rect) {
  const ImGuiIO& io = ImGui::GetIO();
  return {view, fromIm(io.MousePos) - rect.min, io.KeyShift, io.KeyCtrl, io.KeyAlt};
}

void takeDroppedTexture(Ui& ui, const Pointer& pointer) {
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(kTexturePayload)) {
    const std::string path{static_cast<const char*>(payload->Data),
                           static_cast<std::size_t>(payload->DataSize)};
    const std::vector<Hit> hits = pickableUnder(ui.editor, pointer);
    const auto hit =
        std::find_if(hits.begin(), hits.end(), [](const Hit& each) { return each.onSurface; });
    const std::optional<Face> face = hit != hits.end() && pointer.shift ? hit->face : std::nullopt;
    const auto paint = [path, face](Change& draft, const World& world) {
      return edit::changeEach(
          draft, world, [&](const Item& item) { return edit::withTexture(item, path, face); });
    };
    if (hit != hits.end()) ui.edit("Texture", {hit->item}, paint);
  }
  ImGui::EndDragDropTarget();
}

void drawContextMenu(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 7});
  if (ImGui::BeginPopup("context")) {
    for (const std::string_view line :
         {"paste here", "figure", "show-way pointer", "", "duplicate", "delete", "drop", "frame",
          "", "select-same section", "hide", "isolate", "lock"}) {
      line.empty() ? ImGui::Separator() : commandItem(ui, line);
    }
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace

void Viewport::invalidate() {
  for (Picture& picture : pictures_) picture.key = 0;
  spawnPicture_.key = 0;
}

void Viewport::takeButtons(Ui& ui, ViewKind kind, const Pointer& pointer) {
  Editor& editor = ui.editor;
  const bool hovered = ImGui::IsItemHovered();
  const bool idle = gesture_ == Gesture::None && !editor.tools.drag;
  if (hovered && idle) {
    owner_ = editor.views.active = kind;
    editor.tools.pointer = pointer;
  }
  if (kind != owner_) return;
  if (hovered && idle && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    ui.leaveField();
    Pointer pressed = pointer;
    pressed.isSecondClick = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    pressPointer(editor, pressed);
  } else if (editor.tools.drag) {
    if (ImGui::IsMousePosValid()) movePointer(editor, pointer);
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) releasePointer(editor);
  }
  const bool right = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (hovered && idle && (right || ImGui::IsMouseClicked(ImGuiMouseButton_Middle))) {
    ui.leaveField();
    gesture_ = pointer.alt ? Gesture::Orbit : (right ? Gesture::Look : Gesture::Pan);
    if (pointer.view.camera.isOrthographic()) gesture_ = Gesture::Pan;
    pivot_ = pivotUnder(editor, pointer);
    travelled_ = right ? 0 : std::numeric_limits<float>::infinity();
  }
  const float wheel = ImGui::GetIO().MouseWheel;
  if (wheel != 0 && gesture_ != Gesture::Look && (hovered || editor.tools.drag))
    turnWheel(editor, kind, pointer, wheel);
}

void Viewport::steer(Ui& ui, ViewKind kind, const Steering& steering) {
  constexpr float kClickTravel = 3;
  constexpr double kSpeedPerNotch = 1.25;
  constexpr double kSprint = 3;
  Editor& editor = ui.editor;
  View& view = editor.views[kind];
  const ImGuiIO& io = ImGui::GetIO();
  const bool began = ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                     ImGui::IsMouseClicked(ImGuiMouseButton_Middle);
  const Vec2 movement =
      began ? Vec2{0} : (gesture_ == Gesture::Look ? steering.mouse : fromIm(io.MouseDelta));
  travelled_ +=
      glm::length(movement) + kClickTravel * (glm::length(steering.fly) + std::abs(io.MouseWheel));
  if (gesture_ == Gesture::Orbit) orbit(view.camera, pivot_, movement);
  if (gesture_ == Gesture::Pan) pan(view, pivot_, movement);
  if (gesture_ == Gesture::Look) {
    double& speed = editor.settings.flySpeed;
    speed = std::clamp(speed * std::pow(kSpeedPerNotch, io.MouseWheel), 1.0, 1000.0);
    if (io.MouseWheel != 0)
      editor.notice = {LogLevel::Note,
                       fmt::format("Flying at {} units a second", formatRounded(speed, 0)), 1};
    look(view.camera, movement);
    fly(view.camera, steering.fly,
        static_cast<float>(speed * steering.seconds * (io.KeyShift ? kSprint : 1)),
        editor.views.atEyeHeight);
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle))
    return;
  gesture_ = Gesture::None;
  if (travelled_ < kClickTravel && ImGui::IsMousePosValid()) ImGui::OpenPopup("context");
}

void Viewport::showPicture(Ui& ui, Picture& picture, const World& world, render::Frame frame,
                           const ScreenRect& rect) {
  const Editor& editor = ui.editor;
  const Vec2 pixels = glm::round((rect.max - rect.min) * ui.scale);
  const bool moves = frame.mode == render::ViewMode::Game && !frame.camera.isOrthographic();
  frame.seconds = moves ? editor.views.seconds : 0;
  frame.pixelScale = ui.scale;

  PictureKey key;
  key.add(frame.camera, frame.mode, frame.markers, frame.gridStep, pixels,
          editor.workspace.revision(),
          isPlaying(editor) || picture.stats.animated ? frame.seconds : 0.0);
  key.add(frame.filled, frame.depthRange.has_value(), frame.depthRange.value_or(DepthRange{}));
  key.addBytes(frame.hidden.data(), frame.hidden.size_bytes());
  key.addBytes(frame.selected.data(), frame.selected.size_bytes());
  for (const OverlayPtr& overlay : frame.staticOverlays)
    key.add(reinterpret_cast<std::uintptr_t>(overlay.get()));
  if (frame.overlay) key.addOverlay(*frame.overlay);
  if (ui.paints && ui.renderer &&
      (std::exchange(picture.key, key.value()) != key.value() || picture.stats.loading)) {
    picture.target.resize(static_cast<int>(pixels.x), static_cast<int>(pixels.y));
    picture.stats = ui.renderer->draw(world, frame, picture.target);
  }
  animated_ = animated_ || (moves && picture.stats.animated);
  loading_ = loading_ || picture.stats.loading;
  if (picture.target.texture() != 0)
    ImGui::GetWindowDrawList()->AddImage(textureId(picture.target.texture()), toIm(rect.min),
                                         toIm(rect.max), {0, 1}, {1, 0});
}

void Viewport::showView(Ui& ui, ViewKind kind, const ScreenRect& rect) {
  const Editor& editor = ui.editor;
  Picture& picture = pictures_[static_cast<std::size_t>(kind)];
  render::Frame frame{.camera = editor.views[kind].camera,
                      .mode = editor.views.mode,
                      .overlay = &live_,
                      .staticOverlays = steady_};
  if (isPlaying(editor)) {
    const play::Game& game = editor.play->session.game();
    frame.camera = playerCamera(*editor.play);
    frame.markers = false;
    frame.gridStep = 0;
    frame.atmosphere = game.visit.atmosphere;
    const std::vector<render::Actor> actors = actorsOf(game);
    frame.actors = actors;
    return showPicture(ui, picture, game.world(), frame, rect);
  }
  const Ids& peekedPast = editor.followers->review.peekedPast;
  frame.hidden = peekedPast.empty() ? editor.workspace.hidden.ids() : peekedPast;
  frame.selected = editor.selected();
  frame.markers = editor.settings.showEntities;
  frame.depthRange = editor.views[kind].depthRange;
  frame.filled = editor.settings.filledDrawings;
  frame.seesPastScenery = true;
  frame.gridStep = static_cast<float>(editor.settings.grid);
  showPicture(ui, picture, editor.world(), frame, rect);
}

void Viewport::showSpawnView(Ui& ui, const ScreenRect& rect) {
  constexpr float kShare = 0.3F;
  constexpr float kClearOfTheHint = 40;
  const float width = std::floor((rect.max.x - rect.min.x) * kShare);
  const Vec2 end = rect.max - Vec2{8, kClearOfTheHint};
  const ScreenRect inset{end - Vec2{width, std::floor(width * 9 / 16)}, end};
  const render::ViewMode mode =
      ui.editor.workspace.place().root ? render::ViewMode::Game : render::ViewMode::Work;
  // It follows edits, and does not keep the editor awake for its water.
  const bool wasAnimated = animated_;
  showPicture(ui, spawnPicture_, ui.editor.world(),
              {.camera = spawnCamera(currentSolids(ui.editor)),
               .mode = mode,
               .markers = false,
               .gridStep = 0},
              inset);
  animated_ = wasAnimated;
  spawnPicture_.stats.animated = false;
  ImGui::GetWindowDrawList()->AddRect(toIm(inset.min), toIm(inset.max), theme::kBackdrop, 0,
                                      ImDrawFlags_None, 2.0F);
  drawPlate(inset.min + 3.0F, {0, 0}, "From the spawn", theme::kText, inset);
}

void Viewport::takeInput(Ui& ui, ViewKind kind, const ScreenRect& rect, const Steering& steering) {
  Editor& editor = ui.editor;
  View& view = editor.views[kind];
  view.size = glm::max(rect.max - rect.min, 1.0F);
  ImGui::PushID(static_cast<int>(kind));
  ImGui::SetCursorScreenPos(toIm(rect.min));
  ImGui::InvisibleButton("view", toIm(view.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark(fmt::format("view {}", static_cast<int>(kind)));
  if (!isPlaying(editor)) {
    takeButtons(ui, kind, pointerIn(view, rect));
    if (kind == owner_ && ImGui::IsItemHovered()) pointed_ = true;
    takeDroppedTexture(ui, pointerIn(view, rect));
    if (gesture_ != Gesture::None && kind == owner_) steer(ui, kind, steering);
    drawContextMenu(ui);
  }
  ImGui::PopID();
}

void Viewport::draw(Ui& ui, const Steering& steering) {
  Editor& editor = ui.editor;
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const ScreenRect whole{corner, corner + fromIm(ImGui::GetContentRegionAvail())};
  const std::vector<PlacedView> placed = layOutViews(editor, whole.max - whole.min);
  std::vector<ScreenRect> rects;
  rects.reserve(placed.size());
  for (const PlacedView& view : placed) rects.push_back({corner + view.min, corner + view.max});
  if (std::ranges::find(placed, owner_, &PlacedView::kind) == placed.end() || isPlaying(editor)) {
    cancelDrag(editor);
    gesture_ = Gesture::None;
    owner_ = editor.views.active = placed.front().kind;
  }
  if (placed.size() > 1) drawViewSplitters(ui, whole, rects.front().max);
  // All input comes first, so that every view shows its result on this frame.
  pointed_ = false;
  for (std::size_t index = 0; index < rects.size(); ++index) {
    takeInput(ui, placed[index].kind, rects[index], steering);
    if (placed[index].kind != ViewKind::Perspective)
      drawDrawingBar(ui, placed[index].kind, rects[index]);
  }
  if (editor.views.atEyeHeight) standOnFloor(editor.views.camera(), currentSolids(editor));
  handOnChanges(editor);
  if (!ui.paints) return;

  animated_ = loading_ = false;
  // The last frame's overlays live until now, so that no new one can take the address of one.
  steady_ = overlays_.update(editor);
  live_ = liveOverlay(editor);
  for (std::size_t index = 0; index < rects.size(); ++index) {
    const ViewKind kind = placed[index].kind;
    ImGui::PushClipRect(toIm(rects[index].min), toIm(rects[index].max), true);
    showView(ui, kind, rects[index]);
    const bool hasPointer = kind == owner_ && editor.tools.pointer && gesture_ == Gesture::None &&
                            (pointed_ || editor.tools.drag);
    isPlaying(editor)
        ? drawHud(ui, whole)
        : drawToolMarks(ui, kind, rects[index], hasPointer ? &*editor.tools.pointer : nullptr);
    ImGui::PopClipRect();
  }
  if (!isPlaying(editor)) {
    const std::span<const render::LegendEntry> ofMode = render::legendOf(editor.views.mode);
    std::vector<render::LegendEntry> legend{ofMode.begin(), ofMode.end()};
    legend.insert(legend.end(), overlays_.legend().begin(), overlays_.legend().end());
    std::ranges::copy(terrainLegend(editor), std::back_inserter(legend));
    drawLegend(legend, rects.front());
    if (editor.settings.showSpawnView) showSpawnView(ui, rects.front());
  }
  drawMessages(ui, rects.front());
}

}  // namespace oz::editor
