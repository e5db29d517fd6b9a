#include <fmt/core.h>

#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "commands.hpp"
#include "format/numbers.hpp"
#include "render/gl/context.hpp"
#include "scene/view_overlays.hpp"
#include "system/progress_line.hpp"
#include "system/writing.hpp"

namespace oz::tool {
namespace {

constexpr int kLongestShotSide = 8192;

// Empty unless every part is a number within the limit.
std::vector<float> numberList(std::string_view text, char separator) {
  std::vector<float> numbers;
  for (const std::string_view part : split(text, separator)) {
    const std::optional<double> number = exactNumber(trim(part));
    if (!number || std::abs(*number) > limits::kCoordinate) return {};
    numbers.push_back(static_cast<float>(*number));
  }
  return numbers;
}

Camera spawnCamera(const World& world) {
  const Item* item = world.playerStart();
  if (item == nullptr) return {.eye = {0, 0, 5}};
  const PlayerStart& start = *item->as<PlayerStart>();
  return {.eye = start.feet + Vec3{0, 0, world.profile().eyeHeight}, .yaw = start.yaw};
}

std::vector<Camera> shotCameras(const World& world, const ShotArguments& shot) {
  std::vector<Camera> cameras;
  for (const std::string& text : shot.cameras) {
    std::vector<float> n = numberList(text, ',');
    n.resize(6);
    cameras.push_back({.eye = {n[0], n[1], n[2]}, .yaw = n[3], .pitch = n[4], .orthoHeight = n[5]});
  }
  if (cameras.empty()) cameras.push_back(spawnCamera(world));
  return cameras;
}

Path shotPath(const std::string& out, std::size_t index, std::size_t count) {
  Path path = pathFromText(out);
  if (count == 1) return path;
  return path.replace_filename(pathFromText(
      fmt::format("{}_{}{}", pathText(path.stem()), index + 1, pathText(path.extension()))));
}

render::Frame shotFrame(const World& world, const ShotArguments& shot) {
  render::Frame frame{.mode = *render::findViewMode(shot.view),
                      .seconds = *exactNumber(trim(shot.seconds))};
  frame.markers = shot.markers || frame.mode != render::ViewMode::Game;
  frame.afterEffects = !shot.raw;
  const ProgressLine line{"Working out the view"};
  if (frame.mode == render::ViewMode::Collision) {
    frame.staticOverlays = {
        std::make_shared<render::Overlay>(render::solidsOverlay(Solids{world}))};
  }
  if (frame.mode == render::ViewMode::Reach) {
    const nav::ReachPtr reach = nav::computeReach(Solids{world});
    frame.staticOverlays = {std::make_shared<render::Overlay>(render::reachOverlay(*reach))};
  }
  return frame;
}

}  // namespace

std::string cameraFault(const std::string& text) {
  const std::vector<float> numbers = numberList(text, ',');
  if (numbers.size() == 4 || numbers.size() == 5 || (numbers.size() == 6 && numbers[5] > 0))
    return {};
  return "expected x,y,z,yaw[,pitch[,height]], such as 0,20,5,90,-10; got " + printable(text);
}

std::string resolutionFault(const std::string& text) {
  const std::vector<float> sides = numberList(lowerCase(text), 'x');
  const auto fits = [](float side) {
    return side >= 1 && side <= kLongestShotSide && side == std::floor(side);
  };
  if (sides.size() == 2 && fits(sides[0]) && fits(sides[1])) return {};
  return fmt::format("expected WxH, each from 1 to {}; got {}", kLongestShotSide, printable(text));
}

std::string viewFault(const std::string& text) {
  if (render::findViewMode(text)) return {};
  return "expected game, work, moire, collision or reach; got " + printable(text);
}

std::string secondsFault(const std::string& text) {
  if (numberList(text, ' ').size() == 1) return {};
  return "expected seconds, up to 1000000; got " + printable(text);
}

Result<void> takeShots(const WorldArgument& argument, const ShotArguments& shot) {
  if (!lowerCase(shot.out).ends_with(".png")) {
    return Error{printable(shot.out) + ": the picture's name must end in .png"};
  }
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const auto context = render::HeadlessContext::create();
  if (!context) return context.error();
  render::RendererOptions options = render::HeadlessContext::rendererOptions();
  options.multisample = true;
  const auto renderer = render::Renderer::create(options);
  if (!renderer) return renderer.error();

  const std::vector<float> size = numberList(lowerCase(shot.resolution), 'x');
  render::Target target{static_cast<int>(size[0]), static_cast<int>(size[1])};
  render::Frame frame = shotFrame(*world, shot);
  const std::vector<Camera> cameras = shotCameras(*world, shot);
  for (std::size_t index = 0; index < cameras.size(); ++index) {
    frame.camera = cameras[index];
    std::vector<std::string> messages;
    const std::string png =
        withProgress(fmt::format("Drawing {} of {}", index + 1, cameras.size()), [&] {
          (*renderer)->draw(*world, frame, target);
          messages = (*renderer)->takeMessages();
          return messages.empty() ? encodePng(target.readPixels()) : std::string{};
        });
    if (!messages.empty()) return Error{join(messages, "\n")};
    const Path path = shotPath(shot.out, index, cameras.size());
    if (auto saved = writeOverItsKind(path, png, kPngSignature); !saved) return saved;
    fmt::print(stderr, "Wrote {}\n", printable(pathText(path)));
  }
  return {};
}

}  // namespace oz::tool
