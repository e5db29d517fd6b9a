#pragma once

#include "render/gl/target.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// The other world of a portal, in which a click chooses the arrival.
class ArrivalDialog {
 public:
  void draw(Ui& ui, ArrivalPick& pick);

 private:
  void showPicture(Ui& ui, const ArrivalPick& pick, const ScreenRect& rect);

  render::Target target_;
  std::tuple<Camera, Vec2, std::optional<DVec3>> shown_;
  bool isComplete_ = false;
  Vec3 pivot_{0};
};

}  // namespace oz::editor
