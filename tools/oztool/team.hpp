#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

// The commands for maps in git.
namespace oz::tool {

struct MergeArguments {
  std::string base;
  std::string ours;
  std::string theirs;
  std::string path;
  std::size_t markerSize = 7;
};

// It fails, with OURS written, when something is left to do.
Result<void> mergeFiles(const MergeArguments& arguments);
Result<void> regenerateWorld(const WorldArgument& argument);
Result<void> setUpGit();

struct DiffArguments {
  std::vector<std::string> worlds;  // OLD and NEW, or what git gives a diff program
  std::string root;
  std::string format = "text";
  std::string image;
  bool fromGit = false;
  bool skipsChecks = false;
};

Result<void> printDiff(const DiffArguments& arguments);

}  // namespace oz::tool
