#pragma once

#include <map>
#include <set>
#include <string>

#include "world/world.hpp"

// Which files a world needs: the one answer for Save as, export and Run in the game.
namespace oz {

struct NeededFile {
  Path file;
  // How the game comes to it. Both may hold.
  bool fromFolder = false;
  bool fromRoot = false;
  bool mustBeLoose = false;  // the game does not read it rightly from a package
  bool isSource = false;     // only the editor reads it
};

struct WorldFiles {
  std::map<std::string, NeededFile>
      files;  // by their path in a game root, without the world's text
  // These hold paths as they are written.
  std::set<std::string> missing;
  std::set<std::string> outside;      // absolute, or leading out of the game root
  std::set<std::string> ownFromRoot;  // they name the world's own folder by its place in the root
};

// The world's scripts, mission and NPC types, and all that it and they refer to.
WorldFiles filesOf(const World& world);

// "GameData/Worlds/<Name>/".
std::string worldFolderInRoot(const WorldPlace& place);

// What the world would take up in another place besides these files, and the scripts there that
// share a name with one of them.
std::vector<Path> straysAround(const Document& document, const WorldPlace& place,
                               const LaidFiles& files, const std::set<std::string>& missing);

}  // namespace oz
