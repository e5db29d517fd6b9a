#include "files/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "assets/shipped.hpp"
#include "base/text.hpp"
#include "files/journal_format.hpp"
#include "files/new_world.hpp"
#include "format/compare/matcher.hpp"
#include "system/writing.hpp"

namespace oz::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kJournalExtension = ".journal";
// Past this, the records give way to one with the whole text.
constexpr std::size_t kMostAppendedBytes = std::size_t{64} << 20U;

Path lockOf(const Path& journal) {
  return Path{journal}.replace_extension(".lock");
}

void removeJournal(const Path& journal) {
  std::error_code ignored;
  fs::remove(journal, ignored);
  fs::remove(lockOf(journal), ignored);
}

// A journal holds its world twice, and may be larger than readFile allows.
std::string journalBytes(const Path& file) {
  constexpr std::uintmax_t kLargestJournal = std::uintmax_t{1} << 30U;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  std::string bytes(error ? 0 : std::min(size, kLargestJournal), '\0');
  std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes));
  return bytes;
}

bool isOnDisk(const Path& file, const std::string& bytes) {
  const Result<std::string> onDisk = readFile(file);
  return onDisk && *onDisk == bytes;
}

// The editor may have been stopped between a save and the removal of its journal.
bool wasSaved(const Recovery& recovery) {
  const auto saved = [](const auto& file) {
    return file.second.after ? isOnDisk(file.first, *file.second.after)
                             : !diskFiles()->isFile(file.first);
  };
  return !recovery.file.empty() && isOnDisk(recovery.file, recovery.text) &&
         std::all_of(recovery.files.begin(), recovery.files.end(), saved);
}

void inspectJournal(const Path& journal, Leftovers& leftovers) {
  std::optional<FileLock> lock = FileLock::tryTake(lockOf(journal));
  if (!lock) return;  // its editor is running
  ReadJournal read = readJournal(journalBytes(journal));
  const std::string name = printable(pathText(journal));
  if (read.fault == ReadJournal::Fault::Newer) {
    leftovers.messages.push_back(name +
                                 ": was written by a newer OzEdit, and is left for that one.");
    return;
  }
  if (read.fault == ReadJournal::Fault::Damaged) {
    const Path aside = Path{journal} += ".damaged";
    std::error_code ignored;
    fs::copy_file(journal, aside, fs::copy_options::overwrite_existing, ignored);
    fs::resize_file(journal, read.soundBytes, ignored);
    leftovers.messages.push_back(fmt::format(
        "{}: is damaged, and was set aside as {}.{}", name, printable(pathText(aside.filename())),
        read.recovery ? " The edits before the damage can be recovered." : ""));
  }
  lock.reset();
  if (!read.recovery || wasSaved(*read.recovery)) return removeJournal(journal);
  read.recovery->journal = journal;
  leftovers.recoveries.push_back(*std::move(read.recovery));
}

}  // namespace

// A journal that holds work is only ever replaced by one that is safe on disk already.
Result<void> Journal::start(const Workspace& workspace) {
  appendedBytes_ = 0;
  const std::string bytes = journalHeader() + wholeRecord(workspace);
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  if (!file_.empty()) return writeFileAtomically(file_, bytes);
  std::random_device random;
  file_ = folder_ / fmt::format("{:08x}{:08x}{}", random(), random(), kJournalExtension);
  lock_ = FileLock::tryTake(lockOf(file_));
  return appendToFile(file_, bytes);
}

void Journal::syncSoon() {
  while (syncs_.takeIfDone()) {
  }
  if (isSyncDue_.exchange(true)) return;
  syncs_.add([this, file = file_](JobControl&) -> Result<void> {
    isSyncDue_ = false;
    syncToDisk(file);
    return {};
  });
}

Result<void> Journal::follow(const Workspace& workspace) {
  if (folder_.empty()) return {};
  if (!workspace.isDirty()) {
    discard();
    return {};
  }
  const Document before = std::exchange(written_, workspace.history().document());
  const Change::Files files = std::exchange(writtenFiles_, workspace.history().pendingFiles());
  const bool keepsBase =
      world_ == workspace.place().file && sameBytes(base_, workspace.sharedDiskText());
  world_ = workspace.place().file;
  base_ = workspace.sharedDiskText();
  bool isAppended = false;
  if (isSound_ && appendedBytes_ < kMostAppendedBytes) {
    const std::string record =
        keepsBase ? stepRecord(written_.since(before), files, workspace) : wholeRecord(workspace);
    appendedBytes_ += record.size();
    isAppended = appendToFile(file_, record).has_value();
  }
  Result<void> kept = isAppended ? Result<void>{} : start(workspace);
  isSound_ = kept.has_value();
  if (kept) syncSoon();
  return kept;
}

void Journal::waitForDisk() {
  while (syncs_.waitFor()) {
  }
}

void Journal::discard() {
  if (file_.empty()) return;
  syncs_.cancel();
  isSyncDue_ = false;
  isSound_ = false;
  std::error_code ignored;
  fs::remove(file_, ignored);
  lock_.reset();
  removeJournal(std::exchange(file_, {}));
}

Leftovers findLeftovers(const Path& folder) {
  std::vector<std::pair<fs::file_time_type, Path>> journals;
  for (const FolderEntry& entry : diskFiles()->list(folder)) {
    if (entry.isFolder || !entry.name.ends_with(kJournalExtension)) continue;
    const Path file = folder / pathFromText(entry.name);
    std::error_code ignored;
    journals.emplace_back(fs::last_write_time(file, ignored), file);
  }
  std::sort(journals.rbegin(), journals.rend());
  Leftovers leftovers;
  for (const auto& journal : journals) inspectJournal(journal.second, leftovers);
  return leftovers;
}

Workspace recover(const Recovery& recovery) {
  const auto saved = [&] {
    const auto assets = std::make_shared<const Assets>(
        diskFiles(), locateWorld(*diskFiles(), recovery.file, recovery.root));
    return Workspace{World{Document::parse(recovery.base), assets}};
  };
  Workspace workspace = recovery.file.empty()
                            ? untitledWorkspace(recovery.root.value_or(shippedRoot()),
                                                recovery.base, recovery.starter)
                            : saved();
  workspace.reloadAssets();
  Change work{.document = workspace.world().document(), .files = recovery.files};
  reassign(work.document, recovery.text);
  workspace.take("Recover unsaved work", std::move(work));
  return workspace;
}

void discard(const Recovery& recovery) {
  removeJournal(recovery.journal);
}

}  // namespace oz::editor
