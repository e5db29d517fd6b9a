#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "check/classic/classic.hpp"
#include "check/cost/worst_view.hpp"
#include "check/passes/fixing.hpp"
#include "format/compare/merge.hpp"
#include "format/ozone/writer.hpp"
#include "support/city.hpp"
#include "support/places.hpp"
#include "support/plain_scan.hpp"
#include "system/process.hpp"

namespace oz::test {
namespace {

// The baseline: the scan alone, without starting a process or reading the file.
void checkPlainScan(benchmark::State& state) {
  const std::vector<Aabb> boxes =
      check::classicHeadroomBoxes(Document::parse(cityText(state.range(0))));
  for ([[maybe_unused]] const auto pass : state) benchmark::DoNotOptimize(plainHeadroomScan(boxes));
}
BENCHMARK(checkPlainScan)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

// What the status bar's thread does after an edit, and then what view-cost adds to the routes.
void costOfCity(benchmark::State& state) {
  const World world{Document::parse(cityText(state.range(0)))};
  for ([[maybe_unused]] const auto pass : state)
    benchmark::DoNotOptimize(check::measureCost(world));
}
BENCHMARK(costOfCity)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

void worstViewOfCity(benchmark::State& state) {
  const World world{Document::parse(cityText(state.range(0)))};
  const check::WorldCost cost = check::measureCost(world);
  const nav::ReachPtr reach = nav::computeReach(Solids{world});
  const std::atomic<bool> cancelled{false};
  for ([[maybe_unused]] const auto pass : state)
    benchmark::DoNotOptimize(check::worstView(cost, check::playerEyes(*reach, cost), cancelled));
}
BENCHMARK(worstViewOfCity)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

void checkWholeProcess(benchmark::State& state, const char* flag) {
  const TempFolder folder;
  const Path world = folder.write("World.ozone", cityText(state.range(0)));
  for ([[maybe_unused]] const auto pass : state) {
    const auto run = runProcess({{pathText(program("worldcheck")), flag, pathText(world)}});
    if (!run || run->exitCode > 1) state.SkipWithError("Build worldcheck first");
  }
}
BENCHMARK_CAPTURE(checkWholeProcess, classic, "--classic")
    ->RangeMultiplier(10)
    ->Range(1000, 100'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkWholeProcess, allRules, "--format=text")
    ->RangeMultiplier(10)
    ->Range(1000, 100'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void checkAllLocal(benchmark::State& state) {
  const World world{Document::parse(cityText(state.range(0)))};
  for ([[maybe_unused]] const auto pass : state)
    benchmark::DoNotOptimize(check::checkWorld(world, check::Routes::Skip));
}
BENCHMARK(checkAllLocal)->RangeMultiplier(10)->Range(1000, 100'000)->Unit(benchmark::kMillisecond);

// With the trials, as Fix all's job does it.
void fixAllSteps(benchmark::State& state) {
  const World world{Document::parse(cityText(state.range(0)))};
  constexpr std::array<std::string_view, 1> kRules{"step-rise"};
  for ([[maybe_unused]] const auto pass : state)
    benchmark::DoNotOptimize(check::fixRules(world, kRules));
}
BENCHMARK(fixAllSteps)->RangeMultiplier(10)->Range(1000, 100'000)->Unit(benchmark::kMillisecond);

// From the edit of one line to a report with current rises, headroom and moire.
void checkAfterDrag(benchmark::State& state) {
  World world{Document::parse(cityText(state.range(0)))};
  check::Checker checker;
  checker.checkLocal(world);
  Document document = world.document();
  const ItemId dragged = document[document.size() / 2].id;
  int step = 0;
  for ([[maybe_unused]] const auto pass : state) {
    document.replace(dragged, fmt::format("add box {} 3 4.5 8 1 8 0", (++step % 400) * 0.25));
    world = world.updated(document);
    benchmark::DoNotOptimize(checker.checkLocal(world));
  }
}
BENCHMARK(checkAfterDrag)->RangeMultiplier(10)->Range(1000, 100'000)->Unit(benchmark::kMillisecond);

// One side has lifted every box and deleted one in a hundred; the other has edited one line.
void mergeLiftedWorld(benchmark::State& state) {
  const std::string& base = cityText(state.range(0));
  const Document document = Document::parse(base);
  std::string lifted;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    if (!line.statement || place % 100 == 99) continue;
    lifted += withNumber(line.text, 2, line.statement->number(2) + 8) + "\n";
  }
  const std::string edited = base + "pickup health 0 0 1\n";
  for ([[maybe_unused]] const auto pass : state)
    benchmark::DoNotOptimize(mergeTexts(base, edited, lifted, Side::Mine));
}
BENCHMARK(mergeLiftedWorld)
    ->RangeMultiplier(10)
    ->Range(1000, 100'000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oz::test
