#pragma once

#include "render/glyphs.hpp"
#include "render/view.hpp"

namespace oz::render {

// Lays out badges and labels on the screen, afresh for each picture.
class IconPass {
 public:
  explicit IconPass(std::unique_ptr<GlyphAtlas> atlas);
  void draw(View& view, std::span<const Overlay* const> overlays);

 private:
  std::unique_ptr<GlyphAtlas> atlas_;
  VertexBuffer buffer_;
};

}  // namespace oz::render
