#include <benchmark/benchmark.h>

#include "lsp/server.hpp"
#include "support/places.hpp"

namespace oz::test {
namespace {

// The one with the most text among those that have scripts; without the samples, one of ours.
Path worldToTypeIn() {
  Path chosen;
  for (const Path& world : sampleWorlds()) {
    const Assets assets{diskFiles(), locateWorld(*diskFiles(), world)};
    const bool isLarger =
        chosen.empty() || std::filesystem::file_size(world) > std::filesystem::file_size(chosen);
    if (isLarger && !scriptsOf(assets).files().empty()) chosen = world;
  }
  return chosen.empty() ? sourceFolder() / "GameData/Worlds/KryoArchipel_Severny/World.ozone"
                        : chosen;
}

// From a keystroke's message to its diagnostics as bytes. Those about routes come later.
void diagnosticsAfterKeystroke(benchmark::State& state, bool inScript) {
  const Path world = worldToTypeIn();
  const Assets assets{diskFiles(), locateWorld(*diskFiles(), world)};
  const Path file = inScript ? scriptsOf(assets).files().front().path : world;
  const std::string text = *readFile(file);
  const std::string uri = lsp::uriOfPath(file);
  lsp::Server server{[](const lsp::Json& message) { benchmark::DoNotOptimize(message.dump()); },
                     {}};
  const auto send = [&](lsp::Json message) {
    message["jsonrpc"] = "2.0";
    server.receive(std::array{Result<lsp::Json>{std::move(message)}});
    server.work();
  };
  send({{"id", 1}, {"method", "initialize"}});
  send({{"method", "textDocument/didOpen"},
        {"params", {{"textDocument", {{"uri", uri}, {"version", 0}, {"text", text}}}}}});
  // A digit of the world's first box, or of the script's first action, comes and goes.
  const std::size_t at =
      inScript ? text.find('{', text.find("on_")) + 1 : text.find(' ', text.find("\nadd box ") + 9);
  int version = 0;
  for ([[maybe_unused]] const auto pass : state) {
    const lsp::Json change{{"text", ++version % 2 == 0 ? text : std::string{text}.insert(at, "1")}};
    send({{"method", "textDocument/didChange"},
          {"params",
           {{"textDocument", {{"uri", uri}, {"version", version}}},
            {"contentChanges", lsp::Json::array({change})}}}});
  }
  state.SetLabel(pathText(world.parent_path().filename()));
}
BENCHMARK_CAPTURE(diagnosticsAfterKeystroke, world, false)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(diagnosticsAfterKeystroke, script, true)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oz::test
