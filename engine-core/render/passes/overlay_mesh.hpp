#pragma once

#include "render/passes/view.hpp"

namespace oz::render {

// The lines, triangles and boxes of an overlay, on the GPU.
class OverlayMesh {
 public:
  OverlayMesh();
  void assign(const Overlay& overlay);
  // What lies nearer to the eye than `clearance` is left out.
  void draw(View& view, float clearance = 0);

 private:
  VertexBuffer buffer_;
  GLsizei tested_ = 0;  // these vertices come first
  GLsizei seeThrough_ = 0;
};

}  // namespace oz::render
