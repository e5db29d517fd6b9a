#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/sources/file_source.hpp"

namespace oz {

// Runs git in the folder and returns what it prints. A failure carries git's own words.
Result<std::string> runGit(const Path& folder, std::vector<std::string> arguments);

// The top of the work tree that holds the folder.
Result<Path> gitTop(const Path& folder);

// The files of git's index or of a commit, as a checkout would have them. Links are followed within
// that state. A file in Git LFS comes from the repository's own store, or stays its pointer:
// nothing is fetched. Submodules, and whatever lies outside the work tree, come from the disk.
struct GitTree {
  FileSourcePtr files;
  std::vector<Path> names;
  std::map<Path, Path> links;  // to where each leads in the end
};

Result<GitTree> readGitIndex(const Path& top);
Result<GitTree> readGitCommit(const Path& top, const std::string& commit);

}  // namespace oz
