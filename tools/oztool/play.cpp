#include "play.hpp"

#include <fmt/core.h>

#include "collision/engine_solids.hpp"
#include "nav/route.hpp"
#include "play/inputs.hpp"

namespace oz::tool {

Result<void> dumpSolids(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const Result<EngineSolids> list = engineSolids(*world);
  if (!list) return Error{fmt::format("{}: {}", argument.world, list.error().message)};
  fmt::print("{}", toJson(*list));
  return {};
}

Result<void> playInputs(const WorldArgument& argument, const std::string& inputsFile) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const Result<std::string> text = readFile(pathFromText(inputsFile));
  if (!text) return text.error();
  const Solids solids{*world};
  const Result<play::Inputs> inputs =
      play::readInputs(*text, inputsFile, play::spawnOf(solids).yaw);
  if (!inputs) return inputs.error();
  const play::Course course{inputs->pixels ? Solids{*world, inputs->pixels} : solids};
  fmt::print("{}", play::feetJson(play::replay(course, *inputs)));
  return {};
}

Result<void> printRoute(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const Result<play::Inputs> route = nav::missionRoute(*nav::computeReach(Solids{*world}));
  if (!route) return Error{fmt::format("{}: no route: {}", argument.world, route.error().message)};
  if (!route->movement.headBob) {
    fmt::print(stderr, "oztool: {}: this route works only with head bob off\n", argument.world);
  }
  fmt::print("{}", play::toJson(*route));
  return {};
}

}  // namespace oz::tool
