#pragma once

#include <array>
#include <optional>

#include "geometry/camera.hpp"
#include "scene/frame.hpp"

namespace oz::editor {

enum class ViewKind : std::uint8_t { Perspective, Top, Front, Side };
inline constexpr std::array kViewKinds{ViewKind::Perspective, ViewKind::Top, ViewKind::Front,
                                       ViewKind::Side};

// Sizes and pixels are in points, whatever the display's scale.
struct View {
  Camera camera;
  Vec2 size{1280, 720};
  std::optional<DepthRange> depthRange;  // of a drawing; without one it shows all
};

struct Views {
  static constexpr float kFirstHeight = 80;

  std::array<View, kViewKinds.size()> all{{
      {{.eye = {0, 20, 10}, .pitch = -20}},
      {{.pitch = -90, .orthoHeight = kFirstHeight}},
      {{.orthoHeight = kFirstHeight}},
      {{.yaw = 90, .orthoHeight = kFirstHeight}},
  }};
  ViewKind active = ViewKind::Perspective;  // the one last under the pointer
  std::optional<ViewKind> filling;          // it has the whole window, with no panes
  bool fullScreen = false;
  render::ViewMode mode = render::ViewMode::Work;
  bool atEyeHeight = false;  // the 3D camera keeps a player's eye height over the floor
  bool animate = true;
  double seconds = 0;

  View& operator[](ViewKind kind) { return all[static_cast<std::size_t>(kind)]; }
  const View& operator[](ViewKind kind) const { return all[static_cast<std::size_t>(kind)]; }
  Camera& camera() { return all.front().camera; }
  const Camera& camera() const { return all.front().camera; }
};

// The pointer in one view: all that a tool learns from the window.
struct Pointer {
  View view;
  Vec2 pixel{0};
  bool shift = false;
  bool ctrl = false;
  bool alt = false;
  bool isSecondClick = false;

  Ray ray() const { return rayThrough(view.camera, view.size, pixel); }
};

}  // namespace oz::editor
