#include "render/gl/context.hpp"

#include <SDL.h>

namespace oz::render {

bool HeadlessContext::open(const char* driver) {
  videoStarted_ = SDL_VideoInit(driver) == 0;
  if (!videoStarted_) return false;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window* window = SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  window_ = window;
  if (window != nullptr) context_ = SDL_GL_CreateContext(window);
  return context_ != nullptr;
}

void HeadlessContext::close() {
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(static_cast<SDL_Window*>(window_));
  if (videoStarted_) SDL_VideoQuit();
  context_ = nullptr;
  window_ = nullptr;
  videoStarted_ = false;
}

HeadlessContext::~HeadlessContext() {
  close();
}

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
  SDL_SetMainReady();
  // Ctrl+C must end a command-line program, not queue an event that nobody reads.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  std::unique_ptr<HeadlessContext> context{new HeadlessContext};
  if (context->open("offscreen")) return context;
  const std::string cause = SDL_GetError();
  context->close();
  // Without EGL, as on Windows, a hidden window of the usual driver serves.
  if (context->open(nullptr)) return context;
  return Error{"cannot start OpenGL 3.3 (are Mesa and EGL installed?): " + cause};
}

RendererOptions HeadlessContext::rendererOptions() {
  return {.findGlFunction = SDL_GL_GetProcAddress, .waitForAssets = true};
}

}  // namespace oz::render
