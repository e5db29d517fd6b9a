#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "world/world.hpp"

// What the commands do. Only main.cpp knows the command-line parser.
namespace oz::tool {

struct WorldArgument {
  std::string world;
  std::string root;
};

Result<World> openWorld(const WorldArgument& argument);

Result<void> dumpStatements(const WorldArgument& argument);
Result<void> dumpSolids(const WorldArgument& argument);
Result<void> printCost(const WorldArgument& argument);

Result<void> playInputs(const WorldArgument& argument, const std::string& inputsFile, bool game);
Result<void> printRoute(const WorldArgument& argument);

struct ExportArguments {
  std::string out;
  bool bundle = false;
  bool package = false;
  bool dryRun = false;
  bool force = false;
};

Result<void> exportWorld(const WorldArgument& argument, const ExportArguments& how);

struct ShotArguments {
  std::string out;
  std::vector<std::string> cameras;
  std::string resolution = "1280x720";
  std::string view = "game";
  std::string seconds = "0";
  bool markers = false;
  bool raw = false;
};

// What is wrong with an option's value; empty when nothing is.
std::string cameraFault(const std::string& text);
std::string resolutionFault(const std::string& text);
std::string viewFault(const std::string& text);
std::string secondsFault(const std::string& text);

// The arguments have passed the tests above.
Result<void> takeShots(const WorldArgument& argument, const ShotArguments& shot);

Result<void> writeTextures(const std::string& folder, bool force);

}  // namespace oz::tool
