#include "two_way.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "support/worlds.hpp"

namespace oz::nav {
namespace {

void checkBothWays(const Tally& places, const Tally& routes) {
  INFO(join(places.failures, "\n"));
  INFO(join(routes.failures, "\n"));
  CHECK(places.failures.empty());
  CHECK(routes.failures.size() * 100 <= routes.tried);
}

TEST_CASE("in random worlds, every place stood on is marked, and routes to marked places replay") {
  Tally places;
  Tally routes;
  for (unsigned seed = 1; seed <= 20; ++seed) {
    const ReachPtr reach = computeReach(randomSolids(seed));
    tallyPlaces(*reach, seed, 30'000, places);
    tallyRoutes(*reach, seed, 10, routes);
  }
  CHECK(places.tried > 500);
  checkBothWays(places, routes);
}

TEST_CASE("steep hills that rise through solids are searched to the end, slivers and all") {
  Tally places;
  for (const unsigned seed : {1U, 5U, 189U}) {
    const ReachPtr reach = computeReach(randomSolids(seed));
    CHECK(reach->complete);
    tallyPlaces(*reach, seed, 100'000, places);
  }
  checkBothWays(places, {});
}

TEST_CASE("in the sample worlds, every place stood on is marked, and routes replay") {
  Tally places;
  Tally routes;
  unsigned seed = 0;
  for (const Path& file : test::sampleWorlds()) {
    const Result<World> world = loadWorld(file);
    REQUIRE(world.has_value());
    const ReachPtr reach = computeReach(Solids{*world});
    tallyPlaces(*reach, ++seed, 50'000, places);
    tallyRoutes(*reach, seed, 10, routes);
  }
  checkBothWays(places, routes);
}

}  // namespace
}  // namespace oz::nav
