#pragma once

#include "nav/route/pilot.hpp"
#include "nav/search.hpp"

namespace oz::nav {

// Where a way may go.
struct Bounds {
  Wires wires;               // those that it may touch
  std::vector<bool> floors;  // empty for all
  bool tricks = true;
};

// Leads a pilot over the floors: it searches, plays the way found, and searches again without any
// move that did not replay.
class Guide {
 public:
  Guide(const FloorMap& map, Pilot& pilot, Bounds bounds, Budget& budget);

  // To whichever goal is easiest to reach. With `mustLand`, a jump to it must also end on a floor.
  // On failure the pilot is where it was.
  std::optional<std::size_t> leadTo(std::span<const Aabb> goals, bool mustLand);
  // From mid-air.
  bool fallTo(Vec2 point, const Target& target);

 private:
  struct Waypoint {
    Vec3 feet{0};
    Node floor = kNoNode;
    Move move;  // to blame if it is not reached
  };

  std::optional<Move> follow(const Search& search, Node goal, bool mustLand);
  Vec2 lastPoint() const;
  void addDoorway(FloorId from, FloorId to, const Move& move);
  void addWaypoint(FloorId floor, const Rect& area, const Move& move);
  std::optional<Move> passWaypoints();
  bool pass(const Waypoint& waypoint);
  bool flyTo(Vec2 point, const Target& target, Effort effort);
  bool takeLeap(const Floor& from, const Leap& leap, const Target& target, bool isLast);
  bool land(const Floor& from);

  const FloorMap& map_;
  Pilot& pilot_;
  Bounds bounds_;
  Budget& budget_;
  std::vector<Waypoint> waypoints_;
};

}  // namespace oz::nav
