#include "assets/sources/git_files.hpp"

#include <algorithm>

#include "base/lfs.hpp"
#include "base/text.hpp"
#include "system/process.hpp"

namespace oz {
namespace {

// As Linux counts them. Past that, the links run in a circle.
constexpr int kMostLinkHops = 40;

struct GitEntry {
  enum class Type : std::uint8_t { File, Link, Submodule };
  Type type = Type::File;
  std::string object;
  Path target;  // of a link, as it is written
};
using GitEntries = std::map<std::string, GitEntry, std::less<>>;  // by path under the top

// Both `ls-files --stage` and `ls-tree` print: mode, two words, a tab, the path, a NUL.
Result<GitEntries> readGitEntries(const Path& top, std::string_view listing,
                                  std::size_t objectWord) {
  GitEntries entries;
  for (const std::string_view record : split(listing, '\0')) {
    const std::size_t tab = record.find('\t');
    const auto words = splitAtSpaces(record.substr(0, tab));
    if (tab == std::string_view::npos || words.size() < 3) continue;
    GitEntry entry{.object = std::string{words[objectWord]}};
    if (words[0] == "160000") entry.type = GitEntry::Type::Submodule;
    if (words[0] == "120000") {
      const Result<std::string> target = runGit(top, {"cat-file", "blob", entry.object});
      if (!target) return target.error();
      entry.type = GitEntry::Type::Link;
      entry.target = pathFromText(*target);
    }
    entries[std::string{record.substr(tab + 1)}] = std::move(entry);
  }
  return entries;
}

Path lfsStoreOf(const Path& top) {
  const std::string repository = runGit(top, {"rev-parse", "--git-common-dir"}).value_or("");
  const std::string storage = runGit(top, {"config", "lfs.storage"}).value_or("lfs");
  return top / pathFromText(trim(repository)) / pathFromText(trim(storage)) / "objects";
}

// Where the store keeps the file that a pointer stands for.
std::optional<Path> lfsObject(const Path& store, std::string_view pointer) {
  constexpr std::string_view kLead = "\noid sha256:";
  constexpr std::size_t kDigits = 64;
  const std::size_t lead = pointer.find(kLead);
  if (lead == pointer.npos) return std::nullopt;
  const std::string_view id = pointer.substr(lead + kLead.size(), kDigits);
  if (id.size() < kDigits || id.find_first_not_of("0123456789abcdef") != id.npos)
    return std::nullopt;
  return store / id.substr(0, 2) / id.substr(2, 2) / id;
}

class GitFiles final : public FileSource {
 public:
  GitFiles(const Path& top, GitEntries entries)
      : top_{top}, lfsStore_{lfsStoreOf(top)}, entries_{std::move(entries)} {}

  Result<std::string> read(const Path& file) const override {
    const Found found = follow(file);
    if (!found.name) return disk_->read(found.path);
    const GitEntry* entry = fileCalled(*found.name);
    if (!entry) return fileError(file, "git does not hold this file");
    Result<std::string> bytes = runGit(top_, {"cat-file", "blob", entry->object});
    if (!bytes || !isLfsPointer(*bytes)) return bytes;
    const std::optional<Path> stored = lfsObject(lfsStore_, *bytes);
    return stored && disk_->isFile(*stored) ? disk_->read(*stored) : bytes;
  }

  std::vector<FolderEntry> list(const Path& folder) const override {
    const Found found = follow(folder);
    if (!found.name) return disk_->list(found.path);
    const std::string prefix = found.name->empty() ? "" : *found.name + "/";
    std::map<std::string, bool> children;
    for (auto entry = entries_.lower_bound(prefix);
         entry != entries_.end() && entry->first.starts_with(prefix); ++entry) {
      const std::size_t slash = entry->first.find('/', prefix.size());
      children[entry->first.substr(prefix.size(), slash - prefix.size())] =
          slash != std::string::npos || (entry->second.type != GitEntry::Type::File &&
                                         !isFile(top_ / pathFromText(entry->first)));
    }
    std::vector<FolderEntry> listing;
    listing.reserve(children.size());
    for (const auto& [child, isFolder] : children) listing.push_back({child, isFolder});
    return listing;
  }

  std::optional<std::string> stamp(const Path& file) const override {
    const Found found = follow(file);
    if (!found.name) return disk_->stamp(found.path);
    const GitEntry* entry = fileCalled(*found.name);
    return entry ? std::optional{entry->object} : std::nullopt;
  }

  struct Found {
    Path path;
    std::optional<std::string> name;  // under the top; none where the disk answers
  };

  Found follow(const Path& given, int hops = 0) const {
    const Path path = given.lexically_normal();
    const Path relative = path.lexically_relative(top_);
    if (relative.empty() || *relative.begin() == "..") return {path};
    std::string name;
    for (auto part = relative.begin(); part != relative.end(); ++part) {
      if (part->empty() || *part == ".") continue;
      name += (name.empty() ? "" : "/") + pathText(*part);
      const auto entry = entries_.find(name);
      if (entry == entries_.end()) continue;
      if (entry->second.type == GitEntry::Type::Submodule) return {path};
      if (entry->second.type == GitEntry::Type::File || hops == kMostLinkHops) continue;
      Path target = (top_ / pathFromText(name)).parent_path() / entry->second.target;
      while (++part != relative.end()) target /= *part;
      return follow(target, hops + 1);
    }
    return {top_ / pathFromText(name), name};
  }

  const GitEntries& entries() const { return entries_; }

 private:
  const GitEntry* fileCalled(const std::string& name) const {
    const auto entry = entries_.find(name);
    return entry != entries_.end() && entry->second.type == GitEntry::Type::File ? &entry->second
                                                                                 : nullptr;
  }

  Path top_;
  Path lfsStore_;
  GitEntries entries_;
  FileSourcePtr disk_ = diskFiles();
};

Result<GitTree> readGitTree(const Path& top, std::vector<std::string> listCommand,
                            std::size_t objectWord) {
  const Result<std::string> listing = runGit(top, std::move(listCommand));
  if (!listing) return listing.error();
  Result<GitEntries> entries = readGitEntries(top, *listing, objectWord);
  if (!entries) return entries.error();
  const auto files = std::make_shared<GitFiles>(top, *std::move(entries));
  GitTree tree{files};
  for (const auto& [name, entry] : files->entries()) {
    const Path& path = tree.names.emplace_back(top / pathFromText(name));
    if (entry.type == GitEntry::Type::Link) tree.links[path] = files->follow(path).path;
  }
  return tree;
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

Result<GitTree> readGitIndex(const Path& top) {
  return readGitTree(top, {"ls-files", "--stage", "-z"}, 1);
}

Result<GitTree> readGitCommit(const Path& top, const std::string& commit) {
  return readGitTree(top, {"ls-tree", "-r", "-z", commit}, 2);
}

}  // namespace oz
