#pragma once

#include "nav/leap.hpp"
#include "play/player/inputs.hpp"

namespace oz::nav {

// Presses keys on the real tick. A move that fails leaves the player and the keys as they were.
class Pilot {
 public:
  // A point in the run to go back to.
  struct Checkpoint {
    play::Player player;
    std::size_t ticks = 0;
  };

  // `ticksBefore` have been played already.
  Pilot(const play::Course& course, const play::Player& player, const play::Movement& movement,
        std::size_t ticksBefore = 0)
      : course_{course}, movement_{movement}, player_{player}, ticksBefore_{ticksBefore} {}

  const play::Player& player() const { return player_; }
  const std::vector<play::Input>& keys() const { return keys_; }
  Checkpoint checkpoint() const { return {player_, keys_.size()}; }
  void restore(const Checkpoint& point);
  // A move fails if it sets off a tripwire other than these.
  void keepTo(const FloorMap& map, const Wires& wires);
  // It sprints, and never waits for a sample.
  void hurry(bool hurries) { hurries_ = hurries; }
  // A quantum box holds a player who looks up from it, and lets one through who looks down at it.
  void relyOnQuantum(bool relies);

  // Waits until the player stands, swims or hangs on a ladder, at full height.
  bool settle(std::optional<float> yaw = {});
  // Stands still, so that `ticksAhead` from now is a tick that `oztool play` prints.
  void waitForSample(std::size_t ticksAhead = 0);
  // Out of a wall that the body starts in, if one stride can do it.
  void backOut();
  // In a straight line, never further than `drop` above the ground, to end at the feet's height.
  bool walkTo(Vec3 feet, float drop);
  // Searches for the keys that take the player along the leap's line, from where they are.
  bool fly(const Leap& leap, const Target& target, int tickBudget);

 private:
  bool press(const play::Input& input);
  bool step(Vec2 direction, float drop, bool sprints = false);
  bool finishAt(Vec2 point, float drop);

  const play::Course& course_;
  play::Movement movement_;
  play::Player player_;
  std::vector<play::Input> keys_;
  std::size_t ticksBefore_;
  std::vector<Tripwire> avoided_;
  bool hurries_ = false;
  float pitch_ = 0;
};

// Rounded, so that the file reads well and a straight walk is one segment.
float yawToward(Vec2 direction);

// Whether the real tick makes the leap, from rest at its take-off.
bool leapWorks(const FloorMap& map, const Floor& from, const Leap& leap, const Target& target,
               const Leave& leave, int tickBudget);

}  // namespace oz::nav
