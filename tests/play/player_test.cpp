#include "play/player/player.hpp"

#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz::play {
namespace {

constexpr Movement kSliding{.slide = true};

Course courseWithFloor(const std::string& text) {
  return Course{Solids{test::worldOf(std::string{test::kFloor} + text)}};
}

void hold(const Course& course, const Movement& movement, const Input& input, int ticks,
          Player& player) {
  for (int count = 0; count < ticks; ++count) tick(course, movement, input, player);
}

TEST_CASE("with sliding, a glancing walk goes on along the wall, past its seams") {
  const Course course = courseWithFloor("add box 3 0 3 1 6 8\nadd box 3 8 3 1 6 8\n");
  const Input glancing{{.forward = true}, 135};
  Player exact = playerAt(course, Vec3{0});
  Player sliding = exact;
  hold(course, {}, glancing, 100, exact);
  hold(course, kSliding, glancing, 100, sliding);
  CHECK(exact.position.y < 2);
  CHECK(sliding.position.y == Approx(8.9).margin(0.1));
  CHECK(sliding.position.x < 1.75F);
}

TEST_CASE("with sliding, a player who stops just past an edge drops to the floor") {
  const Course course = courseWithFloor("add box 0 0 3 4 6 4\n");
  Player exact = playerAt(course, {2.05F, 0, 6});
  Player sliding = exact;
  hold(course, {}, {}, 120, exact);
  hold(course, kSliding, {}, 120, sliding);
  CHECK(exact.feet().z > 4.5F);
  CHECK(isStuck(course, exact));
  CHECK(sliding.feet().z == Approx(0).margin(0.001));
  CHECK_FALSE(isStuck(course, freed(course, exact)));
  CHECK(glm::distance(freed(course, exact).feet(), exact.feet()) < 1.1F);
}

TEST_CASE("with sliding, a jump ends at the ceiling and the walk goes on") {
  const Course course = courseWithFloor("add box 0 0 4 40 1 40\n");
  Player player = playerAt(course, Vec3{0});
  hold(course, kSliding, {}, 2, player);
  hold(course, kSliding, {{.forward = true, .jump = true}, 90}, 60, player);
  CHECK(player.grounded);
  CHECK(player.position.x == Approx(7.56).margin(0.01));
}

TEST_CASE("sliding climbs no step that the game's player cannot") {
  const Course course = courseWithFloor("add box 6 0 0.6 6 1.2 6\n");
  Player player = playerAt(course, Vec3{0});
  hold(course, kSliding, {{.forward = true}, 90}, 120, player);
  CHECK(player.position.x < 2.25F);
}

TEST_CASE("zone keys that are not finite leave the player's position finite") {
  const Course course = courseWithFloor("zone gravity -9 -9 0 9 9 9 1 gravity=nan jump=inf\n");
  Player player = playerAt(course, Vec3{0});
  hold(course, {}, {}, 2, player);
  hold(course, {}, {{.jump = true}}, 30, player);
  CHECK(std::isfinite(player.feet().z));
}

TEST_CASE("a quantum box blocks only a player who does not see it") {
  const Course course = courseWithFloor("add box 5 0 2 1 4 6 0 flags=2\n");
  Player looking = playerAt(course, Vec3{0});
  Player backing = looking;
  hold(course, {}, {{.forward = true}, 90}, 80, looking);
  hold(course, {}, {{.back = true}, 270}, 80, backing);
  CHECK(looking.position.x > 9);
  CHECK(backing.position.x < 4.5F);
}

}  // namespace
}  // namespace oz::play
