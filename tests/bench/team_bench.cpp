#include <benchmark/benchmark.h>

#include "edit/team/differences.hpp"
#include "edit/team/world_merge.hpp"
#include "format/ozone/writer.hpp"
#include "support/city.hpp"

namespace oz::test {
namespace {

// One box in fifty has one of its numbers changed. The group makes a merge take its long way.
std::string editedCity(std::int64_t size, std::size_t number, double by) {
  Document document = Document::parse(cityText(size));
  for (std::size_t place = 0; place < document.size(); place += 50) {
    const Line& line = document[place];
    if (line.statement && line.statement->kind() == Kind::Box && by != 0)
      document.replace(line.id, withNumber(line.text, number, line.statement->number(number) + by));
  }
  return document.text() + "# group name=Hut\nadd box 0 0 90 4 4 4 0\n# end group\n";
}

// From the three texts to the result, with both sides on the same boxes.
void mergeTwoMappers(benchmark::State& state) {
  const std::string base = editedCity(state.range(0), 0, 0);
  const std::string mine = editedCity(state.range(0), 0, 1);
  const std::string theirs = editedCity(state.range(0), 4, 1);
  const FileSourcePtr files = memoryFiles({});
  for ([[maybe_unused]] const auto pass : state)
    benchmark::DoNotOptimize(edit::mergeWorlds({}, {base, files}, {mine, files}, {theirs, files}));
}
BENCHMARK(mergeTwoMappers)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

// From the two texts to the words, without the checks.
void diffTwoVersions(benchmark::State& state) {
  const std::string old = editedCity(state.range(0), 0, 0);
  const std::string now = editedCity(state.range(0), 0, 1);
  for ([[maybe_unused]] const auto pass : state) {
    const World after{Document::parse(now)};
    const World before = edit::withIdsOf(after, World{Document::parse(old)});
    benchmark::DoNotOptimize(edit::differencesBetween(before, after));
  }
}
BENCHMARK(diffTwoVersions)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oz::test
