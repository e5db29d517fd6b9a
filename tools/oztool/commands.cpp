#include "commands.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "collision/engine_solids.hpp"
#include "format/ozone/statement_json.hpp"
#include "system/progress_line.hpp"

namespace oz::tool {

Result<World> openWorld(const WorldArgument& argument) {
  std::optional<Path> root;
  if (!argument.root.empty()) root = pathFromText(argument.root);
  Result<World> world = withProgress("Reading " + argument.world,
                                     [&] { return loadWorld(pathFromText(argument.world), root); });
  if (world && world->ids().empty()) {
    fmt::print(stderr,
               "oztool: {}: the game reads no statement in this file. worldcheck says why\n",
               printable(argument.world));
  }
  return world;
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
