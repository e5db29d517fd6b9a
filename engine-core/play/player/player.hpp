#pragma once

#include <optional>

#include "play/player/course.hpp"

// The game's player, tick for tick, in its float32 arithmetic.
namespace oz::play {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;

struct Keys {
  bool forward = false;
  bool back = false;
  bool left = false;
  bool right = false;
  bool jump = false;
  bool sprint = false;
  bool crouch = false;

  bool operator==(const Keys&) const = default;
};

// Angles are degrees. Pitch, positive upward, decides only which quantum boxes are in view.
struct Input {
  Keys keys;
  float yaw = 0;
  float pitch = 0;

  bool operator==(const Input&) const = default;
};

struct Movement {
  bool headBob = true;  // the game's setting, on by default; it moves the feet
  bool slide = false;   // ours: the game's player does not slide along walls
  bool noClip = false;  // ours: fly where the player looks

  bool operator==(const Movement&) const = default;
};

struct EasedGravity {
  float from = 0;
  float goal = 0;
  float blend = 1;

  float value() const { return from + (goal - from) * (blend * blend * (3 - 2 * blend)); }
};

struct Player {
  Vec2 position{0};
  float eyeLevel = 0;
  float eyeHeight = 0;
  float verticalSpeed = 0;
  bool grounded = false;
  bool jumpHeld = false;
  Aabb body;  // as the last tick stored it: after a blocked tick, where the player tried to go
  Volume zone;
  EasedGravity gravity;
  float bobPhase = 0;
  std::optional<Vec2> bobPosition;
  ItemId passingThrough = ItemId::None;  // a quantum box, entered while it was in view

  Vec3 feet() const { return {position, eyeLevel - eyeHeight}; }
  Vec3 eye() const { return {position, eyeLevel}; }
};

Aabb bodyAt(const Profile& profile, Vec3 feet);
// How far one tick moves a player who holds these keys and a direction.
float stride(const Profile& profile, const Keys& keys);
// The eye height after one more tick.
float nextEyeHeight(const Profile& profile, float eyeHeight, bool crouch);

// Exactly there.
Player playerAt(const Course& course, Vec3 feet, float verticalSpeed = 0);

// The world's start, moved out of a solid or down to the floor as the game does it.
PlayerStart spawnOf(const Solids& solids);

// Runs one tick, and gives the solid that stopped the player, if any did.
std::optional<Solid> tick(const Course& course, const Movement& movement, const Input& input,
                          Player& player);

// With the game's movement, no walk in any direction gets the player away.
bool isStuck(const Course& course, const Player& player);

// At the nearest place where the body is clear.
Player freed(const Course& course, const Player& player);

}  // namespace oz::play
