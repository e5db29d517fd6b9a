#pragma once

#include <optional>

#include "system/files.hpp"

namespace oz {

// A lock between processes, which the system releases however its holder ends.
class FileLock {
 public:
  // None while another holds it, or when the file cannot be made.
  static std::optional<FileLock> tryTake(const Path& file);
  // Waits for a holder that reads and writes one file. None after two seconds: the write matters
  // more than the lock.
  static std::optional<FileLock> takeInTurn(const Path& file);
  ~FileLock();
  FileLock(FileLock&& other) noexcept;
  FileLock& operator=(FileLock&& other) noexcept;

 private:
  static constexpr int kNoHandle = -1;
  explicit FileLock(int handle) : handle_{handle} {}

  int handle_ = kNoHandle;
};

}  // namespace oz
