#pragma once

#include <optional>
#include <string>

#include "base/result.hpp"
#include "world/world.hpp"

// Each command lives in a file of its own; only main.cpp knows the command-line parser.
namespace oz::tool {

struct WorldArgument {
  std::string world;
  std::string root;
};

Result<World> openWorld(const WorldArgument& argument);

Result<void> dumpStatements(const WorldArgument& argument);

}  // namespace oz::tool
