#pragma once

#include <optional>
#include <string>

#include "assets/assets.hpp"

// What is missing on disk, the game seeks in the packages under System/Data.
namespace oz {

struct PackagedFile {
  Path package;
  std::string entry;
};

// The entry that stands in for a file under the game root: the one named by its path without
// GameData/, else by its base name alone, else by its path without its first folder.
std::optional<PackagedFile> findPackaged(const Assets& assets, const Path& file);

// Where the packed files with this extension would lie.
std::vector<Path> packagedFiles(const Assets& assets, std::string_view extension);

Result<std::string> readPackaged(const Assets& assets, const PackagedFile& file);

}  // namespace oz
