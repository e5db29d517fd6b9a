#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "world/world.hpp"

// Writing a world out for the game. An export is planned first, so that it can be shown, and then
// written whole or not at all.
namespace oz::edit {

enum class ExportKind : std::uint8_t { Plain, Bundle, Package };

struct WorldFiles {
  std::map<std::string, Path> files;  // by their path in a game root; the world's text is not here
  std::set<std::string> missing;      // as written
};

// The world's scripts, and the assets that it and they refer to. A reference that leads out of the
// game root is refused by name.
Result<WorldFiles> filesOf(const World& world);
// "GameData/Worlds/<Name>/".
std::string worldFolderInRoot(const World& world);

struct ExportPlan {
  Path folder;
  std::map<std::string, std::string> files;  // their bytes, by their path under the folder
  std::vector<std::string> contents;         // for a package, its entries; else the files
  std::vector<Path> replaced;                // those that exist with other bytes
  std::set<std::string> missing;
};

// `target` is a file, or for a bundle a folder. It reads, and writes nothing.
Result<ExportPlan> planExport(const World& world, ExportKind kind, const Path& target);
// After a failure, every file is as it was.
Result<void> writeExport(const ExportPlan& plan);

}  // namespace oz::edit
