#include "system/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/interrupt.hpp"

namespace oz {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;

std::error_code lastSystemError() {
  return {errno, std::generic_category()};
}

// Unlike fs::canonical, this also follows a link whose target does not exist yet.
Path linkTarget(Path path) {
  std::error_code ignored;
  for (int hops = 0; hops < kMostLinks && fs::is_symlink(path, ignored); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

#ifdef _WIN32
// It is written under a name of its own, and cannot be removed while it is open.
std::FILE* openTemporary(const Path& name) {
  return _wfopen(name.c_str(), L"wb");
}

bool giveName(std::FILE* /*file*/, const Path& /*name*/) {
  return true;
}

bool syncFile(std::FILE* file) {
  return _commit(_fileno(file)) == 0;
}

bool mayWrite(const Path& path) {
  constexpr int kWriteAccess = 2;
  return _waccess(path.c_str(), kWriteAccess) == 0;
}

std::error_code replaceFile(const Path& from, const Path& to) {
  const DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  if (MoveFileExW(from.c_str(), to.c_str(), how)) return {};
  return {static_cast<int>(GetLastError()), std::system_category()};
}

Path programFile() {
  constexpr DWORD kLongestPath = 32768;
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), kLongestPath));
  return name;
}
#else
// Where the file system allows, it has no name until it is whole, so that a kill leaves nothing.
std::FILE* openTemporary(const Path& name) {
  constexpr mode_t kUsualMode = 0666;
  const int handle = open(name.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kUsualMode);
  return handle < 0 ? std::fopen(name.c_str(), "wbxe") : fdopen(handle, "wb");
}

bool giveName(std::FILE* file, const Path& name) {
  const std::string self = fmt::format("/proc/self/fd/{}", fileno(file));
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0 ||
         errno == EEXIST;
}

bool syncFile(std::FILE* file) {
  return fsync(fileno(file)) == 0;
}

bool mayWrite(const Path& path) {
  return access(path.c_str(), W_OK) == 0;
}

std::error_code replaceFile(const Path& from, const Path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return lastSystemError();
  // The rename outlives a power cut only once the folder is synced. Not every file system can.
  const int folder = open(to.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return {};
}

Path programFile() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}
#endif

std::error_code writeSynced(const Path& path, std::string_view bytes) {
  std::FILE* file = openTemporary(path);
  if (!file) return lastSystemError();
  const bool written =
      bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  std::error_code error;
  if (!written || std::fflush(file) != 0 || !syncFile(file) || !giveName(file, path))
    error = lastSystemError();
  if (std::fclose(file) != 0 && !error) error = lastSystemError();
  return error;
}

}  // namespace

Path pathFromText(std::string_view utf8) {
#ifdef _WIN32
  // Bytes that are not UTF-8 become U+FFFD here, where the standard conversion throws.
  const int size = static_cast<int>(utf8.size());
  std::wstring wide(utf8.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
  return wide;
#else
  return utf8;
#endif
}

std::string pathText(const Path& path) {
#ifdef _WIN32
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
#else
  return path.native();
#endif
}

Path absolutePath(const Path& path) {
  std::error_code ignored;
  const Path normal = fs::absolute(path.empty() ? "." : path, ignored).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

bool isUnder(const Path& file, const Path& folder) {
  return pathText(file).starts_with(pathText(folder / ""));
}

Error fileError(const Path& path, std::string_view cause) {
  return errorAt({.file = pathText(path)}, cause);
}

Result<std::string> readFile(const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) return fileError(path, "no such file");
  if (error) return fileError(path, "cannot be read: " + error.message());
  if (fs::is_directory(status)) return fileError(path, "is a folder, not a file");
  if (!fs::is_regular_file(status)) return fileError(path, "is not a regular file");
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return fileError(path, "cannot be read: " + error.message());
  if (size > limits::kFileBytes) return fileError(path, "is over the limit of 64 MiB a file");

  std::ifstream stream{path, std::ios::binary};
  if (!stream) return fileError(path, "cannot be read: " + lastSystemError().message());
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  if (stream.bad()) return fileError(path, "cannot be read: " + lastSystemError().message());
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

Result<void> checkWritable(const Path& path) {
  constexpr fs::perms kAnyWriter =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (!fs::exists(old)) return {};
  if (!fs::is_regular_file(old))
    return fileError(path, "cannot be written: it is not a regular file");
  // The system lets root write anything.
  if ((old.permissions() & kAnyWriter) == fs::perms::none || !mayWrite(path))
    return fileError(path, "cannot be written: it is read-only");
  return {};
}

Result<void> writeFileAtomically(const Path& path, std::string_view bytes) {
  if (Result<void> writable = checkWritable(path); !writable) return writable;
  std::error_code ignored;
  const Path target = linkTarget(fs::absolute(path, ignored));
  const fs::file_status old = fs::status(target, ignored);
  const Path temporary =
      target.parent_path() / fmt::format(".ozedit-{:08x}.tmp", std::random_device{}());
  const Uninterrupted whole;
  std::error_code error = writeSynced(temporary, bytes);
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!error) error = replaceFile(temporary, target);
  if (!error) return {};
  fs::remove(temporary, ignored);
  return fileError(path, "cannot be written: " + error.message());
}

void removeLeftTemporaries(const Path& folder) {
  // A writer renames its file at once, so one that has lain this long is nobody's.
  constexpr std::chrono::seconds kAbandoned{2};
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
       entry.increment(error)) {
    const std::string name = pathText(entry->path().filename());
    if (!name.starts_with(".ozedit-") || !name.ends_with(".tmp")) continue;
    std::error_code ignored;
    if (fs::file_time_type::clock::now() - entry->last_write_time(ignored) > kAbandoned)
      fs::remove(entry->path(), ignored);
  }
}

Path programFolder() {
  return programFile().parent_path();
}

Path resourceFolder() {
  return programFolder().parent_path() / "share" / "ozedit";
}

}  // namespace oz
