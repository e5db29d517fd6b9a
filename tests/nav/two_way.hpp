#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "nav/miss.hpp"
#include "nav/route/route.hpp"
#include "play/game/stepping.hpp"
#include "support/worlds.hpp"

// Reachability against the real tick, in both directions: for the tests and for ozbench.
namespace oz::nav {

struct Tally {
  std::size_t tried = 0;
  std::vector<std::string> failures;
};

// The standard distributions differ from one library to the next.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_{seed} {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(below(10'001)) / 10'000;
  }

 private:
  std::mt19937 engine_;
};

// Islands, blocks, walls, roofs, pits, pools, ladders and low gravity, thrown together.
inline std::string randomWorld(unsigned seed) {
  Dice dice{seed};
  std::string text = "add box 0 0 -3 44 6 44 0\nplayerstart 0 0 0 0\n";
  for (int count = 0; count < 36; ++count) {
    const Vec2 at{dice.between(-32, 32), dice.between(-32, 32)};
    const Vec3 size{dice.between(1, 10), dice.between(1, 10), dice.between(0.3F, 7)};
    const auto box = [&](std::string_view op, float z, Vec3 sides) {
      if (std::abs(at.x) < sides.x / 2 + 1 && std::abs(at.y) < sides.y / 2 + 1)
        return;  // the spawn
      text += fmt::format("{} box {:.1f} {:.1f} {:.2f} {:.1f} {:.1f} {:.1f} 0\n", op, at.x, at.y, z,
                          sides.x, sides.z, sides.y);
    };
    const auto zone = [&](std::string_view type, float low, Vec3 sides, std::string_view keys) {
      text += fmt::format("zone {} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f} 1 {}\n", type,
                          at.x - sides.x / 2, at.y - sides.y / 2, low, at.x + sides.x / 2,
                          at.y + sides.y / 2, low + sides.z, keys);
    };
    const std::size_t kind = dice.below(40);
    if (kind < 20) {
      box("add", size.z / 2, size);
    } else if (kind < 25) {
      box("add", 4, kind % 2 == 0 ? Vec3{1, 2 * size.y, 8} : Vec3{2 * size.x, 1, 8});
    } else if (kind < 34) {
      box("add", 2 + 1.5F * size.z, {size.x, size.y, 0.6F});
    } else if (kind < 37) {
      box("sub", 0, size + 2.0F);
      if (kind > 34) zone("water", -5, {size.x + 2, size.y + 2, 4.6F}, "");
    } else if (kind < 39) {
      zone("ladder", 0, {1.5F, 1.5F, 3 + size.z}, "");
    } else {
      zone("gravity", 0, size + 6.0F, "gravity=9");
    }
  }
  return text;
}

// Every fourth has rolling ground, and every fourth is indoors, under a low roof.
inline Solids randomSolids(unsigned seed) {
  Dice dice{seed};
  std::string text = randomWorld(seed);
  HeightPixels hills{9, 9};
  for (int pixel = 0; pixel < 81; ++pixel)
    hills.grey.push_back(static_cast<std::uint8_t>(dice.below(120)));
  if (seed % 4 == 1) text += "heightmap a.png b.png 4 4 -1 1 50 14 50\n";
  if (seed % 4 == 2) text += fmt::format("add box 0 0 {:.1f} 50 1 50 0\n", dice.between(4, 8));
  return Solids{test::worldOf(text), std::make_shared<HeightPixels>(std::move(hills))};
}

// Lets a player press keys at random, and looks up each floor on which they come to stand. After a
// while they go back to some place that they have been, so that they get everywhere in the end.
inline void tallyPlaces(const Reach& reach, unsigned seed, int ticks, Tally& tally) {
  const play::Course& course = reach.map.course();
  Dice dice{seed};
  std::vector<play::Player> been{play::playerAt(course, play::spawnOf(course.solids()).feet)};
  const Aabb bounds = grown(worldBounds(course.world()).value_or(Aabb{}), Vec3{20});
  std::vector<bool> seen(reach.statuses.size());
  for (int spent = 0; spent < ticks;) {
    play::Player player = been[dice.below(been.size())];
    play::Input input;
    for (int blocked = 0, left = 300; blocked < 40 && left > 0; --left, ++spent) {
      if (left == 300 || dice.oneIn(25)) {
        input = {{.forward = !dice.oneIn(8), .sprint = dice.oneIn(2)}, dice.between(0, 360)};
      }
      input.keys.jump = dice.oneIn(12);
      if (dice.oneIn(input.keys.crouch ? 15 : 60)) input.keys.crouch = !input.keys.crouch;
      blocked = play::tick(course, {}, input, player) ? blocked + 1 : 0;
      if (!reach.map.wiresAt(player.feet()).empty()) break;  // only the game knows what comes next
      if (blocked > 0 || !player.grounded) continue;
      const float step = course.profile().stepHeight;
      const auto ground = course.solids().supportAt(player.position, player.feet().z + step / 5);
      const Vec3 feet{player.position, ground ? ground->height : player.feet().z};
      // A player with the body in a wall has not got anywhere.
      const Aabb body = grown(play::bodyAt(course.profile(), feet), Vec3{0.01F, 0.01F, 0});
      if (course.solids().blocker(body, feet.z + step)) continue;
      if (!touches(body, bounds))
        break;  // a heightmap's level ground is endless, and floors are not
      const std::optional<FloorId> floor = reach.map.floorAt(feet, 0.01F);
      if (floor && seen[*floor]) continue;
      if (floor) seen[*floor] = true;
      been.push_back(player);
      ++tally.tried;
      if (floor && reach.isReached(*floor)) continue;
      tally.failures.push_back(fmt::format("seed {}: stood at {}{}", seed, pointText(feet),
                                           floor ? "" : ", which is no floor"));
      break;
    }
  }
}

// Asks for routes to random places that are marked reachable, and replays each from its file.
inline void tallyRoutes(const Reach& reach, unsigned seed, int routes, Tally& tally) {
  const play::Course& course = reach.map.course();
  Dice dice{seed};
  std::vector<const Floor*> reached;
  for (FloorId id = 0; id < reach.statuses.size(); ++id) {
    const Floor& floor = reach.map.floors()[id];
    if (reach.isReached(id) && !floor.isPerch() && !reach.carrierOf(floor))
      reached.push_back(&floor);
  }
  for (int count = 0; count < routes && !reached.empty(); ++count) {
    const Floor& floor = *reached[dice.below(reached.size())];
    const Vec2 share{dice.between(0, 1), dice.between(0, 1)};
    const Vec2 spot = floor.area.min + floor.area.size() * share;
    const Vec3 point{spot, reach.map.heightAt(floor, spot)};
    Result<play::Inputs> route = routeToPoint(reach, point);
    if (route) route = play::readInputs(play::toJson(*route), "route", 0);
    const std::vector<Vec3> feet =
        route ? play::replayGame(course.solids(), *route).feet : std::vector<Vec3>{};
    ++tally.tried;
    const auto isThere = [&](Vec3 at) { return glm::distance(at, point) < 0.75F; };
    if (std::any_of(feet.begin(), feet.end(), isThere)) continue;
    tally.failures.push_back(fmt::format("seed {}: to {}: {}", seed, pointText(point),
                                         route ? "ends elsewhere" : route.error().message));
  }
}

}  // namespace oz::nav
