#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "assets/assets.hpp"

namespace oz::editor {

// Looks for changes to a world's file and assets on a thread of its own. It compares contents,
// because a changed file can keep its size and time.
class DiskWatch {
 public:
  // `onChange` is called on that thread.
  explicit DiskWatch(std::function<void()> onChange);
  ~DiskWatch();
  DiskWatch(const DiskWatch&) = delete;
  DiskWatch& operator=(const DiskWatch&) = delete;

  void watch(AssetsPtr assets);

  // Each is true once for a change. The world's also comes when watching begins, and after a save.
  bool takeWorldChange() { return worldChanged_.exchange(false); }
  bool takeAssetChange() { return assetsChanged_.exchange(false); }

 private:
  void run();
  void look(const AssetsPtr& assets);

  std::function<void()> onChange_;
  std::mutex mutex_;
  std::condition_variable wake_;
  AssetsPtr assets_;
  bool stopping_ = false;
  std::atomic<bool> worldChanged_{false};
  std::atomic<bool> assetsChanged_{false};
  std::size_t lastSeen_ = 0;
  std::size_t lastReported_ = 0;
  std::thread thread_;
};

}  // namespace oz::editor
