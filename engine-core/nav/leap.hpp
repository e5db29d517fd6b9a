#pragma once

#include "nav/floors.hpp"

namespace oz::nav {

// What a move asks of the player, least first.
enum class Effort : std::uint8_t {
  Walk,    // also swimming and ladders
  Drop,    // off an edge
  Hop,     // a short jump
  Jump,    // at a sprint, as far as it goes
  Trick,   // crouching in mid-air, or bumping a ceiling on the way
  Glitch,  // swimming up from the bottom, in the moment that a crouch lifts the feet
};

inline constexpr float kHopRange = 3.5F;
inline constexpr std::size_t kEfforts = static_cast<std::size_t>(Effort::Glitch) + 1;

// What a leap may do on its way.
struct Leave {
  Wires wires;  // those that it may touch
  bool crouches = true;
};

// Where the feet must come.
struct Target {
  enum class Kind : std::uint8_t { Floor, Water, Touch };
  Aabb feet;
  Kind kind = Kind::Touch;
  bool isQuantum = false;
};

Target targetOf(const FloorMap& map, const Floor& floor);

// A flight over one straight line, along which the player may hurry, wait or turn back.
struct Leap {
  Vec2 from{0};
  Vec2 direction{1, 0};
  float aim = 0;  // how far along the line the target is
  Effort effort = Effort::Drop;
  int crouchTick = 0;  // 0 for no crouch
};

// The most that a take-off can do, whatever is in the way.
struct Launch {
  float speed = 0;  // upward
  float gravity = 0;
  float terminal = 0;
  float lift = 0;  // by crouching
  float runSpeed = 0;

  float peak() const { return lift + speed * speed / (2 * gravity); }
  // How far the player gets until the feet fall below this rise; negative if they never reach it.
  float range(float rise) const;
};

// Whether a leap of this effort might get from one box to the other; `squaredGap` is their distance
// from above.
bool isInRange(const Launch& launch, Effort effort, const Aabb& from, const Aabb& to,
               float& squaredGap);

// Whether the leap is one of the many on uneven ground that a better one makes needless.
bool isNeedless(const FloorMap& map, FloorId from, const Aabb& target);
// Over a terrain's uneven bed, the layers of water have thousands of scraps that no leap ends in.
// Such water is entered from its shore or from above, and the rest is swum to.
bool isFarTerrainWater(const FloorMap& map, const Floor& floor, float squaredGap);

// The way up lies beyond what one walk through the ladder's zone climbs.
bool needsLadderTrick(const FloorMap& map, const Floor& from, const Floor& to);

// Finds leaps by a model of the tick: which stretch of the line the player can be on, tick by
// tick. Where gravity changes on the way or a ceiling is hit, the real tick confirms the leap.
class Leaper {
 public:
  Leaper(const FloorMap& map, Budget& budget);

  // None when the floor has no move of that effort.
  std::optional<Launch> launch(const Floor& floor, Effort effort) const;
  std::optional<Leap> find(const Floor& from, const Target& target, Effort effort,
                           const Leave& leave);
  // The tripwires that were in the way of the last leap sought.
  const Wires& wiresMet() const { return wiresMet_; }

 private:
  struct Stretch {
    float low = 0;
    float high = 0;
  };
  struct Obstacle {
    Stretch blocked;
    Stretch caught;  // where the centre is over it
    float bottom = 0;
    float top = 0;
    float catchDepth = 0;  // more than a step on a slope, whose patches are stairs in name only
  };
  struct Curtain {
    Stretch crossed;
    float bottom = 0;
    float top = 0;
    WireId wire = 0;
  };
  struct Line {
    Vec2 from{0};
    Vec2 direction{0};
    Stretch target;
    Stretch whole;
  };
  struct Arc {
    float height = 0;  // at take-off
    Launch launch;
    int crouchTick = 0;
    float ceiling = 0;  // the highest that the feet go
  };

  static Stretch crossing(const Line& line, const Rect& area);
  void listLines(const Floor& from, const Target& target, Effort effort);
  bool isWalled(const Line& line, const Aabb& wall, float lowest, float highest) const;
  bool gather(const Line& line, float lowest, float highest);
  void gatherCurtains(const Line& line, const Aabb& around);
  bool flies(const Line& line, const Arc& arc, const Target& target);
  std::optional<Leap> tryLine(const Floor& from, const Line& line, const Target& target,
                              Effort effort, const Launch& most);
  bool meetsOtherGravity(const Floor& from, const Aabb& flight) const;

  const FloorMap& map_;
  const Profile& profile_;
  Budget& budget_;
  std::vector<const play::Volume*> oddGravity_;
  std::optional<Aabb> lastWall_;  // the next line is often stopped by the same one
  std::vector<Line> lines_;
  std::vector<Obstacle> obstacles_;
  std::vector<Curtain> curtains_;
  const Leave* leave_ = nullptr;  // of the leap being sought
  Wires wiresMet_;
};

}  // namespace oz::nav
