#include "window/user.hpp"

#include <cmath>

namespace oz::editor {
namespace {

void send(SDL_Event event) {
  REQUIRE(SDL_PushEvent(&event) == 1);
}

}  // namespace

User::User(std::string_view text, double scale)
    : User{text, AppOptions{.settings = {.uiScale = scale,
                                         .windowWidth = 1280 * scale,
                                         .windowHeight = 720 * scale},
                            .unattended = true}} {}

User::User(std::string_view text, AppOptions options)
    : file{folder.write("GameData/Worlds/Case/World.ozone", text)} {
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
  Result<std::unique_ptr<App>> started = App::start(std::move(options));
  INFO((started ? "" : started.error().message));
  REQUIRE(started.has_value());
  app = *std::move(started);
  app->ui().keepsMarks = true;
  REQUIRE(openWorld(editor(), file).has_value());
  frames();
}

void User::frames(int count) {
  for (int frame = 0; frame < count; ++frame) app->frame(false);
}

void User::pointAt(Vec2 point, Vec2 relative) {
  pointer_ = {static_cast<int>(std::lround(point.x * app->ui().scale)),
              static_cast<int>(std::lround(point.y * app->ui().scale))};
  send({.motion = {.type = SDL_MOUSEMOTION,
                   .x = pointer_.x,
                   .y = pointer_.y,
                   .xrel = static_cast<int>(relative.x),
                   .yrel = static_cast<int>(relative.y)}});
}

void User::button(bool down, Uint8 which) {
  send({.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                   .button = which,
                   .x = pointer_.x,
                   .y = pointer_.y}});
}

void User::click(Vec2 point) {
  pointAt(point);
  button(true);
  button(false);
  frames();
}

void User::key(SDL_Scancode position, bool down, SDL_Keycode code) {
  const SDL_Keysym symbol{position, code == SDLK_UNKNOWN ? SDL_GetKeyFromScancode(position) : code,
                          modifiers};
  send({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = symbol}});
}

void User::tap(SDL_Scancode position, Uint16 held) {
  modifiers = held;
  key(position, true);
  modifiers = KMOD_NONE;
  key(position, false);
  frames();
}

void User::type(std::string_view text) {
  for (const char c : text) {
    key(SDL_GetScancodeFromKey(c), true, c);
    send({.text = {.type = SDL_TEXTINPUT, .text = {c}}});
    key(SDL_GetScancodeFromKey(c), false, c);
  }
  frames();
}

void User::windowEvent(Uint8 kind) {
  send({.window = {.type = SDL_WINDOWEVENT, .event = kind}});
  frames();
}

bool User::sees(std::string_view mark) {
  return app->ui().marks.contains(mark);
}

ScreenRect User::placeOf(std::string_view mark) {
  INFO(mark);
  REQUIRE(sees(mark));
  return app->ui().marks.find(mark)->second;
}

Vec2 User::onScreen(Vec3 point) {
  const View& view = editor().views[ViewKind::Perspective];
  return placeOf("view 0").min + project(view.camera, view.size, point).value();
}

}  // namespace oz::editor
