#pragma once

#include <string>
#include <vector>

#include "play/game/game.hpp"

namespace oz::play {

struct TrailPoint {
  Vec3 feet{0};
  bool airborne = false;
  bool startsRun = false;  // the player was put here: draw no line from the point before
};

struct Mark {
  MarkKind kind = MarkKind::Stuck;
  Vec3 at{0};
  ItemId item = ItemId::None;  // the solid in the way
  std::string label;           // "fell 12.5"
};

// Where the player went in the world being edited, and what went wrong on the way.
struct Trail {
  std::vector<TrailPoint> points;
  std::vector<Mark> marks;
};

// Follows the player from tick to tick, and adds to a trail.
class TrailWriter {
 public:
  // The player is put somewhere.
  void restart(const Player& player);
  void follow(const Level& level, const Player& player, const std::optional<Solid>& blocker,
              Trail& trail);

 private:
  Vec3 lastGround_{0};
  int heldTicks_ = 0;
  bool startsRun_ = true;
  bool fellOut_ = false;
};

}  // namespace oz::play
