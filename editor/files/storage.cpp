#include "files/storage.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "export/record.hpp"
#include "format/compare/matcher.hpp"
#include "system/file_lock.hpp"
#include "system/writing.hpp"
#include "world/packaged.hpp"

namespace oz::editor {
namespace {

using Outcome = Pulled::Outcome;

std::optional<FileLock> takeTurn(const Path& file, const Path& lockFolder) {
  if (lockFolder.empty()) return std::nullopt;
  std::error_code ignored;
  const std::string name = pathText(std::filesystem::weakly_canonical(file, ignored));
  return FileLock::takeInTurn(lockFolder / (checksumOfBytes(name) + ".lock"));
}

// What an edited file is to hold. A script that has changed on disk keeps those changes too.
Result<FileBytes> bytesToSave(const Path& path, const Change::File& pending,
                              const Path& ownFolder) {
  Result<std::string> read = readFile(path);
  if (!read) return pending.after;
  const FileBytes onDisk = sharedBytes(*std::move(read));
  // Another world may have come to need a shared file that we added, or have added it too.
  const bool isShared = !isUnder(path, ownFolder);
  const bool isScript = path.extension() == ".ozls";
  if (isShared && (!pending.after || (!pending.before && !isScript))) return onDisk;
  if (sameBytes(onDisk, pending.before) || sameBytes(onDisk, pending.after)) return pending.after;
  if (!pending.after) return onDisk;
  if (isScript && pending.before) {
    Merged merged = mergeLines(*pending.before, *pending.after, *onDisk, Side::Mine);
    if (merged.clashes.empty()) return sharedBytes(std::move(merged.text));
  }
  return fileError(path,
                   "was changed both here and on disk. Undo that edit, or move the file aside");
}

// Texts are merged in one encoding.
std::string narrowed(const std::string& bytes) {
  return decodeUtf16(bytes).value_or(bytes);
}

}  // namespace

Result<Pulled> pullFromDisk(Workspace& workspace, std::optional<Side> winner) {
  const Path& file = workspace.place().file;
  if (workspace.isUntitled() || isPackaged(workspace.world().assets())) return Pulled{};
  const bool isGone = !diskFiles()->isFile(file);
  workspace.noteFileGone(isGone);
  if (isGone) return Pulled{Outcome::Gone};
  Result<std::string> theirs = readFile(file);
  if (!theirs) return theirs.error();
  if (*theirs == workspace.diskText()) return Pulled{};
  if (const Result<void> fits = checkWorldText(*theirs, pathText(file)); !fits) return fits.error();

  workspace.commitPreview();
  Change taken{workspace.world().document()};
  const std::string mine = taken.document.text();
  const bool hadEdits = mine != workspace.diskText();
  Merged merged{*theirs};
  if (hadEdits) {
    merged = mergeTexts(narrowed(workspace.diskText()), narrowed(mine), narrowed(*theirs),
                        winner.value_or(Side::Mine));
  }
  if (!merged.clashes.empty() && !winner)
    return Pulled{Outcome::Clashed, std::move(merged.clashes)};
  reassign(taken.document, merged.text);
  workspace.take(hadEdits ? "Merge changes from disk" : "Reload from disk", std::move(taken));
  workspace.noteDiskText(*std::move(theirs));
  return Pulled{hadEdits ? Outcome::Merged : Outcome::Reloaded};
}

Result<Pulled> save(Workspace& workspace, const Path& lockFolder) {
  workspace.commitPreview();
  if (isPackaged(workspace.world().assets()))
    return Error{"A package is read-only. Save it as text, under another name."};
  const WorldPlace place = workspace.place();
  const std::optional<FileLock> turn = takeTurn(place.file, lockFolder);
  Result<Pulled> pulled = pullFromDisk(workspace);
  if (!pulled || pulled->outcome == Outcome::Clashed) return pulled;

  const FileBytes text = sharedBytes(workspace.world().document().text());
  LaidFiles files{{place.file, text}};
  for (const auto& [path, pending] : workspace.history().pendingFiles()) {
    const Result<FileBytes> bytes = bytesToSave(path, pending, place.folder);
    if (!bytes) return bytes.error();
    files[path] = *bytes;
  }
  if (const Result<void> written = writeTogether(files); !written) return written.error();
  removeLeftTemporaries(place.folder);
  workspace.noteSaved(*text);
  return pulled;
}

Result<void> saveAs(Workspace& workspace, CopyPlan plan) {
  const WorldPlace& from = plan.relocation.from;
  // An edited file that stays where it is is saved as ever.
  for (const auto& [path, pending] : workspace.history().pendingFiles()) {
    if (plan.relocation.placeOf(path) != path || !plan.files.contains(path)) continue;
    const Result<FileBytes> bytes = bytesToSave(path, pending, from.folder);
    if (!bytes) return bytes.error();
    plan.files[path] = *bytes;
  }
  if (Result<void> written = writeTogether(plan.files); !written) return written;
  workspace.take("Take the copy's own names", std::move(plan.change));
  workspace.noteSaved(workspace.world().document().text());
  workspace.moveTo(plan.relocation);
  return {};
}

}  // namespace oz::editor
