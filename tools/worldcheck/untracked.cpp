#include "untracked.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/text.hpp"
#include "check/passes/new_findings.hpp"

namespace oz::worldcheck {
namespace {

constexpr std::size_t kMostNamedFiles = 3;

// The index, and the disk where that has nothing. It notes what the disk gave.
class WithUntracked final : public FileSource {
 public:
  explicit WithUntracked(FileSourcePtr index) : index_{std::move(index)} {}

  Result<std::string> read(const Path& file) const override {
    return (index_->isFile(file) ? index_ : disk_)->read(file);
  }

  std::vector<FolderEntry> list(const Path& folder) const override {
    const std::vector<FolderEntry> staged = index_->list(folder);
    const std::vector<FolderEntry> onDisk = disk_->list(folder);
    std::vector<FolderEntry> both;
    std::ranges::set_union(staged, onDisk, std::back_inserter(both), {}, &FolderEntry::name,
                           &FolderEntry::name);
    return both;
  }

  std::optional<std::string> stamp(const Path& file) const override {
    if (std::optional<std::string> staged = index_->stamp(file)) return staged;
    std::optional<std::string> onDisk = disk_->stamp(file);
    const std::scoped_lock lock{mutex_};
    if (onDisk) used_.insert(file.lexically_normal());
    return onDisk;
  }

  std::vector<Path> used() const {
    const std::scoped_lock lock{mutex_};
    return {used_.begin(), used_.end()};
  }

 private:
  FileSourcePtr index_;
  FileSourcePtr disk_ = diskFiles();
  mutable std::mutex mutex_;
  mutable std::set<Path> used_;
};

// Those that the message names, else those that it names without an extension, else all.
std::vector<Path> filesMeant(const std::vector<Path>& files, std::string_view message) {
  for (const auto part : {&Path::filename, &Path::stem}) {
    std::vector<Path> named = files;
    std::erase_if(named, [&](const Path& file) {
      return message.find(pathText((file.*part)())) == message.npos;
    });
    if (!named.empty()) return named;
  }
  return files;
}

std::string adviceOn(const std::vector<Path>& files, const Path& top) {
  std::vector<std::string> names;
  for (const Path& file : std::span{files}.first(std::min(files.size(), kMostNamedFiles))) {
    names.push_back(shownPath(file));
  }
  const bool isIgnored =
      runGit(top, {"check-ignore", "--quiet", "--", pathText(files.front())}).has_value();
  const bool several = files.size() > 1;
  return fmt::format("{}{} {} on disk, but {}, so nobody else will have {}. Run git add{}",
                     join(names, ", "), files.size() > names.size() ? " and more" : "",
                     several ? "are" : "is", isIgnored ? "ignored by git" : "not added to git",
                     several ? "them" : "it", isIgnored ? " --force" : "");
}

}  // namespace

void nameUntrackedFiles(Outcome& outcome, const Comparison& comparison, const Path& world,
                        const Job& job) {
  const std::string others =
      runGit(comparison.top, {"ls-files", "--others", "--directory"}).value_or("");
  if (others.empty()) return;
  const auto files = std::make_shared<WithUntracked>(comparison.tree.files);
  const Outcome onDisk = outcomeOf(outcome.path, loadWorld(world, job.options.root, files), job);
  const std::vector<Path> used = files->used();
  if (used.empty()) return;
  const std::vector<check::FindingPtr> ended = check::findingsNotIn(
      {onDisk.document, onDisk.findings}, {outcome.document, outcome.findings});
  const std::set<check::FindingPtr> isEnded{ended.begin(), ended.end()};
  std::map<std::string, std::string> adviceByMessage;
  for (check::FindingPtr& finding : outcome.findings) {
    if (!isEnded.contains(finding) || finding->severity == check::Severity::Info) continue;
    std::string& advice = adviceByMessage[finding->message];
    if (advice.empty()) advice = adviceOn(filesMeant(used, finding->message), comparison.top);
    check::Finding named = *finding;
    named.message = advice;
    named.cause = advice;
    named.fixes.clear();
    finding = std::make_shared<const check::Finding>(std::move(named));
  }
}

}  // namespace oz::worldcheck
