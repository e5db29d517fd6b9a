#pragma once

#include <string>

#include "app/app.hpp"
#include "state/documents.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz::editor {

// The real program without a display, driven by the events that a mouse and a keyboard make.
class User {
 public:
  explicit User(std::string_view text, double scale = 1);
  User(std::string_view text, AppOptions options);

  Editor& editor() { return app->editor(); }
  std::string line(int number) { return editor().world().document()[number - 1].text; }
  void frames(int count = 3);

  // Positions are in points.
  void pointAt(Vec2 point, Vec2 relative = Vec2{0});
  void button(bool down, Uint8 which = SDL_BUTTON_LEFT);
  void click(Vec2 point);
  void click(std::string_view mark) { click(placeOf(mark).centre()); }
  // Without a code, the key has its US meaning.
  void key(SDL_Scancode position, bool down, SDL_Keycode code = SDLK_UNKNOWN);
  void tap(SDL_Scancode position, Uint16 held = KMOD_NONE);
  void type(std::string_view text);
  void windowEvent(Uint8 kind);

  bool sees(std::string_view mark);
  ScreenRect placeOf(std::string_view mark);
  // Where a point of the world shows in the 3D view.
  Vec2 onScreen(Vec3 point);

  test::TempFolder folder;
  Path file;
  std::unique_ptr<App> app;
  Uint16 modifiers = KMOD_NONE;

 private:
  SDL_Point pointer_{};
};

}  // namespace oz::editor
