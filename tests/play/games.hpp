#pragma once

#include <algorithm>

#include "play/game/session.hpp"
#include "support/worlds.hpp"

namespace oz::play {

// Facing +x, at the origin of a floor.
inline const std::string kYard = std::string{test::kFloor} + "playerstart 0 0 0 90\n";
inline const Controls kWalk{{{.forward = true}, 90}};
inline const Controls kStand{{{}, 90}};

inline Session sessionIn(const std::string& text,
                         const std::map<std::string, std::string>& files = {}) {
  return Session{Solids{test::worldOf(text, files)}};
}

inline void playFor(Session& session, double seconds, const Controls& controls) {
  for (long frame = 0; frame < std::lround(seconds * kTicksPerSecond); ++frame) {
    session.advance(1.0 / kTicksPerSecond, controls);
  }
}

inline std::ptrdiff_t countEvents(const Events& events, std::string_view part) {
  return std::count_if(events.begin(), events.end(), [&](const Event& event) {
    return event.text.find(part) != std::string::npos;
  });
}

}  // namespace oz::play
