#include "commands.hpp"

#include <fmt/core.h>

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

}  // namespace oz::tool
