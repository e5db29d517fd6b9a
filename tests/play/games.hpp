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

using Files = std::map<std::string, std::string>;

// A file for the root, outside any world's folder.
inline Files::value_type scriptOf(const std::string& name, const std::string& type,
                                  const std::string& actions, const std::string& body = "") {
  return {"GameData/" + name + ".ozls", "entity \"" + name + "\" : " + type + " {\n" + body +
                                            "\nactions {\n" + actions + "\n}\n}\n"};
}

// A game in the yard, whose player is put about by hand.
struct Trial {
  explicit Trial(const std::string& lines, const Files& files = {}, const Start& start = {})
      : levels{Solids{test::worldOf(kYard + lines, files)}},
        game{startGame(levels.home(), start, &events)} {}

  void hold(int ticks, const Controls& controls = kStand) {
    while (ticks-- > 0) step(game, levels, controls, {.movement = {.headBob = false}}, &events);
  }
  void standAt(float x, int ticks = 1) {
    game.player = playerAt(game.level->course, {x, 0, 0});
    hold(ticks);
  }
  std::string told(Event::Kind kind) const {
    std::string all;
    for (const Event& event : events) all += event.kind == kind ? event.text + ";" : "";
    return all;
  }
  std::string shown() const { return told(Event::Kind::Message); }
  std::string world() const { return game.world().assets().place().name(); }

  Events events;
  Levels levels;
  Game game;
};

inline std::ptrdiff_t countEvents(const Events& events, std::string_view part) {
  return std::count_if(events.begin(), events.end(), [&](const Event& event) {
    return event.text.find(part) != std::string::npos;
  });
}

}  // namespace oz::play
