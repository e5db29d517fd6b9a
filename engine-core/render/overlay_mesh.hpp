#pragma once

#include "render/view.hpp"

namespace oz::render {

// The lines, triangles and boxes of an overlay, on the GPU.
class OverlayMesh {
 public:
  OverlayMesh();
  void assign(const Overlay& overlay);
  void draw(View& view);

 private:
  VertexBuffer buffer_;
  GLsizei tested_ = 0;  // these vertices come first
  GLsizei seeThrough_ = 0;
};

}  // namespace oz::render
