#pragma once

#include <array>
#include <string>

#include "assets/sources/file_source.hpp"

// The merge driver. Git calls it once for each file that both sides have changed, in no useful
// order, so each call finds the three commits for itself and works out its own file from them.
namespace oz::edit {

struct MergeRequest {
  std::array<Path, 3> files;  // the base, ours and theirs
  Path path;                  // of the file in the work tree; git's own three have no telling names
  std::size_t markerSize = 7;
};

struct MergedFile {
  std::string bytes;
  std::string unfinished;  // what is left for the mapper to do; empty when nothing is
};

// Of a world, a script, a terrain's source or a terrain's chunk. It writes nothing.
Result<MergedFile> mergeFile(const MergeRequest& request);

}  // namespace oz::edit
