#pragma once

#include "nav/proof/scope.hpp"

namespace oz::nav {

// Something that stands between a player and the end of the map.
struct Snag {
  enum class Kind : std::uint8_t {
    NoExit,  // other than by a portal that is out of reach
    Lethal,
    HeldFast,     // by a teleport
    DeadArrival,  // from another world
    Softlock,
    Objective,
    Conflict,  // of objectives
    Trick,
    Doubt,
  };
  Kind kind = Kind::Doubt;
  std::string text;  // a clause: "the exit needs a crouch jump at 4 0 0"
  const Sensor* sensor = nullptr;
  std::optional<Vec3> at;
  std::string label;
};

// A teleport that nobody gets to take.
struct ClosedWay {
  FloorId to = 0;
  const Sensor* sensor = nullptr;
  std::string text;
};

}  // namespace oz::nav
