#include "app/window.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"

namespace oz::editor {
namespace {

constexpr float kUsualDpi = 96;

bool isUnseenDriver() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver == "offscreen" || driver == "dummy";
}

Result<void> startVideo(bool mayBeUnseen) {
  SDL_SetMainReady();
  SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  const bool driverNamed = SDL_getenv("SDL_VIDEODRIVER") != nullptr;
#ifdef __linux__
  const auto isSet = [](const char* name) { return SDL_getenv(name) && *SDL_getenv(name) != '\0'; };
  if (!driverNamed && !isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY"))
    SDL_SetHint("SDL_VIDEODRIVER", "offscreen");
#endif
  // Nobody listens to a script, and a machine that runs one may have no sound card.
  if (mayBeUnseen) SDL_SetHint("SDL_AUDIODRIVER", "dummy");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
    return Error{fmt::format("no window can be opened: {}", SDL_GetError())};
  if (driverNamed || mayBeUnseen || !isUnseenDriver()) return {};
  return Error{
      "there is no display to open a window on. Without one, use --script, worldcheck or oztool."};
}

// A monitor's own figure is often wrong under X11, where desktops say what they want instead.
float desktopScale(int display) {
  if (std::string_view{SDL_GetCurrentVideoDriver()} == "windows") {
    float dpi = kUsualDpi;
    SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr);
    return dpi / kUsualDpi;
  }
  for (const char* name : {"GDK_SCALE", "QT_SCALE_FACTOR"}) {
    const char* value = SDL_getenv(name);
    if (const std::optional<double> scale = exactNumber(value ? value : ""))
      return std::clamp(static_cast<float>(*scale), 1.0F, 4.0F);
  }
  constexpr int kRowsOfALargeScreen = 2000;
  SDL_Rect bounds{};
  SDL_GetDisplayBounds(display, &bounds);
  return std::min(bounds.w, bounds.h) > kRowsOfALargeScreen ? 2 : 1;
}

// The window does without one if the file is missing.
void setIcon(SDL_Window* window) {
  const Result<std::string> bytes = readFile(resourceFolder() / "ozedit.png");
  Result<Image> icon = bytes ? decodeImage(*bytes, "ozedit.png") : bytes.error();
  if (!icon) return;
  constexpr int kTexelBytes = sizeof(Texel);
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(
      icon->texels.data(), icon->width, icon->height, 8 * kTexelBytes, icon->width * kTexelBytes,
      SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

// Windows leaves a window where it is put, even with its title bar above the screen.
void keepTitleBarInSight(SDL_Window* window, const SDL_Rect& room) {
  int barHeight = 0;
  int top = 0;
  SDL_GetWindowBordersSize(window, &barHeight, nullptr, nullptr, nullptr);
  SDL_GetWindowPosition(window, nullptr, &top);
  if (barHeight > 0 && top - barHeight < room.y) SDL_MaximizeWindow(window);
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(Vec2 size, bool mayBeUnseen) {
  std::unique_ptr<Window> window{new Window};
  if (const Result<void> started = startVideo(mayBeUnseen); !started) return started.error();
  SDL_Rect room{};
  if (!isUnseenDriver() && SDL_GetDisplayUsableBounds(0, &room) == 0)
    size = glm::min(size * desktopScale(0), Vec2{room.w, room.h});

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  constexpr Uint32 kFlags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  window->window_ = SDL_CreateWindow("OzEdit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     static_cast<int>(size.x), static_cast<int>(size.y), kFlags);
  if (window->window_) window->context_ = SDL_GL_CreateContext(window->window_);
  if (!window->context_)
    return Error{fmt::format("no window with OpenGL 3.3 can be opened: {}", SDL_GetError())};
  setIcon(window->window_);
  if (!mayBeUnseen) keepTitleBarInSight(window->window_, room);
  SDL_SetWindowMinimumSize(window->window_, 640, 480);
  SDL_GL_SetSwapInterval(mayBeUnseen ? 0 : 1);
  return window;
}

Window::~Window() {
  for (SDL_Cursor* cursor : cursors_) SDL_FreeCursor(cursor);
  if (context_) SDL_GL_DeleteContext(context_);
  if (window_) SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Vec2 Window::pixels() const {
  SDL_Point size{};
  SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
  return {size.x, size.y};
}

Vec2 Window::units() const {
  SDL_Point size{};
  SDL_GetWindowSize(window_, &size.x, &size.y);
  return glm::max(Vec2{size.x, size.y}, 1.0F);
}

float Window::displayScale() const {
  const float pixelsPerUnit = pixels().y / units().y;
  return pixelsPerUnit > 1 ? pixelsPerUnit
                           : desktopScale(std::max(SDL_GetWindowDisplayIndex(window_), 0));
}

bool Window::isMinimised() const {
  return (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

bool Window::isSeen() const {
  return !isUnseenDriver();
}

void Window::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_, title.c_str());
}

Result<void> Window::setFullScreen(bool full) {
  if (std::exchange(fullScreen_, full) == full) return {};
  if (SDL_SetWindowFullscreen(window_, full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0) return {};
  return Error{fmt::format("The window cannot change to or from full screen: {}", SDL_GetError())};
}

void Window::capturePointer(bool captured) {
  if (std::exchange(captured_, captured) == captured) return;
  if (captured) SDL_GetMouseState(&capturedAt_.x, &capturedAt_.y);
  if (!captured && !isUnseenDriver()) SDL_WarpMouseInWindow(window_, capturedAt_.x, capturedAt_.y);
  SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

void Window::setCursor(SDL_SystemCursor shape) {
  if (std::exchange(cursor_, shape) == shape) return;
  if (!cursors_[shape]) cursors_[shape] = SDL_CreateSystemCursor(shape);
  if (cursors_[shape]) SDL_SetCursor(cursors_[shape]);
}

Image Window::readPixels() const {
  Image image = blankImage(static_cast<int>(pixels().x), static_cast<int>(pixels().y));
  for (int row = 0; row < image.height; ++row)
    glReadPixels(0, image.height - 1 - row, image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 &image.at(0, row));
  for (Texel& texel : image.texels) texel.a = UINT8_MAX;
  return image;
}

void Window::present() {
  SDL_GL_SwapWindow(window_);
}

}  // namespace oz::editor
