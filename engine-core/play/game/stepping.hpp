#pragma once

#include "play/game/game.hpp"

// The whole game, a tick at a time, with no window, clock or history. Without `events`, nothing is
// put into words and no sound is started, which is quicker.
namespace oz::play {

struct Start {
  std::optional<PlayerStart> place;  // exactly there; or else
  std::optional<Vec3> arrivalEye;    // as through a one-way portal; or else at the spawn
  // The active mission. By default the world's own, as if launched from the menu; "" for none.
  std::optional<std::string> mission;
  bool runsOnStart = true;  // an exit into a mission does not run its on_start
  WorldFlags worldFlags;
};
Game startGame(LevelPtr level, const Start& start = {}, Events* events = nullptr);

struct StepOptions {
  Movement movement;
  bool ignoreNpcs = false;
};

struct Stepped {
  std::optional<Solid> blocker;  // what stopped the player
  // Either has put the player elsewhere, and has turned game.input.
  bool teleported = false;
  bool travelled = false;
  ItemId portal = ItemId::None;  // touched on this tick, even if its world is missing
};
Stepped step(Game& game, Levels& levels, const Controls& controls, const StepOptions& options = {},
             Events* events = nullptr);

// Loads the level again, as change_world does.
void enterAtSpawn(Game& game, LevelPtr level, Events* events = nullptr);
// Takes an edited state of the same world. What was taken, killed or set stays so.
void adoptLevel(Game& game, LevelPtr level, Events* events = nullptr);
// The play-test's own word, on screen and in the events.
void announce(Game& game, const std::string& text, Events* events);

// Hands out the ticks of an inputs file.
class Playback {
 public:
  explicit Playback(Inputs inputs) : inputs_{std::move(inputs)} {}

  struct Tick {
    Controls controls;
    const Segment* placing = nullptr;  // put the player at its `place` first
  };
  // `facing` is the game's input after the last tick. None when the inputs have ended.
  std::optional<Tick> next(const Input& facing);
  const Movement& movement() const { return inputs_.movement; }

 private:
  Inputs inputs_;
  std::size_t segment_ = 0;
  int ticksDone_ = 0;
};

struct GameRun {
  Game game;
  std::vector<Vec3> feet;  // after every tick
  std::vector<std::string> messages;
  std::vector<std::string> sounds;
  std::vector<std::string> warnings;
};
GameRun replayGame(Solids solids, const Inputs& inputs);
// As `oztool play --game` prints it.
std::string toJson(const GameRun& run);

}  // namespace oz::play
