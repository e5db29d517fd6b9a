#pragma once

#include "commands.hpp"

namespace oz::tool {

struct ExportArguments {
  std::string out;
  bool bundle = false;
  bool package = false;
  bool dryRun = false;
};

Result<void> exportWorld(const WorldArgument& argument, const ExportArguments& how);

}  // namespace oz::tool
