#pragma once

#include "render/gl/target_buffers.hpp"
#include "render/passes/sprites.hpp"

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
