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

inline constexpr int kHotbarSlots = 8;

// What the user holds down. Fire repeats while held; jump, reload and use act once a press.
struct Controls {
  Input input;
  bool fire = false;
  bool reload = false;
  bool use = false;         // the item in hand
  std::optional<int> slot;  // from 0

  bool operator==(const Controls&) const = default;
};

// Keys held for some ticks. `place` and `movement` record a play-test's aids.
struct Segment {
  int ticks = 0;
  Input input;
  std::optional<Vec3> place;         // the player is first put here
  std::optional<Movement> movement;  // from this segment on
  float verticalSpeed = 0;           // at `place`
  // These count only in a game.
  bool fire = false;
  bool reload = false;
  bool use = false;
  std::optional<int> slot;
  bool setsYaw = true;  // if not, a turn by a portal or a teleport lasts through this segment
  bool setsPitch = true;

  Controls controls() const { return {input, fire, reload, use, slot}; }
  bool operator==(const Segment&) const = default;
};
Segment segmentOf(const Controls& controls);  // of no ticks

// An inputs file: a run that replays to the same positions anywhere.
struct Inputs {
  std::optional<PlayerStart> start;  // none means the spawn
  Movement movement;
  HeightPixelsPtr pixels;
  std::vector<Segment> segments;
  bool game = false;  // zones, scripts, pickups, NPCs and portals run too
  // In a game: every tick has its segment's angles, even after a portal or a teleport has turned
  // the player. Inputs that are made tick by tick need it; a file has it only if it says so.
  bool holdsView = true;

  // Adds one tick.
  void add(const Input& input);
  void addControls(const Controls& controls);
  std::size_t ticks() const;
};

// `name` leads the message. Where the file gives no yaw, the start's or `spawnYaw` holds.
Result<Inputs> readInputs(std::string_view json, std::string_view name, float spawnYaw);
std::string toJson(const Inputs& inputs);

// The feet after every tick, by movement alone.
std::vector<Vec3> replay(const Course& course, const Inputs& inputs);

// {"feet": [...]}, with the feet after ticks 10, 20 and so on. More members follow as given.
std::string feetJson(std::span<const Vec3> feet, std::string_view moreMembers = {});

}  // namespace oz::play
