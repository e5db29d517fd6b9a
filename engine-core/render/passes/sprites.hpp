#pragma once

#include "render/passes/view.hpp"

namespace oz::render {

// Particles, weather and light flares. A particle's place is a function of the time alone, so a
// picture can be taken at any moment without running up to it.
class SpritePass {
 public:
  SpritePass();
  void draw(View& view, std::span<const Light> lights);

 private:
  VertexBuffer buffer_;
};

}  // namespace oz::render
