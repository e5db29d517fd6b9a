#pragma once

#include "render/gl/glyphs.hpp"
#include "render/gl/target_buffers.hpp"
#include "render/passes/view.hpp"

namespace oz::render {

// Lays out badges and labels on the screen, afresh for each picture.
class IconPass {
 public:
  explicit IconPass(std::unique_ptr<GlyphAtlas> atlas);
  // An icon shows whole or not at all, by the depth at its centre.
  void draw(View& view, std::span<const Overlay* const> overlays, TargetBuffers& buffers);

 private:
  std::unique_ptr<GlyphAtlas> atlas_;
  VertexBuffer buffer_;
};

}  // namespace oz::render
