#pragma once

#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/places.hpp"
#include "system/process.hpp"

namespace oz::test {

inline const std::string kCaseWorld = "GameData/Worlds/Case/World.ozone";

// Six lines with no error or warning.
inline const std::string kWalledYard =
    "add box 0 0 -0.5 40 1 40 0\n"
    "add box 20.5 0 3 1 8 42 0\n"
    "add box -20.5 0 3 1 8 42 0\n"
    "add box 0 20.5 3 40 8 1 0\n"
    "add box 0 -20.5 3 40 8 1 0\n"
    "playerstart 15 15 0 0\n";

inline ProcessResult runIn(const Path& folder, std::vector<std::string> arguments) {
  const Result<ProcessResult> run = runProcess({std::move(arguments), folder});
  REQUIRE(run.has_value());
  return *run;
}

inline ProcessResult worldcheck(const TempFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), pathText(program("worldcheck")));
  return runIn(folder.path(), std::move(arguments));
}

inline bool holds(std::string_view text, std::string_view part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string_view::npos;
}

}  // namespace oz::test
