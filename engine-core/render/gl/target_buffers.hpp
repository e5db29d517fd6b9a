#pragma once

#include "render/gl/gl.hpp"

namespace oz::render {

// What a Target holds.
struct TargetBuffers {
  struct Layer {
    GlName<GlKind::Texture> colour;
    GlName<GlKind::Framebuffer> framebuffer;
    glm::ivec2 size{0};

    // Makes it, if it is not there at this size. False when the driver cannot.
    bool ensure(glm::ivec2 wanted, GLuint depth = 0);
    void bind();
  };

  GlName<GlKind::Texture> depth;
  Layer picture;
  Layer scene;                 // before the after-effects; it shares the depth
  std::array<Layer, 2> bloom;  // at half size

  // Where the editor's views are drawn when they are multisampled.
  GlName<GlKind::Renderbuffer> sampledColour;
  GlName<GlKind::Renderbuffer> sampledDepth;
  GlName<GlKind::Framebuffer> sampled;
  bool bindMultisampled();
  void resolveMultisampled();

  // The picture without its depth, so that a shader may read that.
  GlName<GlKind::Framebuffer> colourAlone;
  void bindColourAlone();
};

}  // namespace oz::render
