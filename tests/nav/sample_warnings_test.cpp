// What the route rules say of the sample worlds, confirmed by playing there on the real tick.

#include "nav/leaks.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "two_way.hpp"

namespace oz::nav {
namespace {

bool fallsForEver(const Reach& reach, const Leak& leak) {
  const play::Course& course = reach.map.course();
  const Vec3 edge = leak.edge.centre() - Vec3{leak.outward * 0.01F, 0};
  const float yaw = glm::degrees(std::atan2(leak.outward.x, -leak.outward.y));
  for (const int walked : {7, 13, 20, 60}) {
    play::Player player = play::playerAt(course, edge);
    for (int tick = 0; tick < 900; ++tick) {
      play::tick(course, {.headBob = false}, {{.forward = tick < walked}, yaw}, player);
    }
    if (player.feet().z < edge.z - 500) return true;
  }
  return false;
}

// Without the crouch key, which the way back does not count on in water.
bool escapes(const Reach& reach, const Floor& trap) {
  Dice dice{1};
  for (int run = 0; run < 60; ++run) {
    play::Player player = play::playerAt(reach.map.course(), trap.box().centre());
    play::Input input;
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 30 == 0)
        input = {{.forward = true, .sprint = dice.oneIn(2)}, dice.between(0, 360)};
      input.keys.jump = tick > 0 && dice.oneIn(10);
      if (play::tick(reach.map.course(), {}, input, player) || !player.grounded) continue;
      const std::optional<FloorId> floor = reach.map.floorAt(player.feet(), 0);
      if (floor && reach.statuses[*floor] <= Status::Jumped) return true;
    }
  }
  return false;
}

TEST_CASE("in the sample worlds, each open edge is got to and fallen from, and no trap is left") {
  for (const Path& file : test::sampleWorlds()) {
    const Result<World> world = loadWorld(file);
    REQUIRE(world.has_value());
    const ReachPtr reach = computeReach(Solids{*world});
    Budget budget;
    for (const Leak& leak : findLeaks(*reach, budget)) {
      INFO(pathText(file) << " leaks at " << pointText(leak.edge.centre()));
      CHECK(routeToPoint(*reach, leak.edge.centre()).has_value());
      CHECK(fallsForEver(*reach, leak));
    }
    for (FloorId id = 0; id < reach->statuses.size(); ++id) {
      const Floor& floor = reach->map.floors()[id];
      if (reach->statuses[id] != Status::NoWayBack || floor.isPerch()) continue;
      INFO(pathText(file) << " traps at " << pointText(floor.box().centre()));
      CHECK(routeToPoint(*reach, floor.box().centre()).has_value());
      CHECK_FALSE(escapes(*reach, floor));
    }
  }
}

}  // namespace
}  // namespace oz::nav
