#include <benchmark/benchmark.h>

#include "nav/gated.hpp"
#include "play/game/session.hpp"
#include "support/city.hpp"
#include "support/places.hpp"
#include "support/worlds.hpp"

namespace oz::nav {
namespace {

void solidsOfCity(benchmark::State& state) {
  const World world = test::worldOf(test::cityText(state.range(0)));
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(Solids{world});
}
BENCHMARK(solidsOfCity)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

void solidsAfterOneMove(benchmark::State& state) {
  const Solids solids{test::worldOf(test::cityText(state.range(0)))};
  Document document = solids.world().document();
  document.replace(document[document.size() / 2].id, "add box 1 2 3 4 5 6 0");
  const World moved = solids.world().updated(document);
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(solids.updated(moved));
}
BENCHMARK(solidsAfterOneMove)->Arg(10'000)->Unit(benchmark::kMicrosecond);

void playStart(benchmark::State& state) {
  const Solids solids{test::worldOf(test::cityText(state.range(0)))};
  for ([[maybe_unused]] auto run : state) {
    play::Session session{solids};
    session.advance(1.0 / play::kTicksPerSecond, {});
    benchmark::DoNotOptimize(session.view());
  }
}
BENCHMARK(playStart)->Arg(10'000)->Unit(benchmark::kMillisecond);

void timeReach(benchmark::State& state, const Solids& solids) {
  ReachPtr reach;
  for ([[maybe_unused]] auto run : state) reach = computeReach(solids);
  if (!reach || !reach->complete) state.SkipWithError("the search did not finish");
  if (reach) state.counters["floors"] = static_cast<double>(reach->statuses.size());
}

void reachOfCity(benchmark::State& state) {
  timeReach(state, Solids{test::worldOf(test::cityText(state.range(0)))});
}
BENCHMARK(reachOfCity)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

std::vector<Solids> sampleSolids() {
  std::vector<Solids> solids;
  for (const Path& file : test::sampleWorlds()) {
    if (const Result<World> world = loadWorld(file)) solids.emplace_back(*world);
  }
  return solids;
}

void reachOfSample(benchmark::State& state) {
  const std::vector<Solids> samples = sampleSolids();
  if (state.range(0) >= std::ssize(samples)) {
    state.SkipWithError("OZ_SAMPLE_WORLDS has no such world");
    return;
  }
  const Solids& solids = samples[state.range(0)];
  state.SetLabel(solids.world().assets().place().name());
  timeReach(state, solids);
}
BENCHMARK(reachOfSample)->DenseRange(0, 10)->MinTime(0.1)->Unit(benchmark::kMillisecond);

void reachOfGates(benchmark::State& state) {
  timeReach(state, Solids{hallOfGates(static_cast<int>(state.range(0))).world()});
}
BENCHMARK(reachOfGates)->Arg(20)->Unit(benchmark::kMillisecond);

void verdictsBothWays(benchmark::State& state) {
  VerdictTally tally;
  for ([[maybe_unused]] auto run : state) {
    for (unsigned seed = 1; seed <= state.range(0); ++seed) tallyVerdict(seed, 5, tally);
  }
  for (const auto& [name, count] :
       std::map<std::string, std::size_t>{{"finishable", tally.finishable},
                                          {"not_finishable", tally.notFinishable},
                                          {"never_stuck", tally.neverStuck},
                                          {"wanderers", tally.wanderers},
                                          {"finishes", tally.finishes},
                                          {"failed", tally.failures.size()}}) {
    state.counters[name] = static_cast<double>(count);
  }
  for (const std::string& failure : tally.failures) fmt::print(stderr, "{}\n", failure);
}
BENCHMARK(verdictsBothWays)->Arg(1000)->Iterations(1)->Unit(benchmark::kSecond);

// Not timings: the long form of the two-way test. Each failure is printed.
void reportBothWays(benchmark::State& state, const std::vector<Solids>& worlds, int ticks,
                    int routesEach) {
  Tally places;
  Tally routes;
  for ([[maybe_unused]] auto run : state) {
    unsigned seed = 0;
    for (const Solids& solids : worlds) {
      const ReachPtr reach = computeReach(solids);
      tallyPlaces(*reach, ++seed, ticks, places);
      tallyRoutes(*reach, seed, routesEach, routes);
    }
  }
  for (const auto& [name, tally] : {std::pair{"places", &places}, std::pair{"routes", &routes}}) {
    state.counters[name] = static_cast<double>(tally->tried);
    state.counters[std::string{name} + "_failed"] = static_cast<double>(tally->failures.size());
    for (const std::string& failure : tally->failures) fmt::print(stderr, "{}\n", failure);
  }
}

void twoWayRandom(benchmark::State& state) {
  std::vector<Solids> worlds;
  for (unsigned seed = 1; seed <= state.range(0); ++seed) {
    worlds.push_back(randomSolids(seed));
  }
  reportBothWays(state, worlds, 100'000, 10);
}
BENCHMARK(twoWayRandom)->Arg(40)->Arg(200)->Iterations(1)->Unit(benchmark::kSecond);

void twoWaySamples(benchmark::State& state) {
  reportBothWays(state, sampleSolids(), 1'000'000, 100);
}
BENCHMARK(twoWaySamples)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace oz::nav
