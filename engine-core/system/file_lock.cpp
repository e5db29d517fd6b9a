#include "system/file_lock.hpp"

#include <chrono>
#include <thread>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace oz {

std::optional<FileLock> FileLock::tryTake(const Path& file) {
#ifdef _WIN32
  const int handle =
      _wsopen(file.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
  if (handle < 0) return std::nullopt;
  return FileLock{handle};
#else
  const int handle = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (handle < 0) return std::nullopt;
  FileLock lock{handle};
  if (flock(handle, LOCK_EX | LOCK_NB) != 0) return std::nullopt;
  return lock;
#endif
}

std::optional<FileLock> FileLock::takeInTurn(const Path& file) {
  constexpr int kTries = 200;
  constexpr std::chrono::milliseconds kPause{10};
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  for (int attempt = 0; !error && attempt < kTries; ++attempt) {
    if (std::optional<FileLock> lock = tryTake(file)) return lock;
    std::this_thread::sleep_for(kPause);
  }
  return std::nullopt;
}

FileLock::~FileLock() {
  if (handle_ != kNoHandle) close(handle_);
}

FileLock::FileLock(FileLock&& other) noexcept : handle_{std::exchange(other.handle_, kNoHandle)} {}

FileLock& FileLock::operator=(FileLock&& other) noexcept {
  std::swap(handle_, other.handle_);
  return *this;
}

}  // namespace oz
