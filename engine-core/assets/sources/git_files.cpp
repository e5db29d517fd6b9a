#include "assets/sources/git_files.hpp"

#include <map>

#include "base/text.hpp"
#include "system/process.hpp"

namespace oz {
namespace {

struct GitEntry {
  std::string object;
  bool onDisk = false;  // a link or a submodule
};
using GitEntries = std::map<std::string, GitEntry, std::less<>>;  // by path under the top

// Both `ls-files --stage` and `ls-tree` print: mode, two words, a tab, the path, a NUL.
GitEntries readGitEntries(std::string_view listing, std::size_t objectWord) {
  GitEntries entries;
  for (const std::string_view record : split(listing, '\0')) {
    const std::size_t tab = record.find('\t');
    const auto words = splitAtSpaces(record.substr(0, tab));
    if (tab == std::string_view::npos || words.size() < 3) continue;
    entries[std::string{record.substr(tab + 1)}] = {std::string{words[objectWord]},
                                                    !words[0].starts_with("100")};
  }
  return entries;
}

class GitFiles final : public FileSource {
 public:
  GitFiles(Path top, GitEntries entries) : top_{std::move(top)}, entries_{std::move(entries)} {}

  Result<std::string> read(const Path& file) const override {
    const auto name = nameInGit(file);
    if (!name) return disk_->read(file);
    const auto entry = entries_.find(*name);
    if (entry == entries_.end()) return Error{printable(*name) + ": git does not hold this file"};
    Result<std::string> bytes = runGit(top_, {"cat-file", "blob", entry->second.object});
    if (bytes && bytes->starts_with("version https://git-lfs")) return disk_->read(file);
    return bytes;
  }

  std::vector<FolderEntry> list(const Path& folder) const override {
    const auto name = nameInGit(folder);
    if (!name) return disk_->list(folder);
    const std::string prefix = name->empty() ? "" : *name + "/";
    std::map<std::string, bool> children;
    for (auto entry = entries_.lower_bound(prefix);
         entry != entries_.end() && entry->first.starts_with(prefix); ++entry) {
      const std::size_t slash = entry->first.find('/', prefix.size());
      children[entry->first.substr(prefix.size(), slash - prefix.size())] =
          slash != std::string::npos ||
          (entry->second.onDisk && !disk_->isFile(top_ / pathFromText(entry->first)));
    }
    std::vector<FolderEntry> listing;
    listing.reserve(children.size());
    for (const auto& [child, isFolder] : children) listing.push_back({child, isFolder});
    return listing;
  }

  std::optional<std::string> stamp(const Path& file) const override {
    const auto name = nameInGit(file);
    if (!name) return disk_->stamp(file);
    const auto entry = entries_.find(*name);
    if (entry == entries_.end()) return std::nullopt;
    return entry->second.object;
  }

 private:
  // None for a path that the disk answers for.
  std::optional<std::string> nameInGit(const Path& path) const {
    const Path relative = path.lexically_normal().lexically_relative(top_);
    if (relative.empty() || *relative.begin() == "..") return std::nullopt;
    std::string name;
    for (const Path& part : relative) {
      if (part.empty() || part == ".") continue;
      name += (name.empty() ? "" : "/") + pathText(part);
      const auto entry = entries_.find(name);
      if (entry != entries_.end() && entry->second.onDisk) return std::nullopt;
    }
    return name;
  }

  Path top_;
  GitEntries entries_;
  FileSourcePtr disk_ = diskFiles();
};

std::vector<StagedChange> readStagedChanges(const Path& top, std::string_view listing) {
  std::vector<StagedChange> changes;
  const auto fields = split(listing, '\0');
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    const std::string_view status = fields[at];
    StagedChange change;
    if (!status.starts_with('A')) change.before = top / pathFromText(fields[at + 1]);
    if (status.starts_with('R') && at + 2 < fields.size()) ++at;
    if (!status.starts_with('D')) change.after = top / pathFromText(fields[at + 1]);
    changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

Result<std::string> runGit(const Path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  Result<ProcessResult> run = runProcess({std::move(arguments), folder});
  if (!run) return run.error();
  if (run->exitCode != 0) return Error{"git: " + printable(trim(run->errors))};
  return std::move(run->output);
}

Result<Path> gitTop(const Path& folder) {
  // The way up, and not the top itself, so that a folder reached through a link keeps its name.
  const Result<std::string> up = runGit(folder, {"rev-parse", "--show-cdup"});
  if (!up) return up.error();
  if (up->empty()) return Error{"git: this is not a work tree"};
  return absolutePath(folder / pathFromText(trim(*up)));
}

Result<GitStates> readGitStates(const Path& top) {
  const auto staged = runGit(top, {"ls-files", "--stage", "-z"});
  if (!staged) return staged.error();
  const auto changed =
      runGit(top, {"diff", "--cached", "--name-status", "--find-renames", "--no-ext-diff", "-z"});
  if (!changed) return changed.error();

  GitEntries head;
  if (runGit(top, {"rev-parse", "--verify", "--quiet", "HEAD"})) {
    const auto committed = runGit(top, {"ls-tree", "-r", "-z", "HEAD"});
    if (!committed) return committed.error();
    head = readGitEntries(*committed, 2);
  }
  GitStates states;
  for (const auto& entry : head) states.headFiles.push_back(top / pathFromText(entry.first));
  states.changes = readStagedChanges(top, *changed);
  states.index = std::make_shared<GitFiles>(top, readGitEntries(*staged, 1));
  states.head = std::make_shared<GitFiles>(top, std::move(head));
  return states;
}

}  // namespace oz
