#pragma once

#include <array>
#include <optional>

#include "assets/sources/git_files.hpp"

// Git hands a merge driver or a diff program loose copies of one file. These find the commits that
// the copies came from, and with them the files that lay round them.
namespace oz {

// The full id. None for what names no commit.
std::optional<std::string> findCommit(const Path& top, std::string_view name);

// Those being merged into HEAD. A merge names them in variables before it writes MERGE_HEAD.
std::vector<std::string> commitsBeingMerged(const Path& top);
bool isRebasing(const Path& top);

// The newest commit that gave `file` this blob.
std::optional<std::string> commitWithBlob(const Path& top, const Path& file,
                                          const std::string& blob);
// The one file of HEAD that has these bytes.
std::optional<Path> fileOfHeadLike(const Path& top, const Path& copy);
// Of the base, ours and theirs, in a merge, a rebase, a cherry-pick or a stash.
std::optional<std::array<FileSourcePtr, 3>> treesBeingMerged(const Path& top, const Path& file,
                                                             const std::array<Path, 3>& copies);

// After the file's filters: for one in Git LFS, its pointer.
Result<std::string> asGitStoresIt(const Path& top, const Path& file, std::string_view bytes);

}  // namespace oz
