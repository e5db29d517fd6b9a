#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "play/player/player.hpp"

namespace oz::play {

// Ten hours of play.
inline constexpr std::size_t kMostTicks = std::size_t{10} * 3600 * kTicksPerSecond;

// `oztool play` prints the position after every so many ticks.
inline constexpr std::size_t kTicksPerSample = 10;

// Keys held for some ticks. `place` and `movement` record a play-test's aids.
struct Segment {
  int ticks = 0;
  Input input;
  std::optional<Vec3> place;         // the player is first put here, at rest
  std::optional<Movement> movement;  // from this segment on

  bool operator==(const Segment&) const = default;
};

// An inputs file: a run that replays to the same positions anywhere.
struct Inputs {
  std::optional<PlayerStart> start;  // none means the spawn
  Movement movement;
  HeightPixelsPtr pixels;
  std::vector<Segment> segments;

  // Adds one tick.
  void add(const Input& input);
  std::size_t ticks() const;
};

// `name` leads the message. Where the file gives no yaw, the start's or `spawnYaw` holds.
Result<Inputs> readInputs(std::string_view json, std::string_view name, float spawnYaw);
std::string toJson(const Inputs& inputs);

// The feet after every tick.
std::vector<Vec3> replay(const Course& course, const Inputs& inputs);

// {"feet": [...]}, with the feet after ticks 10, 20 and so on.
std::string feetJson(std::span<const Vec3> feet);

}  // namespace oz::play
