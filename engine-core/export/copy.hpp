#pragma once

#include <map>
#include <string>
#include <vector>

#include "edit/change.hpp"

// A world in a new place, as Save as makes it: whole, and apart from its original.
namespace oz {

// Where a world's files go, and the names that change on the way.
struct Relocation {
  WorldPlace from;
  WorldPlace to;
  std::map<Path, Path> missionFiles;  // the mission and its objectives, of which it gets its own
  std::map<std::string, std::string> missions;
  std::map<std::string, std::string> objectives;
  std::map<std::string, std::string> triggers;
  std::map<std::string, std::string> paths;  // as written

  Path placeOf(const Path& file) const;
  FileBytes bytesOf(const Path& file, const FileBytes& bytes) const;
};

struct CopyPlan {
  Relocation relocation;
  edit::Change change;        // of the text, where it names its own folder
  LaidFiles files;            // to write, the text among them
  std::vector<Path> foreign;  // those of them that would replace another's
  std::vector<std::string> remarks;
};

// Where the new place has no game root, the old one stays. It reads, and writes nothing.
Result<CopyPlan> planCopy(const World& world, const Path& file);

}  // namespace oz
