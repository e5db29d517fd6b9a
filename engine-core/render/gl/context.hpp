#pragma once

#include <memory>

#include "render/renderer.hpp"

namespace oz::render {

// An OpenGL context that needs no display. It is current on the thread that made it.
class HeadlessContext {
 public:
  static Result<std::unique_ptr<HeadlessContext>> create();
  ~HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;

  // For a renderer in this context that waits for its assets.
  static RendererOptions rendererOptions();

 private:
  HeadlessContext() = default;
  bool open(const char* driver);
  void close();

  void* window_ = nullptr;
  void* context_ = nullptr;
  bool videoStarted_ = false;
};

}  // namespace oz::render
