#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

namespace oz::tool {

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

Result<void> writeTextures(const std::string& folder);

}  // namespace oz::tool
