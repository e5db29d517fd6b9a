#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "render/gl/target.hpp"
#include "scene/frame.hpp"

namespace oz::render {

struct RendererOptions {
  // Such as SDL_GL_GetProcAddress. The renderer loads glad with it.
  void* (*findGlFunction)(const char* name) = nullptr;
  // Called on another thread when a file has loaded, and a new frame would show it.
  std::function<void()> wake;
  // Files load within the call that needs them: for shots and tests.
  bool waitForAssets = false;
  // Smooth edges in the shaded editor views. By default, on where the driver is not software.
  std::optional<bool> multisample;
  Path shaderFolder = resourceFolder() / "shaders";
  Path fontFolder = resourceFolder() / "fonts";
};

struct Thumbnail {
  unsigned texture = 0;  // a GL name, the top row first; 0 while it loads, or after an error
  int width = 0;         // of the file's image
  int height = 0;
  std::string error;
};

// Draws worlds with OpenGL 3.3. Every call needs the context that it was made in to be current.
// It follows the world that it is given, and uploads only what changed since the last one.
class Renderer {
 public:
  static Result<std::unique_ptr<Renderer>> create(const RendererOptions& options);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  // Leaves framebuffer 0 bound, with blending, culling and the depth test off. Sets the viewport.
  FrameStats draw(const World& world, const Frame& frame, Target& target);

  // At most 128 pixels a side. Ask on every frame in which it is shown.
  Thumbnail thumbnail(const AssetsPtr& assets, const Path& file);

  // Looks at the shader files; true when one has changed and a new frame is due. A shader that
  // fails to compile keeps its old program, and leaves a message.
  bool reloadChangedShaders();

  // Errors for the log, since the last call.
  std::vector<std::string> takeMessages();

 private:
  struct Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace oz::render
