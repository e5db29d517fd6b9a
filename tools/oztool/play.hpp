#pragma once

#include "commands.hpp"

namespace oz::tool {

Result<void> dumpSolids(const WorldArgument& argument);
Result<void> playInputs(const WorldArgument& argument, const std::string& inputsFile);
Result<void> printRoute(const WorldArgument& argument);

}  // namespace oz::tool
