#include <fmt/core.h>

#include "base/text.hpp"
#include "commands.hpp"
#include "nav/route/route.hpp"
#include "play/game/stepping.hpp"
#include "system/progress_line.hpp"

namespace oz::tool {

Result<void> playInputs(const WorldArgument& argument, const std::string& inputsFile, bool game) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const Result<std::string> text = readFile(pathFromText(inputsFile));
  if (!text) return text.error();
  const Solids solids{*world};
  const Result<play::Inputs> inputs =
      play::readInputs(*text, printable(inputsFile), play::spawnOf(solids).yaw);
  if (!inputs) return inputs.error();
  const Solids played = inputs->pixels ? Solids{*world, inputs->pixels} : solids;
  if (game || inputs->game) {
    fmt::print("{}", play::toJson(play::replayGame(played, *inputs)));
  } else {
    fmt::print("{}", play::feetJson(play::replay(play::Course{played}, *inputs)));
  }
  return {};
}

Result<void> printRoute(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const Result<play::Inputs> route = withProgress(
      "Looking for the way", [&] { return nav::missionRoute(*nav::computeReach(Solids{*world})); });
  if (!route) return fileError(pathFromText(argument.world), "no route: " + route.error().message);
  if (!route->movement.headBob) {
    fmt::print(stderr, "oztool: {}: this route works only with head bob off\n",
               printable(argument.world));
  }
  fmt::print("{}", play::toJson(*route));
  return {};
}

}  // namespace oz::tool
