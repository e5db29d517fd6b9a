#pragma once

#include "render/sprites.hpp"
#include "render/target_buffers.hpp"

namespace oz::render {

// The game's picture, quirks included.
class GameView {
 public:
  // Leaves the target's picture bound, with the scene's depth.
  void draw(View& view, TargetBuffers& buffers);

 private:
  Atmosphere airAtEye_;  // kept while the scripts are read again
  SpritePass sprites_;
};

}  // namespace oz::render
