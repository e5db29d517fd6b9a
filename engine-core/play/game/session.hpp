#pragma once

#include <deque>
#include <utility>

#include "play/game/stepping.hpp"
#include "play/game/trail.hpp"
#include "play/player/inputs.hpp"

namespace oz::play {

// A mapper's aids. They may change at any time.
struct Aids {
  bool noClip = false;
  bool ignoreNpcs = false;
  bool exactMovement = false;  // no sliding along walls, as in the game
  bool returnAfterFall = true;
  bool headBob = true;
};

struct View {
  Vec3 eye{0};
  float yaw = 0;
  float pitch = 0;
};

// The play-test: the whole game, with no window. It writes no file. To pause, do not advance.
class Session {
 public:
  // From the spawn, or from the nearest clear place to `from`.
  explicit Session(Solids solids, std::optional<PlayerStart> from = {}, const Aids& aids = {});

  // Runs the ticks that are due. A press in a frame without a tick is kept for the next one.
  void advance(double seconds, const Controls& controls);

  // All that there is to draw, and the HUD. game().world() changes when a portal is taken.
  const Game& game() const { return game_; }
  bool isAtHome() const { return game_.level->isHome; }
  // The camera, between the last two ticks. A start, a rewind, a ghost and a return to the spawn
  // turn it, so add each frame's mouse movement to this yaw and pitch.
  View view() const;
  // To show the key that frees the player.
  bool isStuck() const;
  Events takeEvents() { return std::exchange(events_, {}); }
  // The latest events, oldest first. A rewind takes back those that it undoes.
  const std::deque<Event>& journal() const { return journal_; }

  Aids& aids() { return aids_; }
  const Aids& aids() const { return aids_; }
  void freePlayer();
  void setWorldFlag(const std::string& name, int value) { game_.worldFlags[name] = value; }
  // In the world being edited, from wherever the player is.
  void returnToSpawn();
  // Goes on from the same spot, after an edit of the world being edited.
  void setWorld(Solids solids);
  // Goes back by up to 30 seconds in all. Edits are kept.
  void rewind(double seconds);

  // These cover the world being edited. An edit of its solids or zones starts a new recording.
  const Trail& trail() const { return trail_; }
  const Inputs& recording() const { return recording_; }

  // Puts the player at the start of the inputs and plays them; the controls are then ignored.
  void playGhost(Inputs inputs);
  bool isGhost() const { return ghost_.has_value(); }
  // The user has the player from here on. This also happens when the ghost's inputs end.
  void takeOver() { ghost_.reset(); }

 private:
  struct Snapshot {
    Game game;
    TrailWriter writer;
    std::size_t points = 0;
    std::size_t marks = 0;
    std::size_t segments = 0;
    int ticksInLastSegment = 0;
    int recordingNumber = 0;
    Movement recordedMovement;
    std::optional<Vec3> unrecordedPlace;
  };

  void runTick(Controls controls);
  Movement movement() const;
  void followTrail(const std::optional<Solid>& blocker);
  void record(const Controls& controls, const Movement& now);
  void dropRecording();
  void place(Vec3 feet, float verticalSpeed = 0);
  void placeAtSpawn();
  void notePlaced();
  void noteTurned();
  void begin(const std::optional<PlayerStart>& from);
  void publishEvents();
  void remember();

  Levels levels_;
  Game game_;
  Aids aids_;
  Events fresh_;  // not yet in the other two
  Events events_;
  std::deque<Event> journal_;
  Trail trail_;
  TrailWriter writer_;
  std::optional<Playback> ghost_;
  std::deque<Snapshot> history_;
  int ticksSinceSnapshot_ = 0;

  Inputs recording_;
  int recordingNumber_ = 0;
  Movement recordedMovement_;
  std::optional<Vec3> unrecordedPlace_;

  double dueSeconds_ = 0;
  Controls held_;     // in the last frame
  Controls pressed_;  // since the last tick
  View view_;         // with the eye of the tick before the last
};

}  // namespace oz::play
