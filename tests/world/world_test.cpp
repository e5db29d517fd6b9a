#include "world/world.hpp"

#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

TEST_CASE("a world's bounds are those of its solid brushes, and not of a moon far away") {
  const World world = test::worldOf(
      "box 0 0 0 4 2 6\nbox 0 900 500 80 80 1 0 flags=268435456\nnpc Walker 50 0 0\n");
  CHECK(worldBounds(world) == Aabb{{-2, -3, -1}, {2, 3, 1}});
}

TEST_CASE("an updated world shares its unchanged items, and names the changed ones") {
  const World before = test::worldOf("box 0 0 0\nbox 9 0 0\n");
  const ItemId moved = before.ids()[1];
  Document document = before.document();
  document.replace(moved, "box 500 0 0");
  document.insert(0, "# a new first line");
  const World after = before.updated(document);
  CHECK(after.changedSince(before) == std::vector{moved});
  CHECK(after.find(before.ids()[0]) == before.find(before.ids()[0]));
  CHECK(after.itemsTouching(boxAround({500, 0, 0}, Vec3{1})) == std::vector{after.find(moved)});
  CHECK(after.itemsTouching(boxAround({9, 0, 0}, Vec3{1})).empty());
}

TEST_CASE("a game root's ozedit.json overrides the profile, and a faulty one names its key") {
  CHECK(test::worldOf("box\n", {{"ozedit.json", R"({"step_height": 1.5})"}}).profile().safeRise ==
        Approx(1.4));
  const World faulty = test::worldOf("box\n", {{"ozedit.json", R"({"gravity": "low"})"}});
  CHECK(faulty.profile() == Profile{});
  CHECK(loadProfile(faulty.assets())
            .error()
            .message.ends_with(R"("gravity" must be a number from 0.001 to 1000)"));
}

}  // namespace
}  // namespace oz
