#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "edit/sound/loops.hpp"
#include "play/game/session.hpp"
#include "support/worlds.hpp"

namespace oz::play {
namespace {

// One tick of the play-test, with its events and its rewind points, while every script is running.
void tickWithScripts(benchmark::State& state) {
  std::string text = std::string{test::kFloor} + "playerstart 0 0 0 0\n";
  std::map<std::string, std::string> files{{"GameData/a.wav", "RIFF"}};
  for (int number = 0; number < state.range(0); ++number) {
    text += fmt::format("trigger t{} -9 -9 -0.6 9 9 9\n", number);
    files[fmt::format("GameData/t{}.ozls", number)] =
        fmt::format("entity t{} : trigger {{\n{}}}\n", number,
                    edit::loopActions("GameData/a.wav", 30 + number));
  }
  Session session{Solids{test::worldOf(text, files)}};
  session.advance(1.0 / kTicksPerSecond, {});
  if (std::ssize(session.game().running) != state.range(0))
    state.SkipWithError("not all scripts run");
  for ([[maybe_unused]] auto run : state) {
    session.advance(1.0 / kTicksPerSecond, {});
    benchmark::DoNotOptimize(session.takeEvents());
  }
}
BENCHMARK(tickWithScripts)->Arg(200)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oz::play
