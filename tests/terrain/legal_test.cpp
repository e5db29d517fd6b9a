// Whatever is sculpted is legal for the game's player.

#include "check/classic/audits.hpp"
#include "check/classic/classic.hpp"
#include "geometry/picking.hpp"
#include "support/properties.hpp"
#include "terrain/plot.hpp"

namespace oz::terrain {
namespace {

using test::anyOf;

float anyTenths(int low, int high) {
  return static_cast<float>(anyOf(low * 10, high * 10)) / 10;
}

// How far the feet are from the picture, at places all over the walked ground.
std::vector<double> missesOf(const Plot& plot) {
  const Placed placed = plot.placed();
  const Solids solids{plot.world};
  std::vector<double> misses;
  forEachIn(placed.land->ground.footing.all(), [&](Cell cell) {
    if (!placed.land->ground.isWalked(cell)) return;
    const DVec3 point = placed.onGround(
        Vec2{cell} + 0.01F +
        Vec2{Cell{cell.y * 37 + cell.x * 11, cell.x * 53 + cell.y * 7} % 99} / 100.0F);
    misses.push_back(std::abs(solids.supportAt(Vec2{point}, 1e4F).value().height - point.z));
  });
  std::ranges::sort(misses);
  return misses;
}

// By some way of holding one key, the player gets moving. In any inner corner of boxes, that may be
// only the way that they came, to within a few degrees.
bool canGetAway(const play::Course& course, const play::Player& player, float yawOfArrival) {
  constexpr int kWays = 24;
  for (const play::Keys keys : {play::Keys{.forward = true},
                                {.forward = true, .sprint = true},
                                {.forward = true, .crouch = true}}) {
    for (int way = 0; way < kWays; ++way) {
      const float yaw = yawOfArrival + 360.0F * static_cast<float>(way) / kWays;
      play::Player trial = player;
      for (int count = 0; count < 90; ++count) {
        if (!play::tick(course, {}, {keys, yaw}, trial) &&
            glm::distance(trial.position, player.position) > 0.3F)
          return true;
      }
    }
  }
  return false;
}

void addRandomStrokes(Source& source) {
  const auto anyPlace = [&] {
    return Vec2{anyTenths(0, source.cells().x), anyTenths(0, source.cells().y)};
  };
  for (int count = anyOf(1, 25); count > 0; --count) {
    const auto stroke = static_cast<Stroke>(anyOf(0, 5));
    const bool inUnits =
        stroke == Stroke::Raise || stroke == Stroke::Lower || stroke == Stroke::Roughen;
    applyDab(source,
             {stroke, anyPlace(), anyTenths(1, 16),
              anyTenths(0, inUnits ? test::oneOf({2, 12}) : 1), anyTenths(0, 1), anyTenths(1, 6)});
  }
  if (anyOf(0, 2) == 0)
    applyRamp(source, {anyPlace(), anyTenths(-5, 5)}, {anyPlace(), anyTenths(0, 20)},
              anyTenths(1, 5), 1);
  for (int count = anyOf(0, 3); count > 0; --count) {
    Curve curve{static_cast<CurveKind>(anyOf(0, 3)), anyTenths(1, 6)};
    for (int point = anyOf(2, 4); point > 0; --point)
      curve.points.push_back({anyPlace(), anyTenths(1, 9)});
    source.curves.push_back(curve);
  }
  if (anyOf(0, 2) == 0) source.lakes.push_back({anyPlace(), anyTenths(-3, 5)});
}

void playAtRandom(const Plot& plot) {
  const Placed placed = plot.placed();
  const play::Course course{Solids{plot.world}};
  for (int life = 0; life < 4; ++life) {
    const std::optional<Vec2> start =
        standingPlaceNear(placed.land->ground, {anyTenths(0, 40), anyTenths(0, 40)}, false);
    if (!start) return;
    play::Player player = play::playerAt(course, Vec3{placed.onGround(*start)} + Vec3{0, 0, 0.5F});
    float yawOfArrival = 0;
    for (int bout = 0; bout < 30; ++bout) {
      play::Input input{{.forward = anyOf(0, 5) > 0, .sprint = anyOf(0, 1) == 0},
                        anyTenths(0, 360)};
      const int jumpAt = anyOf(0, 120);
      for (int count = anyOf(5, 70); count > 0; --count) {
        input.keys.jump = count == jumpAt;
        const Vec2 before{player.position};
        const bool isBlocked = play::tick(course, {}, input, player).has_value();
        if (Vec2{player.position} != before) yawOfArrival = input.yaw;
        const double overPicture =
            player.feet().z - placed.onGround(placed.local(player.position)).z;
        // Head bob moves the feet by 0.07.
        RC_ASSERT(placed.holds(player.position) && overPicture > -0.6);
        if (player.grounded && !isBlocked) RC_ASSERT(overPicture < 0.53);
      }
      RC_ASSERT(canGetAway(course, player, yawOfArrival));
    }
  }
}

TEST_CASE("any strokes and paths leave no fault, and no place where a random player sticks") {
  test::seedProperties();
  CHECK(rc::check([] {
    Plot plot{
        fmt::format("-20 -20 20 20 shape={} seed={}", kShapeNames[anyOf(0, 4)], anyOf(0, 999))};
    const Placed placed = plot.placed();
    Source source = placed.land->source;
    addRandomStrokes(source);
    Plot::require(plot.attempt([&](edit::Change& draft, const World& world) {
      return reshapeTerrain(draft, world, placed, source);
    }));
    RC_PRE(standingPlaceNear(plot.placed().land->ground, {}, false).has_value());
    RC_ASSERT(plot.faults() == std::string{});
    RC_ASSERT(missesOf(plot).back() < 0.5);
    playAtRandom(plot);
  }));
}

TEST_CASE(
    "every landform passes the checks and the game's validator, and the feet follow its picture") {
  const std::string_view shape = GENERATE(from_range(kShapeNames));
  const std::string_view call = GENERATE("-64 -48 64 48 seed=1", "0 0 60 90 seed=77",
                                         "-30 -30 30 30 seed=4 height=40", "3 3 11 11 seed=9");
  CAPTURE(shape, call);
  const Plot plot{fmt::format("{} shape={}", call, shape)};
  CHECK_THAT(plot.faults(), kNone);
  CHECK(check::perfFindings(check::measurePerf(plot.world.document())).empty());
  CHECK(
      check::scanClassicHeadroom(check::classicHeadroomBoxes(plot.world.document())).traps.empty());
  const std::vector<double> misses = missesOf(plot);
  CHECK(misses.back() < 0.5);
  if (misses.size() > 500) CHECK(misses[misses.size() * 95 / 100] <= 0.3);
}

TEST_CASE(
    "256 by 256 of hills with a river keeps to its budgets, and a dab rewrites only its chunk") {
  Plot plot{"-128 -128 128 128 shape=hills seed=3"};
  plot.path(CurveKind::River, "-95 -20 -55 25 -15 -15 30 20 65 -15 95 5");
  CHECK_THAT(plot.faults(), kNone);
  CHECK(plot.world.ids(Kind::Box).size() <= 6000);
  std::size_t calls = check::measurePerf(plot.world.document()).drawCalls;
  std::size_t bytes = plot.text().size();
  for (const auto& [file, content] : plot.world.assets().unsaved()) {
    bytes += content->size();
    if (file.extension() == ".glb")
      calls += loadModel(plot.world.assets(), file).value().parts.size();
  }
  CHECK(calls <= 100);
  CHECK(bytes <= 15'000'000);
  const std::vector<double> misses = missesOf(plot);
  CHECK(misses[misses.size() * 95 / 100] <= 0.3);
  CHECK(misses.back() < 0.5);

  const World before = plot.world;
  plot.raise({-32, 80}, 6, 1);
  std::vector<std::string> names;
  for (const auto& file : plot.last.files) names.push_back(pathText(file.first.filename()));
  CHECK(names == std::vector<std::string>{"ground.ozterrain", "ground_1_3.glb"});
  for (const ItemId id : plot.world.changedSince(before)) {
    const Item* item = plot.world.find(id) ? plot.world.find(id) : before.find(id);
    CHECK(contains({{-64, 64, -100}, {0, 128, 100}}, *item->bounds));
  }
}

TEST_CASE("level ground is one box a chunk, exactly at its height, and closed at its edge") {
  const Plot plot{"0 0 32 32 z=2.5"};
  CHECK(plot.text().find("\nadd box 16 16 -1.5 32 8 32 0 flags=16\n") != std::string::npos);
  CHECK(plot.world.ids(Kind::Box).size() == 5);
  CHECK_FALSE(Walker(plot, {16, 16}).walksTo({40, 16}, kLeaping));
  CHECK(Plot{"0 0 32 32 edge=open"}.faults().find("[world-leak]") != std::string::npos);
}

TEST_CASE(
    "a low bump is worn down to a slope, and a steep hill is a wall from below and from above") {
  Plot plot{"-30 -30 30 30"};
  plot.raise({-15, -15}, 2, 1.8F);
  CHECK(Walker(plot, {-25, -15}).walksTo({-5, -15}));
  Plot::require(plot.tryDab({10, 10}, {.radius = 12, .amount = 9, .falloff = 0.3F}));
  CHECK(plot.heightAt({10, 10}) == 9);
  CHECK_FALSE(Walker(plot, {-15, 10}).walksTo({10, 10}, kLeaping));
  CHECK_FALSE(Walker(plot, {10, 10}).walksTo({-15, 10}, kLeaping));
}

TEST_CASE("a painted ledge is jumped up and dropped from") {
  Plot plot{"-30 -30 30 30"};
  Plot::require(plot.tryDab({10, 0}, {.radius = 14, .amount = 3, .falloff = 0.05F}));
  REQUIRE_FALSE(Walker(plot, {10, 0}).walksTo({-20, 0}));
  Plot::require(
      plot.tryDab({-4, 0}, {.stroke = Stroke::Paint, .radius = 5, .layer = Layer::Ledge}));
  CHECK(Walker(plot, {10, 0}).walksTo({-20, 0}));
  CHECK_FALSE(Walker(plot, {-20, 0}).walksTo({10, 0}));
  plot.add("pickup Health 10 0 3.7");
  CHECK(plot.faults().find("unreachable") == std::string::npos);
  CHECK(plot.faults().find("step-rise") == std::string::npos);
}

TEST_CASE("a hole has neither picture nor floor") {
  Plot plot{"-16 -16 16 16"};
  Plot::require(plot.tryDab({8, 8}, {.stroke = Stroke::Paint, .radius = 3, .layer = Layer::Hole}));
  CHECK_FALSE(Solids{plot.world}.supportAt({8, 8}, 100));
  CHECK(pick(plot.world, {{8.2F, 8.3F, 50}}).empty());
  CHECK(pick(plot.world, {{-8.2F, 8.3F, 50}}).at(0).onSurface);
}

}  // namespace
}  // namespace oz::terrain
