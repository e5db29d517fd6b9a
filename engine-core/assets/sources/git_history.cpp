#include "assets/sources/git_history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "system/interrupt.hpp"
#include "system/process.hpp"

namespace oz {
namespace {

std::string gitWord(const Path& top, std::vector<std::string> arguments) {
  return std::string{trim(runGit(top, std::move(arguments)).value_or(""))};
}

Path gitOwnFile(const Path& top, const std::string& name) {
  return top / pathFromText(gitWord(top, {"rev-parse", "--git-path", name}));
}

std::string blobIn(const Path& top, const std::string& commit, const Path& file) {
  return gitWord(top, {"rev-parse", "--verify", "--quiet",
                       commit + ":" + pathText(file.lexically_relative(top))});
}

std::string blobOfCopy(const Path& top, const Path& copy) {
  return gitWord(top, {"hash-object", "--no-filters", "--", pathText(absolutePath(copy))});
}

// The last line of a rebase's list is the one at work: "pick ID subject".
std::optional<std::string> commitBeingReplayed(const Path& top) {
  const std::string done = readFile(gitOwnFile(top, "rebase-merge/done")).value_or("");
  const std::vector<std::string_view> words = splitAtSpaces(split(trim(done), '\n').back());
  return words.size() > 1 ? findCommit(top, words[1]) : std::nullopt;
}

}  // namespace

std::optional<std::string> findCommit(const Path& top, std::string_view name) {
  const std::string commit = gitWord(top, {"rev-parse", "--verify", "--quiet", "--end-of-options",
                                           std::string{name} + "^{commit}"});
  return commit.empty() ? std::nullopt : std::optional{commit};
}

std::vector<std::string> commitsBeingMerged(const Path& top) {
  constexpr std::string_view kMergedPrefix = "GITHEAD_";
  std::vector<std::string> commits;
  const std::string heads = readFile(gitOwnFile(top, "MERGE_HEAD")).value_or("");
  for (const std::string_view commit : splitAtSpaces(heads)) commits.emplace_back(commit);
  if (!commits.empty()) return commits;
  for (const std::string& name : environmentNames()) {
    if (!name.starts_with(kMergedPrefix)) continue;
    if (const auto commit = findCommit(top, name.substr(kMergedPrefix.size())))
      commits.push_back(*commit);
  }
  return commits;
}

bool isRebasing(const Path& top) {
  return diskFiles()->isFile(gitOwnFile(top, "rebase-merge/done"));
}

std::optional<std::string> commitWithBlob(const Path& top, const Path& file,
                                          const std::string& blob) {
  const std::string log = gitWord(
      top, {"--literal-pathspecs", "log", "--all", "--reflog", "--full-history", "-m", "-s",
            "--format=%H", "--find-object=" + blob, "--", pathText(file.lexically_relative(top))});
  for (const std::string_view commit : splitAtSpaces(log)) {
    if (blobIn(top, std::string{commit}, file) == blob) return std::string{commit};
  }
  return std::nullopt;
}

std::optional<Path> fileOfHeadLike(const Path& top, const Path& copy) {
  const Result<GitTree> head = readGitCommit(top, "HEAD");
  if (!head) return std::nullopt;
  const std::string blob = blobOfCopy(top, copy);
  const auto isIt = [&](const Path& file) { return head->files->stamp(file) == blob; };
  if (std::ranges::count_if(head->names, isIt) != 1) return std::nullopt;
  return *std::ranges::find_if(head->names, isIt);
}

std::optional<std::array<FileSourcePtr, 3>> treesBeingMerged(const Path& top, const Path& file,
                                                             const std::array<Path, 3>& copies) {
  std::array<std::vector<std::string>, 3> likely{{{}, {"HEAD"}, commitsBeingMerged(top)}};
  for (const std::string& commit : likely[2])
    likely[0].push_back(gitWord(top, {"merge-base", "HEAD", commit}));
  if (const std::optional<std::string> commit = commitBeingReplayed(top)) {
    likely[0].push_back(*commit + "^");
    likely[2].push_back(*commit);
  }
  std::array<FileSourcePtr, 3> trees;
  for (std::size_t side = 0; side < trees.size(); ++side) {
    const std::string blob = blobOfCopy(top, copies[side]);
    const auto holder = std::ranges::find_if(likely[side], [&](const std::string& commit) {
      return !commit.empty() && blobIn(top, commit, file) == blob;
    });
    const std::optional<std::string> commit =
        holder != likely[side].end() ? *holder : commitWithBlob(top, file, blob);
    const Result<GitTree> tree = commit ? readGitCommit(top, *commit) : Result<GitTree>{Error{}};
    if (!tree) return std::nullopt;
    trees[side] = tree->files;
  }
  return trees;
}

Result<std::string> asGitStoresIt(const Path& top, const Path& file, std::string_view bytes) {
  const Path copy = gitOwnFile(top, "OZTOOL_MERGED");
  const Uninterrupted untilItIsRemoved;
  if (Result<void> written = writeFileAtomically(copy, bytes); !written) return written.error();
  const Result<std::string> blob = runGit(
      top,
      {"hash-object", "-w", "--path=" + pathText(file.lexically_relative(top)), pathText(copy)});
  std::error_code ignored;
  std::filesystem::remove(copy, ignored);
  return blob ? runGit(top, {"cat-file", "blob", std::string{trim(*blob)}}) : blob;
}

}  // namespace oz
