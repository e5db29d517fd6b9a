#include "ui/dialogs/arrival_dialog.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "play/player/player.hpp"
#include "render/renderer.hpp"
#include "state/view/cameras.hpp"
#include "tools/links/arrival.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

// The player faces as the other world's start does.
render::Overlay arrivalOverlay(const ArrivalPick& pick) {
  constexpr float kArrowLength = 3;
  constexpr char32_t kArrivalSign = 0xF183;
  if (!pick.feet) return {};
  const World& world = pick.other.world();
  const render::Colour colour =
      render::rgb(faultOfArrival(pick, *pick.feet).empty() ? 0x5FE0C0 : 0xFF6B6B);
  const Vec3 eye = Vec3{*pick.feet} + Vec3{0, 0, world.profile().eyeHeight};
  const Vec3 facing =
      lookDirection(world.playerStart() ? world.playerStart()->as<PlayerStart>()->yaw : 0);
  render::Overlay overlay{
      .boxes = {{play::bodyAt(world.profile(), Vec3{*pick.feet}), render::faded(colour, 0.3F),
                 colour, 2, render::Depth::SeeThrough}},
      .icons = {{eye + Vec3{0, 0, 1.5F}, kArrivalSign, "Arrives here", colour,
                 render::Depth::SeeThrough, 1e9F}}};
  render::addArrow(overlay,
                   {eye, eye + facing * kArrowLength, colour, 3, render::Depth::SeeThrough});
  return overlay;
}

Vec3 pivotAtPixel(const ArrivalPick& pick, Vec2 pixel) {
  constexpr float kInTheAir = 30;
  const std::optional<DVec3> floor = floorAtPixel(pick, pixel);
  return floor ? Vec3{*floor} : rayThrough(pick.view.camera, pick.view.size, pixel).at(kInTheAir);
}

}  // namespace

void ArrivalDialog::showPicture(Ui& ui, const ArrivalPick& pick, const ScreenRect& rect) {
  const Vec2 pixels = glm::round(pick.view.size * ui.scale);
  const std::tuple wanted{pick.view.camera, pixels, pick.feet};
  if (ImGui::IsWindowAppearing()) isComplete_ = false;
  if (ui.paints && ui.renderer && (std::exchange(shown_, wanted) != wanted || !isComplete_)) {
    const render::Overlay overlay = arrivalOverlay(pick);
    target_.resize(static_cast<int>(pixels.x), static_cast<int>(pixels.y));
    const render::Frame frame{
        .camera = pick.view.camera, .gridStep = 0, .pixelScale = ui.scale, .overlay = &overlay};
    isComplete_ = !ui.renderer->draw(pick.other.world(), frame, target_).loading;
  }
  if (target_.texture() != 0)
    ImGui::GetWindowDrawList()->AddImage(textureId(target_.texture()), toIm(rect.min),
                                         toIm(rect.max), {0, 1}, {1, 0});
}

void ArrivalDialog::draw(Ui& ui, ArrivalPick& pick) {
  constexpr float kScreenShare = 0.62F;
  const ImGuiIO& io = ImGui::GetIO();
  labelIn(ui.fonts.bold, "Arrival in " + printable(pick.other.world().assets().place().name()));
  label("Click a floor. The right button looks about, the middle one pans, and the wheel moves in.",
        theme::kDim);
  pick.view.size = glm::floor(fromIm(io.DisplaySize) * kScreenShare);
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton("picture", toIm(pick.view.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark("arrival picture");
  const Vec2 pixel = fromIm(io.MousePos) - corner;
  if (ImGui::IsItemActivated()) pivot_ = pivotAtPixel(pick, pixel);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    zoom(pick.view, pivotAtPixel(pick, pixel), io.MouseWheel);
  if (ImGui::IsItemActive()) {
    const Vec2 movement = ImGui::IsItemActivated() ? Vec2{0} : fromIm(io.MouseDelta);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Right)) look(pick.view.camera, movement);
    if (ImGui::IsMouseDown(ImGuiMouseButton_Middle)) pan(pick.view, pivot_, movement);
    const auto floor =
        ImGui::IsMouseDown(ImGuiMouseButton_Left) ? floorAtPixel(pick, pixel) : std::nullopt;
    if (floor) pick.feet = floor;
  }
  showPicture(ui, pick, {corner, corner + pick.view.size});

  if (ImGui::Button("From above")) lookFromAbove(pick);
  ui.mark("from above");
  ImGui::SameLine();
  const std::string_view fault =
      pick.feet ? faultOfArrival(pick, *pick.feet) : "Nothing is chosen yet.";
  Words call{"pick-arrival"};
  for (int axis = 0; pick.feet && axis < 3; ++axis)
    call.push_back(formatRounded((*pick.feet)[axis]));
  label(fault.empty() ? fmt::format("The feet land at {}.", join(std::span{call}.subspan(1), " "))
                      : std::string{fault},
        fault.empty() ? theme::kText : theme::kWarning);
  ImGui::SameLine();
  const std::optional<std::size_t> button = dialogButtons(ui, {"OK", "Cancel"});
  if (button) closeDialog(ui);
  if (button == 0 && pick.feet) ui.request(call);
}

}  // namespace oz::editor
