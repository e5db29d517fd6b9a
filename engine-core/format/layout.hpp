#pragma once

#include <string>
#include <string_view>

#include "system/files.hpp"

// Where the game keeps its files. A root is the folder that holds GameData/.
namespace oz {

inline constexpr std::string_view kDataFolderName = "GameData";
inline constexpr std::string_view kWorldFileName = "World.ozone";
inline constexpr std::string_view kPackedWorldPrefix = "world_";

inline Path dataFolderOf(const Path& root) {
  return root / kDataFolderName;
}

inline Path worldsFolderOf(const Path& root) {
  return dataFolderOf(root) / "Worlds";
}

inline Path npcTypesFolderOf(const Path& root) {
  return dataFolderOf(root) / "Pawn" / "PawnDefs";
}

inline Path packagesFolderOf(const Path& root) {
  return root / "System" / "Data";
}

// A world as a package, which the game loads when the world has no folder.
inline Path packedWorldFile(const Path& root, std::string_view name) {
  const std::string file = std::string{kPackedWorldPrefix}.append(name).append(".ozone");
  return packagesFolderOf(root) / "Zones" / pathFromText(file);
}

// As a world would write it.
inline std::string materialPath(std::string_view name) {
  return std::string{"GameData/Materials/"}.append(name).append(".ozmat");
}

}  // namespace oz
