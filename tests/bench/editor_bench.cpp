#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <ctime>
#include <fstream>
#include <thread>

#include "app/app.hpp"
#include "bench/driver.hpp"
#include "format/ozone/flags.hpp"
#include "state/documents.hpp"
#include "state/followers.hpp"
#include "support/city.hpp"
#include "tools/aim.hpp"
#include "tools/gizmo.hpp"
#include "tools/pointer_input.hpp"
#include "window/launch.hpp"

namespace oz::editor {
namespace {

double millisecondsOn(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double percentOfACore(clockid_t clock) {
  constexpr std::chrono::milliseconds kWatched{10'000};
  const double start = millisecondsOn(clock);
  std::this_thread::sleep_for(kWatched);
  return 100 * (millisecondsOn(clock) - start) / kWatched.count();
}

void reportPercentiles(benchmark::State& state, const std::string& name,
                       std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  state.counters[name + "_median_ms"] = samples[samples.size() / 2];
  state.counters[name + "_p95_ms"] = samples[samples.size() * 95 / 100];
}

// A city of that many boxes; for 0, the largest sample world.
std::string benchWorld(long boxes) {
  if (boxes > 0) return test::cityText(boxes);
  std::string largest = "add box 0 0 0\n";
  for (const Path& world : test::sampleWorlds()) {
    if (std::string text = *readFile(world); text.size() > largest.size())
      largest = std::move(text);
  }
  return largest;
}

// In the place of a number of boxes: our own large map, with its terrain, forest and prefabs.
constexpr long kLongValley = -1;

// The editor at 1440 x 900, with its journal and all checks on.
struct OpenEditor {
  explicit OpenEditor(long boxes, bool presents = false)
      : file{boxes == kLongValley ? test::sourceFolder() / "GameData/Worlds/LongValley/World.ozone"
                                  : folder.write("World.ozone", benchWorld(boxes))} {
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
    app = *App::start({.stateFolder = state.path(), .unattended = true, .presents = presents});
    app->ui().keepsMarks = true;
  }

  void run(const std::string& action) {
    if (const Result<void> done = performLine(app->editor(), action); !done)
      throw std::runtime_error{done.error().message};
  }

  // With a box in the middle of the file selected and framed.
  Editor& ready() {
    Editor& editor = app->editor();
    run("open " + pathText(file));
    const std::span<const ItemId> boxes = editor.world().ids(Kind::Box);
    editor.workspace.select({boxes[boxes.size() / 2]});
    run("frame");
    run("grid 0.05");
    app->finishedPicture();
    render::skipDrawCalls();
    return editor;
  }

  test::TempFolder folder;
  test::TempFolder state;
  Path file;
  std::unique_ptr<App> app;
};

void sendPointer(Uint32 type, Vec2 point) {
  SDL_Event event{.button = {.type = type,
                             .button = SDL_BUTTON_LEFT,
                             .x = static_cast<int>(point.x),
                             .y = static_cast<int>(point.y)}};
  if (type == SDL_MOUSEMOTION)
    event.motion = {.type = type, .x = static_cast<int>(point.x), .y = static_cast<int>(point.y)};
  SDL_PushEvent(&event);
}

// Frames come at 60 a second, so that the checks run beside them as they do for a user.
void timeDrag(benchmark::State& state, OpenEditor& open) {
  Editor& editor = open.app->editor();
  const Handle arrow = handlesOf(editor, editor.views[ViewKind::Perspective]).at(0);
  const Vec2 grip = open.app->ui().marks.at("view 0").min + arrow.outline.back();
  const Vec2 way = glm::normalize(arrow.outline.back() - arrow.outline.front());
  open.app->ui().keepsMarks = false;
  sendPointer(SDL_MOUSEMOTION, grip);
  sendPointer(SDL_MOUSEBUTTONDOWN, grip);
  open.app->frame();
  std::vector<double> frames;
  std::vector<double> findings;
  for ([[maybe_unused]] auto run : state) {
    const auto step = static_cast<float>(frames.size() % 60);
    sendPointer(SDL_MOUSEMOTION, grip + way * (10 + 3 * step));
    const double startCpu = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
    const double startWall = millisecondsOn(CLOCK_MONOTONIC);
    open.app->frame();
    frames.push_back(millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - startCpu);
    editor.followers->checks->waitFor(check::Stage::Local);
    findings.push_back(millisecondsOn(CLOCK_MONOTONIC) - startWall);
    std::this_thread::sleep_for(
        std::chrono::duration<double, std::milli>{1000.0 / 60 - findings.back()});
  }
  if (!editor.workspace.isPreviewing()) state.SkipWithError("the drag moved nothing");
  reportPercentiles(state, "frame", frames);
  reportPercentiles(state, "findings", findings);
}

void editorDrag(benchmark::State& state) {
  OpenEditor open{state.range(0)};
  open.ready();
  timeDrag(state, open);
}

// The first group of Long Valley whose name begins so. A wood is hundreds of lines, and the
// terrain's walls follow its trunks.
void editorDragInValley(benchmark::State& state, std::string_view name) {
  OpenEditor open{kLongValley};
  Editor& editor = open.ready();
  const std::span<const Group> groups = editor.world().containers();
  const auto group = std::ranges::find_if(
      groups, [&](const Group& each) { return each.value("name").starts_with(name); });
  if (group == groups.end()) return state.SkipWithError("there is no such group");
  editor.workspace.select(group->items);
  open.run("frame");
  open.app->finishedPicture();
  timeDrag(state, open);
}

// One box of a prefab of 30 lines, which has 50 copies in several poses.
void editorDragInPrefab(benchmark::State& state) {
  constexpr int kCopies = 50;
  OpenEditor open{state.range(0)};
  Editor& editor = open.ready();
  const std::span<const ItemId> boxes = editor.world().ids(Kind::Box).last(30);
  editor.workspace.select({boxes.begin(), boxes.end()});
  open.run("prefab-save Block");
  for (int copy = 1; copy < kCopies; ++copy)
    open.run(fmt::format("prefab-place Block 0 0 {} {}", copy * 40, copy * 90));
  open.run("group-open");
  open.run("frame");
  open.app->finishedPicture();
  timeDrag(state, open);
}

// Strokes of half a second on 256 x 256 of hills with a river, each from its press to its routes.
void editorSculpt(benchmark::State& state) {
  constexpr int kFrames = 30;
  OpenEditor open{1};
  for (const char* action :
       {"new yard", "terrain -128 -128 128 128 shape=hills seed=3",
        "path river -95 -20 -55 25 -15 -15 30 20 65 -15 95 5", "terrain-tool raise"})
    open.run(action);
  Editor& editor = open.app->editor();
  editor.views.camera() = {{0, 110, 110}, 0, -48};
  editor.tools.terrain.radius = 6;
  editor.tools.terrain.strength = 0.1F;
  open.app->finishedPicture();
  render::skipDrawCalls();
  const ScreenRect view = open.app->ui().marks.at("view 0");
  open.app->ui().keepsMarks = false;
  std::map<std::string, std::vector<double>> times;
  for ([[maybe_unused]] auto run : state) {
    const int stroke = static_cast<int>(times["boxes"].size());
    const Vec2 start =
        glm::mix(view.min, view.max, 0.3F + Vec2{stroke * 37 % 100, stroke * 61 % 100} * 0.004F);
    sendPointer(SDL_MOUSEMOTION, start);
    sendPointer(SDL_MOUSEBUTTONDOWN, start);
    for (int frame = 0; frame < kFrames; ++frame) {
      const auto due = std::chrono::steady_clock::now() + std::chrono::microseconds{16'667};
      sendPointer(SDL_MOUSEMOTION, start + Vec2{2 * frame, 0});
      const double startCpu = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
      open.app->frame();
      times["frame"].push_back(millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - startCpu);
      std::this_thread::sleep_until(due);
    }
    const double end = millisecondsOn(CLOCK_MONOTONIC);
    const double endCpu = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
    releasePointer(editor);
    times["boxes"].push_back(millisecondsOn(CLOCK_MONOTONIC) - end);
    handOnChanges(editor);
    editor.followers->checks->waitFor(check::Stage::Local);
    times["findings"].push_back(millisecondsOn(CLOCK_MONOTONIC) - end);
    times["findings_cpu"].push_back(millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - endCpu);
    currentReport(editor);
    times["routes"].push_back(millisecondsOn(CLOCK_MONOTONIC) - end);
    sendPointer(SDL_MOUSEBUTTONUP, start);
    open.app->frame();
  }
  if (editor.workspace.history().stepsDone() != 2 + times["boxes"].size())
    state.SkipWithError("a stroke changed nothing");
  for (const auto& [name, samples] : times) reportPercentiles(state, name, samples);
}

void editorPick(benchmark::State& state) {
  OpenEditor open{state.range(0)};
  Editor& editor = open.ready();
  const View& view = editor.views[ViewKind::Perspective];
  int step = 0;
  for ([[maybe_unused]] auto run : state) {
    ++step;
    benchmark::DoNotOptimize(
        pickableUnder(editor, {view, view.size * Vec2{step * 37 % 100, step * 11 % 100} / 100.0F}));
  }
}

// Of a deletion, which moves every later line, up to the end of the frame that shows it.
void editorUndo(benchmark::State& state) {
  OpenEditor open{state.range(0)};
  open.ready();
  std::vector<double> undos;
  for ([[maybe_unused]] auto run : state) {
    open.run("delete");
    open.app->frame();
    const double start = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
    open.run("undo");
    open.app->frame();
    undos.push_back(millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - start);
  }
  reportPercentiles(state, "undo", undos);
}

// From the start of the window to the first frame, with the driver's work.
void editorOpen(benchmark::State& state) {
  if (state.range(0) != kLongValley) benchWorld(state.range(0));
  for ([[maybe_unused]] auto run : state) {
    const double start = millisecondsOn(CLOCK_MONOTONIC);
    OpenEditor open{state.range(0), true};
    open.run("open " + pathText(open.file));
    open.app->frame();
    glFinish();
    state.SetIterationTime((millisecondsOn(CLOCK_MONOTONIC) - start) / 1e3);
  }
}

// Watches a child until it ends. Its ru_maxrss would not do: that begins at the size which this
// process had when it started the child.
double peakMegabytesOf(pid_t child) {
  double kilobytes = 0;
  for (bool running = true; running; std::this_thread::sleep_for(std::chrono::milliseconds{5})) {
    std::ifstream status{fmt::format("/proc/{}/status", child)};
    std::string word;
    bool isEditor = false;
    while (status >> word && word != "VmHWM:") isEditor = isEditor || word == "ozedit";
    double peak = 0;
    running = static_cast<bool>(status >> peak);
    if (running && isEditor) kilobytes = peak;
  }
  return kilobytes / 1024;
}

// The whole process, after 1,000 moves and duplicates, with all checks done and the world drawn.
void editorMemory(benchmark::State& state) {
  const test::TempFolder folder;
  const Path world = folder.write("World.ozone", benchWorld(state.range(0)));
  const std::string picture = fmt::format("screenshot {}\n", pathText(folder.path() / "a.png"));
  std::string script = picture;
  for (long step = 0; step < 1000; ++step)
    script += fmt::format("select-line {}\n{}\n", 3 + step * 97 % (state.range(0) - 3),
                          step % 10 == 0 ? "duplicate" : "move 1 0 0");
  for ([[maybe_unused]] auto run : state) {
    const pid_t child = test::startEditor(folder, world, script + picture);
    state.counters["peak_MB"] = peakMegabytesOf(child);
    if (test::exitCodeOf(child) != 0) state.SkipWithError("the script failed");
  }
}

// It needs a display, such as xvfb-run gives: without one, SDL polls for events.
void editorIdle(benchmark::State& state) {
  if (!std::getenv("DISPLAY")) return state.SkipWithError("there is no display");
  const test::TempFolder folder;
  const pid_t child = test::startEditor(
      folder, folder.write("World.ozone", benchWorld(state.range(0))), std::nullopt);
  clockid_t clock{};
  clock_getcpuclockid(child, &clock);
  std::this_thread::sleep_for(std::chrono::seconds{8});
  for ([[maybe_unused]] auto run : state)
    state.counters["percent_of_a_core"] = percentOfACore(clock);
  kill(child, SIGTERM);
  test::exitCodeOf(child);
}

// The real frame loop, after its window is unmapped with the action under way. The world has a
// waterfall, so that its Game view is animated.
void editorMinimised(benchmark::State& state, const char* action) {
  if (!std::getenv("DISPLAY")) return state.SkipWithError("there is no display");
  const test::TempFolder folder;
  const std::string waterfall =
      fmt::format("add box 0 -9 30 400 60 1 0 flags={} panV=-1\n", flag::kWaterfall);
  const Path world = folder.write("World.ozone", benchWorld(state.range(0)) + waterfall);
  SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
  const std::unique_ptr<App> app = *App::start({.stateFolder = folder.path()});
  for (const std::string& line : {"open " + pathText(world), std::string{action}}) {
    if (!performLine(app->editor(), line)) return state.SkipWithError("an action failed");
  }
  app->finishedPicture();
  app->frame();
  SDL_HideWindow(SDL_GL_GetCurrentWindow());
  for ([[maybe_unused]] auto run : state) {
    const std::jthread meter{[&] {
      std::this_thread::sleep_for(std::chrono::seconds{1});
      state.counters["percent_of_a_core"] = percentOfACore(CLOCK_PROCESS_CPUTIME_ID);
      SDL_Event quit{.type = SDL_QUIT};
      SDL_PushEvent(&quit);
    }};
    app->run();
  }
}

void onAllWorlds(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(0)->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
}

void onceAtRest(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10'000)->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK(editorDrag)->Apply(onAllWorlds)->Iterations(240);
BENCHMARK_CAPTURE(editorDragInValley, arch, "Arch")
    ->Name("editorDrag/LongValley/arch")
    ->Unit(benchmark::kMillisecond)
    ->Iterations(240);
BENCHMARK_CAPTURE(editorDragInValley, wood, "Scenery")
    ->Name("editorDrag/LongValley/wood")
    ->Unit(benchmark::kMillisecond)
    ->Iterations(240);
BENCHMARK(editorSculpt)->Iterations(20)->Unit(benchmark::kMillisecond);
BENCHMARK(editorDragInPrefab)->Arg(1000)->Iterations(240);
BENCHMARK(editorPick)->Apply(onAllWorlds)->Iterations(2000);
BENCHMARK(editorUndo)->Apply(onAllWorlds)->Iterations(20);
BENCHMARK(editorOpen)->Apply(onAllWorlds)->Iterations(3)->UseManualTime();
BENCHMARK(editorOpen)
    ->Arg(kLongValley)
    ->Unit(benchmark::kMillisecond)
    ->Name("editorOpen/LongValley")
    ->Iterations(3)
    ->UseManualTime();
BENCHMARK(editorMemory)->Arg(100'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(editorIdle)->Apply(onceAtRest);
BENCHMARK_CAPTURE(editorMinimised, editing, "view work")->Apply(onceAtRest);
BENCHMARK_CAPTURE(editorMinimised, animated, "view game")->Apply(onceAtRest);
BENCHMARK_CAPTURE(editorMinimised, playing, "play")->Apply(onceAtRest);

}  // namespace
}  // namespace oz::editor
