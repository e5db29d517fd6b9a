#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/assets.hpp"

// Finds a path by the folders' listings, so that Windows and Linux agree on letter case.
namespace oz::check {

struct SearchPlace {
  Path folder;
  bool byOpening = false;  // the game's validator only opens files under an absolute world path
};

struct PathMatch {
  enum class Status : std::uint8_t { Exact, WrongCase, Missing, Absolute };
  Status status = Status::Missing;
  std::string spelling;  // as on disk, with `/`
};

// The folders under GameData/Worlds, and whether the game can load a world of exactly this name.
// Both need a game root.
std::vector<std::string_view> worldNames(const Assets& assets);
bool worldExists(const Assets& assets, std::string_view name);

// `\` reads as `/`.
PathMatch matchPath(const Assets& assets, std::string_view path,
                    std::span<const SearchPlace> places);

}  // namespace oz::check
