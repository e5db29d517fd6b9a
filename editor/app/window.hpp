#pragma once

#include <SDL.h>

#include <array>
#include <memory>

#include "assets/images/image.hpp"
#include "base/math.hpp"

namespace oz::editor {

// The SDL window with its OpenGL 3.3 context.
class Window {
 public:
  // Without a display it is an error, unless the window need not be seen.
  static Result<std::unique_ptr<Window>> open(Vec2 size, bool mayBeUnseen);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  Vec2 pixels() const;
  // The size in the units of SDL's pointer positions, which on some systems are not pixels.
  Vec2 units() const;
  // Pixels to a point, as the desktop asks.
  float displayScale() const;
  bool isMinimised() const;
  bool isFullScreen() const { return fullScreen_; }
  // Not where there is no display.
  bool isSeen() const;

  void setTitle(const std::string& title);
  Result<void> setFullScreen(bool full);
  // Hides the pointer and reports its movement alone. It comes back where it was.
  void capturePointer(bool captured);
  void setCursor(SDL_SystemCursor shape);

  // What has been drawn and not yet shown.
  Image readPixels() const;
  void present();

 private:
  Window() = default;

  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
  std::array<SDL_Cursor*, SDL_NUM_SYSTEM_CURSORS> cursors_{};
  SDL_SystemCursor cursor_ = SDL_SYSTEM_CURSOR_ARROW;
  std::string title_;
  bool fullScreen_ = false;
  bool captured_ = false;
  SDL_Point capturedAt_{};
};

}  // namespace oz::editor
