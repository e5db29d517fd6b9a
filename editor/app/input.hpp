#pragma once

#include <SDL.h>

#include <bitset>
#include <deque>

#include "play/game/game.hpp"
#include "ui/screen.hpp"

namespace oz::editor {

// The window's events, routed to the play-test, a dialog, a field, a drag or a command.
class Input {
 public:
  void push(const SDL_Event& event);
  bool hasEvents() const { return !events_.empty(); }

  // Takes events up to and including the first key or button. Dear ImGui 1.86 sees only the state
  // at a frame's start, so a press and its release must be on different frames.
  // `pointsPerUnit` turns SDL's positions into the panels'.
  void feed(Ui& ui, Screen& screen, float pointsPerUnit);

  // Since the last call.
  Steering takeSteering(double seconds);
  play::Controls takeControls();
  bool holdsAKey() const { return held_.any(); }
  bool hasFocus() const { return focused_; }

 private:
  struct Event {
    SDL_Event sdl;
    std::string droppedFile;
  };

  void takeKey(Ui& ui, Screen& screen, const SDL_KeyboardEvent& event);
  void takeCommandKey(Ui& ui, Screen& screen, const SDL_KeyboardEvent& event);
  void takeButton(const Editor& editor, const SDL_MouseButtonEvent& event);
  void takeWindowEvent(Editor& editor, const SDL_WindowEvent& event);
  void takeOther(Ui& ui, const Event& event);

  std::deque<Event> events_;
  std::bitset<SDL_NUM_SCANCODES> held_;
  std::bitset<SDL_NUM_SCANCODES> tapped_;  // went down since the last controls, however briefly
  Vec2 pointer_{-1};
  Vec2 movement_{0};
  bool pointerInside_ = false;
  bool firing_ = false;
  bool fired_ = false;
  bool focused_ = true;
};

}  // namespace oz::editor
