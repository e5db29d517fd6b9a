#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "files/workspace.hpp"
#include "system/file_lock.hpp"
#include "system/job.hpp"

// Unsaved work, kept outside the user's repository so that a crash or a kill loses no finished
// edit, and a power cut only what came while the disk was being synced. docs/files.md gives the
// format.
namespace oz::editor {

// One running editor's journal. It exists only while there is unsaved work.
class Journal {
 public:
  // With no folder, nothing is kept.
  explicit Journal(Path folder = {}) : folder_{std::move(folder)} {}

  // Call it after every finished edit, undo and save. After an error the next call starts afresh.
  Result<void> follow(const Workspace& workspace);
  // Until all that was followed is safe from a power cut.
  void waitForDisk();
  // The work was saved or given up.
  void discard();

 private:
  Result<void> start(const Workspace& workspace);
  void syncSoon();

  Path folder_;
  Path file_;
  std::optional<FileLock> lock_;
  bool isSound_ = false;  // it ends in a whole record
  Document written_;
  Change::Files writtenFiles_;
  Path world_;
  FileBytes base_;
  std::size_t appendedBytes_ = 0;
  std::atomic<bool> isSyncDue_{false};
  Job<void> syncs_;
};

// What an editor that is no longer running left behind.
struct Recovery {
  Path journal;
  Path file;  // empty for an untitled world
  std::optional<Path> root;
  std::string base;  // the file's text as that editor knew it
  std::string text;
  Change::Files files;
  LaidFiles starter;  // what an untitled world began with
};

struct Leftovers {
  std::vector<Recovery> recoveries;  // the newest first
  std::vector<std::string> messages;
};

// A damaged journal is set aside. Files that are not journals are left alone.
Leftovers findLeftovers(const Path& folder);
// The world as of the last finished edit, as one undo step on the text that it began from.
Workspace recover(const Recovery& recovery);
void discard(const Recovery& recovery);

}  // namespace oz::editor
