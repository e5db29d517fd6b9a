#pragma once

#include <optional>

#include "play/game/session.hpp"
#include "state/editor.hpp"

// The play-test in the editor. While it is paused, the editor's tools work again.
namespace oz::editor {

struct PlayTest {
  play::Session session;
  // What comes back when it ends.
  Camera editorCamera;
  render::ViewMode editorMode = render::ViewMode::Work;
  std::uint64_t revision = 0;  // of the world that the session has
  bool paused = false;
  // A script's `walk` holds these, in place of the user.
  play::Keys heldKeys;
  int heldTicks = 0;
};

struct LastRun {
  play::Trail trail;
  play::Inputs recording;
};

// The user is in the game, not editing.
bool isPlaying(const Editor& editor);

// From the spawn, unless a place is given.
void startPlay(Editor& editor, const std::optional<PlayerStart>& from = {});
void stopPlay(Editor& editor);
void setPaused(Editor& editor, bool paused);
// `mouse` is this frame's movement, which turns the player. The controls' own angles are ignored.
void advancePlay(Editor& editor, double seconds, play::Controls controls, Vec2 mouse);

Camera playerCamera(const PlayTest& play);
std::vector<render::Actor> actorsOf(const play::Game& game);

// Those that are set, and at 0 the others that the world's own scripts name.
WorldFlags watchedFlags(const play::Game& game);
// "left 12", "flag0 1": its variables, and its flags that are not 0.
std::vector<std::pair<std::string, std::string>> watchedValues(const ScriptMemory& memory);

}  // namespace oz::editor
