#include <fmt/core.h>

#include "checking.hpp"
#include "play/player/player.hpp"

namespace oz::test {
namespace {

// A cliff whose face is at x = 4, with a ladder zone 2 wide before it.
std::string cliffWithLadder(float height, float depth) {
  return kYard + fmt::format("add box 12 0 {} 16 {} 20\nzone ladder {} -1 0 4 1 {} name=rungs\n",
                             height / 2, height, 4 - depth, height + 0.5F);
}

// Where the real tick leaves a player who walks at the cliff.
float heightAfterWalkingAtCliff(const World& world) {
  constexpr int kTicks = 240;
  const play::Course course{Solids{world}};
  play::Player player = play::playerAt(course, {-12, 0, 0});
  play::Input input{.yaw = 90};
  input.keys.forward = true;
  for (int count = 0; count < kTicks; ++count) play::tick(course, {}, input, player);
  return player.feet().z;
}

TEST_CASE("a ladder on a wall warns just where the real tick fails to climb it") {
  for (const auto& [height, depth] :
       {std::pair{2.0F, 1.0F}, {8.0F, 1.0F}, {8.0F, 6.0F}, {8.0F, 12.0F}, {3.0F, 4.0F}}) {
    INFO("height " << height << ", depth " << depth);
    const World world = worldOf(cliffWithLadder(height, depth));
    const bool climbs = heightAfterWalkingAtCliff(world) > height - 0.1F;
    CHECK(climbs == (depth > height));
    CHECK(findingsOf(world, "ladder-short").empty() == climbs);
  }
}

TEST_CASE("a short ladder's fix gets the player to the top") {
  for (const float depth : {1.0F, 3.0F}) {
    const World world = worldOf(cliffWithLadder(8, depth));
    const auto findings = findingsOf(world, "ladder-short");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]->message.find("stops at the wall") != std::string::npos);
    const World fixed = worldOf(textAfter(world, findings[0]->fixes.at(0)));
    CHECK(findingsOf(fixed, "ladder-short").empty());
    CHECK(heightAfterWalkingAtCliff(fixed) > 7.9F);
  }
}

}  // namespace
}  // namespace oz::test
