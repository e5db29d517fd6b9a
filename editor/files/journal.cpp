#include "files/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "base/text.hpp"
#include "files/journal_format.hpp"
#include "files/storage.hpp"

namespace oz::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kJournalExtension = ".journal";
// Past this, the records give way to one with the whole text.
constexpr std::size_t kMostAppendedBytes = std::size_t{16} << 20U;

Path lockOf(const Path& journal) {
  return Path{journal}.replace_extension(".lock");
}

void removeJournal(const Path& journal) {
  std::error_code ignored;
  fs::remove(journal, ignored);
  fs::remove(lockOf(journal), ignored);
}

std::FILE* openToAppend(const Path& file) {
#ifdef _WIN32
  return _wfopen(file.c_str(), L"abN");
#else
  return std::fopen(file.c_str(), "abe");
#endif
}

// A journal holds its world twice, and may be larger than readFile allows.
std::string journalBytes(const Path& file) {
  constexpr std::uintmax_t kLargestJournal = std::uintmax_t{256} << 20U;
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
    return !file.second.after || isOnDisk(file.first, *file.second.after);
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

Result<void> Journal::start(const Workspace& workspace) {
  std::error_code ignored;
  stream_.reset();
  fs::create_directories(folder_, ignored);
  if (!lock_) {
    std::random_device random;
    file_ = folder_ / fmt::format("{:08x}{:08x}{}", random(), random(), kJournalExtension);
    lock_ = FileLock::tryTake(lockOf(file_));
  }
  if (Result<void> written = writeFileAtomically(file_, journalStart(workspace)); !written)
    return written;
  stream_.reset(openToAppend(file_));
  world_ = workspace.place().file;
  base_ = workspace.diskText();
  appendedBytes_ = 0;
  return {};
}

Result<void> Journal::follow(const Workspace& workspace) {
  if (folder_.empty()) return {};
  if (!workspace.isDirty()) {
    discard();
    return {};
  }
  const Document before = std::exchange(written_, workspace.history().document());
  const bool continues = stream_ && appendedBytes_ < kMostAppendedBytes &&
                         world_ == workspace.place().file && base_ == workspace.diskText();
  if (!continues) return start(workspace);

  const std::string record = journalStep(written_.since(before), workspace);
  appendedBytes_ += record.size();
  if (std::fwrite(record.data(), 1, record.size(), stream_.get()) == record.size() &&
      std::fflush(stream_.get()) == 0)
    return {};
  return start(workspace);
}

void Journal::discard() {
  if (file_.empty()) return;
  std::error_code ignored;
  stream_.reset();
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

Result<Workspace> recover(const Recovery& recovery) {
  const auto saved = [&] {
    const auto assets = std::make_shared<const Assets>(
        diskFiles(), locateWorld(*diskFiles(), recovery.file, recovery.root));
    return Workspace{World{Document::parse(recovery.base), assets}};
  };
  Workspace workspace =
      recovery.file.empty()
          ? untitledWorkspace(recovery.root.value_or(shippedRoot()), recovery.base)
          : saved();
  workspace.reloadAssets();
  const Result<void> done =
      workspace.edit("Recover unsaved work", [&](Change& draft, const World&) {
        draft.document.assign(recovery.text);
        draft.files = recovery.files;
    draft.isVerbatim = true;
        return Result<void>{};
      });
  if (!done) return done.error();
  return workspace;
}

void discard(const Recovery& recovery) {
  removeJournal(recovery.journal);
}

}  // namespace oz::editor
