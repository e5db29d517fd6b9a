#pragma once

#include <memory>

#include "assets/images/image.hpp"

namespace oz::render {

struct TargetBuffers;

// A picture that the renderer draws into. It makes no GL call until it is drawn into, and must go
// before the context does.
class Target {
 public:
  explicit Target(int width = 0, int height = 0);
  ~Target();
  Target(Target&& other) noexcept;
  Target& operator=(Target&& other) noexcept;

  // In pixels. It takes effect at the next draw; with no area, a draw does nothing.
  void resize(int width, int height);
  int width() const { return width_; }
  int height() const { return height_; }

  // The GL name of the last picture, or 0. Its first row is the bottom one: show it from (0, 1) to
  // (1, 0).
  unsigned texture() const;
  // The last picture, the top row first.
  Image readPixels() const;

  // For the renderer. Null when the driver cannot make buffers of this size.
  TargetBuffers* buffers();

 private:
  int width_ = 0;
  int height_ = 0;
  std::unique_ptr<TargetBuffers> buffers_;
};

}  // namespace oz::render
