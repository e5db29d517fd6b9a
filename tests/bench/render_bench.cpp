#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include "bench/driver.hpp"
#include "geometry/picking.hpp"
#include "render/gl/context.hpp"
#include "support/city.hpp"
#include "support/worlds.hpp"

namespace oz::render {
namespace {

// From here the whole of a city of 10,000 is in view.
constexpr Camera kOverTheCity{.eye = {0, 900, 900}, .pitch = -47};
constexpr Camera kInTheStreet{.eye = {0, 0, 12}, .yaw = 30, .pitch = -10};

struct FrameCase {
  ViewMode mode = ViewMode::Work;
  Camera camera = kOverTheCity;
  bool withDriver = false;
  bool dragging = false;
  bool afterEffects = true;
};

void renderFrame(benchmark::State& state, const FrameCase& setting) {
  const auto context = HeadlessContext::create();
  const auto renderer = context ? Renderer::create(HeadlessContext::rendererOptions())
                                : Result<std::unique_ptr<Renderer>>{context.error()};
  if (!renderer) {
    state.SkipWithError(renderer.error().message.c_str());
    return;
  }
  World world = test::worldOf(test::cityText(state.range(0)));
  const std::array dragged{world.ids()[world.ids().size() / 2]};
  Frame frame{.camera = setting.camera, .mode = setting.mode, .afterEffects = setting.afterEffects};
  if (setting.dragging) frame.selected = dragged;
  Target target{1280, 720};
  FrameStats stats = (*renderer)->draw(world, frame, target);
  glFinish();
  if (!setting.withDriver) skipDrawCalls();
  int step = 0;
  for ([[maybe_unused]] auto run : state) {
    if (setting.dragging) {
      Document document = world.document();
      document.replace(dragged[0], fmt::format("add box {} 0 3 4 5 6 0", ++step % 50));
      world = world.updated(document);
    }
    stats = (*renderer)->draw(world, frame, target);
    glFinish();
  }
  state.counters["drawn"] = stats.brushesDrawn;
  state.counters["calls"] = stats.opaqueDrawCalls;
  state.counters["uploaded"] = stats.brushesUploaded;
}

void atTenThousand(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10'000)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(renderFrame, work, {})->Apply(atTenThousand)->Arg(1000)->Arg(100'000);
BENCHMARK_CAPTURE(renderFrame, game, {ViewMode::Game})->Apply(atTenThousand);
BENCHMARK_CAPTURE(renderFrame, moire, {ViewMode::Moire})->Apply(atTenThousand);
BENCHMARK_CAPTURE(renderFrame, top, {.camera = {.pitch = -90, .orthoHeight = 1100}})
    ->Apply(atTenThousand);
BENCHMARK_CAPTURE(renderFrame, street, {.camera = kInTheStreet})->Apply(atTenThousand);
BENCHMARK_CAPTURE(renderFrame, drag, {.dragging = true})->Apply(atTenThousand);
BENCHMARK_CAPTURE(renderFrame, workWithDriver, {ViewMode::Work, kInTheStreet, true})
    ->Apply(atTenThousand)
    ->Arg(200);
BENCHMARK_CAPTURE(renderFrame, gameWithDriver, {ViewMode::Game, kInTheStreet, true})
    ->Apply(atTenThousand)
    ->Arg(200);

BENCHMARK_CAPTURE(renderFrame, rawGameWithDriver,
                  {ViewMode::Game, kInTheStreet, true, false, false})
    ->Apply(atTenThousand)
    ->Arg(200);

void pickInCity(benchmark::State& state) {
  const World world = test::worldOf(test::cityText(state.range(0)));
  const Ray ray = rayThrough(kInTheStreet, {1280, 720}, {600, 300});
  for ([[maybe_unused]] auto run : state) benchmark::DoNotOptimize(pick(world, ray));
}
BENCHMARK(pickInCity)->Apply(atTenThousand);

}  // namespace
}  // namespace oz::render
