#include "commands.hpp"

#include <fmt/core.h>

#include "collision/engine_solids.hpp"
#include "format/statement_json.hpp"

namespace oz::tool {

Result<World> openWorld(const WorldArgument& argument) {
  std::optional<Path> root;
  if (!argument.root.empty()) root = pathFromText(argument.root);
  return loadWorld(pathFromText(argument.world), root);
}

Result<void> dumpStatements(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  fmt::print("{}", statementsJson(world->document()));
  return {};
}

Result<void> dumpSolids(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const Result<EngineSolids> list = engineSolids(*world);
  if (!list) return fileError(pathFromText(argument.world), list.error().message);
  fmt::print("{}", toJson(*list));
  return {};
}

}  // namespace oz::tool
