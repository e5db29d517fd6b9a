#pragma once

#include "assets/assets.hpp"
#include "base/result.hpp"

namespace oz {

// The keys of a zone. Where there is no zone, the profile's apply.
struct ZonePhysics {
  float gravity = 18;
  float jump = 9;
  float terminal = 60;
  float waterGravity = 8;
  float waterDrag = 0.95F;
  float swimUp = 5;
  float ladderSpeed = 6;
  float flyMult = 1.5F;

  bool operator==(const ZonePhysics&) const = default;
};

enum class WallV : std::uint8_t { Down, Up };

// The game's constants. A game root may override them in ozedit.json.
struct Profile {
  float stepHeight = 1.0F;
  float safeRise = 0.9F;  // the highest rise that head bob and rounding never stop
  float groundSnap = 0.1F;
  float bodyWidth = 1.5F;
  float bodyHeight = 2.8F;
  float eyeHeight = 2.0F;
  float crouchEyeHeight = 1.2F;
  float baseSpeed = 5.4F;
  float movementSpeed = 1.4F;  // the player's factor on baseSpeed
  float sprintFactor = 1.6F;
  float crouchFactor = 0.5F;
  ZonePhysics physics;
  float boxUvFactor = 16;
  float thinBoxUvFactor = 8;
  float thinBoxHeight = 1.0F;    // a box lower than this is thin
  WallV boxWallV = WallV::Down;  // which way a negative panV flows on a box's wall

  bool operator==(const Profile&) const = default;
};

// The gap in which a player can jump freely: 5.05 by default.
float jumpHeadroom(const Profile& profile, const ZonePhysics& physics);

// The defaults, with the overrides of the game root's ozedit.json if it has one.
Result<Profile> loadProfile(const Assets& assets);

}  // namespace oz
