#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/sources/file_source.hpp"

namespace oz {

// Runs git in the folder and returns what it prints. A failure carries git's own words.
Result<std::string> runGit(const Path& folder, std::vector<std::string> arguments);

// The top of the work tree that holds the folder.
Result<Path> gitTop(const Path& folder);

// A file that differs between HEAD and the index.
struct StagedChange {
  std::optional<Path> before;  // none for a new file
  std::optional<Path> after;   // none for a deleted one
};

// What the next commit holds, and what HEAD does. Links, submodules, files kept in Git LFS and
// whatever lies outside the work tree come from the disk.
struct GitStates {
  FileSourcePtr index;
  FileSourcePtr head;  // without files before the first commit
  std::vector<Path> headFiles;
  std::vector<StagedChange> changes;
};

Result<GitStates> readGitStates(const Path& top);

}  // namespace oz
