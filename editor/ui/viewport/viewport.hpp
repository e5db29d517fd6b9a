#pragma once

#include <array>
#include <optional>

#include "render/gl/target.hpp"
#include "ui/ui.hpp"
#include "ui/viewport/scene_overlays.hpp"

namespace oz::editor {

// The drag-and-drop type of a texture's path.
inline constexpr const char* kTexturePayload = "texture";

// What the window knows of the user's hands, beyond what Dear ImGui does.
struct Steering {
  Vec2 mouse{0};  // relative movement since the last frame
  Vec3 fly{0};    // to the right, forward and up, by the keys' positions
  double seconds = 0;
};

// The 3D view, and the three drawings beside it. A picture is drawn again only when it would
// differ.
class Viewport {
 public:
  void draw(Ui& ui, const Steering& steering);

  // The right button is held: the window hides the pointer, and WASD flies.
  bool isLooking() const { return gesture_ == Gesture::Look; }
  bool isAnimated() const { return animated_; }
  bool isLoading() const { return loading_ || overlays_.isBusy(); }
  void invalidate();

 private:
  enum class Gesture : std::uint8_t { None, Look, Orbit, Pan };

  struct Picture {
    render::Target target;
    std::size_t key = 0;
    render::FrameStats stats;
  };

  void takeInput(Ui& ui, ViewKind kind, const ScreenRect& rect, const Steering& steering);
  void takeButtons(Ui& ui, ViewKind kind, const Pointer& pointer);
  void steer(Ui& ui, ViewKind kind, const Steering& steering);
  void showPicture(Ui& ui, Picture& picture, const World& world, render::Frame frame,
                   const ScreenRect& rect);
  void showView(Ui& ui, ViewKind kind, const ScreenRect& rect);
  void showSpawnView(Ui& ui, const ScreenRect& rect);

  std::array<Picture, kViewKinds.size()> pictures_;
  Picture spawnPicture_;
  SceneOverlays overlays_;
  std::vector<OverlayPtr> steady_;
  render::Overlay live_;
  Gesture gesture_ = Gesture::None;
  ViewKind owner_ = ViewKind::Perspective;  // of the gesture or the drag
  Vec3 pivot_{0};
  float travelled_ = 0;
  bool pointed_ = false;  // the pointer is over the owner
  bool animated_ = false;
  bool loading_ = false;
};

}  // namespace oz::editor
