#include "terrain/plot.hpp"

namespace oz::terrain {
namespace {

// It falls by 12 along x.
Plot hillside() {
  Plot plot{"-60 -30 60 30"};
  const Placed placed = plot.placed();
  Source source = placed.land->source;
  applyRamp(source, {0, 30, 12}, {120, 30, 0}, 60, 0);
  Plot::require(plot.attempt([&](edit::Change& draft, const World& world) {
    return reshapeTerrain(draft, world, placed, source);
  }));
  return plot;
}

float levelAt(const Plot& plot, DVec2 place) {
  return plot.placed().land->ground.water[cellAt(plot.placed().local(place))];
}

std::vector<Vec2> stepsOf(const Plot& plot, std::size_t curve) {
  std::vector<Vec2> places;
  const Placed placed = plot.placed();
  for (const CourseStep& step : courseOf(placed.land->source.curves.at(curve)))
    places.emplace_back(placed.onGround(step.at));
  return places;
}

TEST_CASE("a river runs downhill in level reaches and falls, whichever end was drawn first") {
  Plot plot = hillside();
  plot.path(CurveKind::River,
            GENERATE("-50 0 -25 10 0 -8 25 8 50 0", "50 0 25 8 0 -8 -25 10 -50 0"));
  CHECK_THAT(plot.faults(), kNone);
  std::vector<Vec2> steps = stepsOf(plot, 0);
  if (steps.front().x > 0) std::ranges::reverse(steps);
  std::vector<float> levels;
  for (const Vec2 step : steps) {
    const float level = levelAt(plot, step);
    const Ground& ground = plot.placed().land->ground;
    const bool isOnFall = std::ranges::any_of(ground.falls, [&](const Fall& fall) {
      return glm::distance(Vec2{fall.lip}, plot.placed().local(step)) < 3;
    });
    if (isOnFall) continue;
    REQUIRE(level > plot.heightAt(step));
    CHECK(ground.flow[cellAt(plot.placed().local(step))].x > 0);
    if (levels.empty() || level != levels.back()) levels.push_back(level);
  }
  REQUIRE(levels.size() > 1);
  CHECK(std::ranges::is_sorted(levels, std::greater{}));
  CHECK(plot.placed().land->ground.falls.size() == levels.size() - 1);
  CHECK(plot.world.ids(Kind::ParticleEmitter).size() == levels.size() - 1);
}

TEST_CASE("water lies nowhere in the air") {
  Plot plot{"-64 -64 64 64 shape=hills seed=5"};
  plot.path(CurveKind::River, "-40 -30 -10 0 10 -20 40 25");
  const Placed placed = plot.placed();
  const Ground& ground = placed.land->ground;
  for (const ItemId id : plot.world.ids(Kind::Zone)) {
    const Zone& zone = *plot.world.find(id)->as<Zone>();
    if (zone.type != ZoneType::Water) continue;
    forEachIn({cellAt(placed.local(zone.box.min)), cellAt(placed.local(zone.box.max))},
              [&](Cell cell) {
                if (ground.water[cell] < zone.box.max.z - 0.02F)
                  REQUIRE(spanOfCell(ground.heights, cell).low > zone.box.max.z - 0.1F);
              });
  }
}

TEST_CASE("a swimmer leaves a deep river by either bank") {
  Plot plot{"-40 -30 40 30"};
  plot.path(CurveKind::River, "-35 0 0 6 35 0 width=16 depth=3");
  CHECK(plot.heightAt({0, 6}) < -3);
  for (const float bank : {-20.0F, 26.0F}) {
    Walker walker{plot, {0, 6}};
    CHECK(walker.walksTo({0, bank}));
    CHECK(walker.wasInWater);
    CHECK(walker.player.zone.medium == play::Medium::Air);
  }
}

TEST_CASE("rivers join at one level, whichever was drawn first") {
  Plot plot{"-40 -40 40 40"};
  const bool tributaryFirst = GENERATE(false, true);
  if (tributaryFirst) plot.path(CurveKind::River, "0 -35 4 -15 0 10 width=6");
  plot.path(CurveKind::River, "-35 10 35 10");
  if (!tributaryFirst) plot.path(CurveKind::River, "0 -35 4 -15 0 10 width=6");
  CHECK_THAT(plot.faults(), kNone);
  for (const Vec2 step : stepsOf(plot, tributaryFirst ? 0 : 1)) {
    CHECK(levelAt(plot, step) == levelAt(plot, {20, 10}));
    CHECK(plot.heightAt(step) < levelAt(plot, step) - 0.3);
  }
}

TEST_CASE("a trail is walked both ways without a jump, over whatever lay there") {
  const int seed = GENERATE(1, 2, 3);
  Plot plot{fmt::format("-48 -48 48 48 shape=hills seed={}", seed)};
  Plot::require(plot.tryDab({0, 0}, {.radius = 16, .amount = 12, .falloff = 0.3F}));
  plot.raise({-18, 20}, 7, -7);
  plot.path(CurveKind::Trail, "-30 -28 -20 20 22 26 26 -14 0 0");
  CHECK_THAT(plot.faults(), kNone);
  std::vector<Vec2> steps = stepsOf(plot, 0);
  for (int way = 0; way < 2; ++way) {
    Walker walker{plot, steps.front()};
    CHECK(std::ranges::all_of(steps, [&](Vec2 step) { return walker.walksTo(step); }));
    std::ranges::reverse(steps);
  }
}

TEST_CASE("a trail that is too short for its climb is refused") {
  Plot plot{"-30 -30 30 30"};
  Plot::require(plot.tryDab({0, 0}, {.radius = 12, .amount = 30, .falloff = 0.3F}));
  CHECK_THAT(plot.tryPath(CurveKind::Trail, "-20 0 0 0").error().message,
             Catch::Matchers::StartsWith("Nobody could walk"));
}

TEST_CASE("a cliff and a wall stand on the ground, and hold a leaping player from both sides") {
  Plot plot = hillside();
  const CurveKind kind = GENERATE(CurveKind::Cliff, CurveKind::Wall);
  const double before = plot.heightAt({0, -9});
  plot.path(kind, "-50 4 -15 -2 20 3 50 -4");
  CHECK_THAT(plot.faults(), kNone);
  if (kind == CurveKind::Cliff) CHECK(plot.heightAt({0, -9}) > before + 6);
  for (int x = -42; x <= 42; x += 7) {
    CAPTURE(x);
    CHECK_FALSE(Walker(plot, {x, 18}).walksTo({x, -14}, kLeaping));
    CHECK_FALSE(Walker(plot, {x, -14}).walksTo({x, 18}, kLeaping));
  }
}

TEST_CASE("a lake fills its hollow, and no higher than the hollow holds") {
  Plot plot{"-30 -30 30 30"};
  const auto fill = [&](DVec2 at, double level) {
    return plot.attempt(
        [&](edit::Change& draft, const World& world) { return addLake(draft, world, at, level); });
  };
  CHECK_THAT(fill({0, 0}, 2).error().message, Catch::Matchers::StartsWith("Water would run off"));
  plot.raise({0, 0}, 16, -4);
  Plot::require(fill({5, 5}, -1));
  CHECK(levelAt(plot, {0, 0}) == -1);
  CHECK(levelAt(plot, {14, 0}) == kDry);
  Plot::require(fill({0, 0}, 5));
  CHECK(plot.placed().land->source.lakes.size() == 1);
  CHECK(levelAt(plot, {0, 0}) == -0.1F);
  CHECK_THAT(plot.faults(), kNone);
}

TEST_CASE("a path lies over the ground, and taking it away gives every byte back") {
  Plot plot{"-32 -32 32 32 shape=hills"};
  const World before = plot.world;
  plot.path(CurveKind::Trail, "-15 0 15 5");
  const Placed placed = plot.placed();
  Source source = placed.land->source;
  source.curves.clear();
  Plot::require(plot.attempt([&](edit::Change& draft, const World& world) {
    return reshapeTerrain(draft, world, placed, source);
  }));
  for (const auto& [file, bytes] : before.assets().unsaved())
    CHECK(sameBytes(plot.world.assets().unsaved().at(file), bytes));
  for (const ItemId id : before.groups()[0].items)
    CHECK(plot.text().find(before.find(id)->text()) != std::string::npos);
}

}  // namespace
}  // namespace oz::terrain
