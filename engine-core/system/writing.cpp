#include "system/writing.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include "system/interrupt.hpp"

namespace oz {
namespace {

namespace fs = std::filesystem;

struct PlannedWrite {
  Path file;
  std::optional<std::string> old;
  const std::string* bytes = nullptr;
};

Result<void> makeFolders(const Path& folder, std::vector<Path>& made) {
  std::error_code error;
  if (fs::is_directory(folder, error) || folder == folder.parent_path()) return {};
  if (Result<void> above = makeFolders(folder.parent_path(), made); !above) return above;
  if (!fs::create_directory(folder, error))
    return fileError(folder, "cannot be made a folder: " + error.message());
  made.push_back(folder);
  return {};
}

Result<void> putFile(const Path& file, const std::string* bytes) {
  if (bytes) return writeFileAtomically(file, *bytes);
  std::error_code error;
  fs::remove(file, error);
  if (error) return fileError(file, "cannot be removed: " + error.message());
  return {};
}

Result<std::vector<PlannedWrite>> planWrites(
    const std::map<Path, std::shared_ptr<const std::string>>& files) {
  std::vector<PlannedWrite> writes;
  for (const auto& [file, bytes] : files) {
    PlannedWrite write{.file = file, .bytes = bytes.get()};
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) {
      Result<std::string> old = readFile(file);
      if (!old) return old.error();
      write.old = *std::move(old);
    }
    if (bytes ? write.old == *bytes : !write.old) continue;
    if (Result<void> writable = checkWritable(file); !writable) return writable.error();
    writes.push_back(std::move(write));
  }
  // New files go first: they are what fills a disk, and are the easiest to take back.
  std::stable_partition(writes.begin(), writes.end(),
                        [](const PlannedWrite& write) { return !write.old; });
  return writes;
}

void syncOne(const Path& path) {
#ifdef _WIN32
  const int handle = _wopen(path.c_str(), _O_WRONLY);
  if (handle >= 0) _commit(handle);
#else
  const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle >= 0) fsync(handle);
#endif
  if (handle >= 0) close(handle);
}

}  // namespace

Result<void> writeTogether(const std::map<Path, std::shared_ptr<const std::string>>& files) {
  JobControl control;
  return writeTogether(files, control);
}

Result<void> writeTogether(const std::map<Path, std::shared_ptr<const std::string>>& files,
                           JobControl& control) {
  const Result<std::vector<PlannedWrite>> writes = planWrites(files);
  if (!writes) return writes.error();
  const Uninterrupted allOrNone;
  std::vector<Path> madeFolders;
  for (std::size_t count = 0; count < writes->size(); ++count) {
    const PlannedWrite& write = (*writes)[count];
    Result<void> done = makeFolders(absolutePath(write.file).parent_path(), madeFolders);
    control.setProgress(static_cast<float>(count) / static_cast<float>(writes->size()));
    if (control.cancelled()) done = Error{"The writing was stopped"};
    if (done) done = putFile(write.file, write.bytes);
    if (done) continue;
    Error fault = done.error();
    for (std::size_t index = 0; index < count; ++index) {
      const PlannedWrite& made = (*writes)[index];
      const Result<void> undone = putFile(made.file, made.old ? &*made.old : nullptr);
      if (!undone) fault.message += "\nIt was not put back as it was: " + undone.error().message;
    }
    std::error_code ignored;
    for (auto folder = madeFolders.rbegin(); folder != madeFolders.rend(); ++folder)
      fs::remove(*folder, ignored);
    return fault;
  }
  return {};
}

Result<void> writeOverItsKind(const Path& path, std::string_view bytes,
                              std::string_view signature) {
  const Result<std::string> old = readFile(path);
  if (old && !old->empty() && !old->starts_with(signature))
    return fileError(path, "is a file of another kind, and is not replaced");
  return writeFileAtomically(path, bytes);
}

Result<void> appendToFile(const Path& path, std::string_view bytes) {
  std::ofstream stream{path, std::ios::binary | std::ios::app};
  stream.write(bytes.data(), std::ssize(bytes)).flush();
  if (stream) return {};
  return fileError(path, "cannot be written: " + std::generic_category().message(errno));
}

void syncToDisk(const Path& path) {
  syncOne(path);
  syncOne(path.parent_path());
}

Result<void> linkFile(const Path& original, const Path& link) {
  std::error_code error;
#ifdef _WIN32
  fs::create_hard_link(original, link, error);
#else
  fs::create_symlink(original, link, error);
#endif
  if (error) return fileError(link, "cannot be made a link: " + error.message());
  return {};
}

}  // namespace oz
