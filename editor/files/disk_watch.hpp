#pragma once

#include <atomic>
#include <functional>

#include "assets/assets.hpp"
#include "system/job.hpp"

namespace oz::editor {

// Looks for changes to a world's file and assets on a thread of its own. It compares contents,
// because a changed file can keep its size and time.
class DiskWatch {
 public:
  // `onChange` is called on that thread.
  explicit DiskWatch(std::function<void()> onChange) : onChange_{std::move(onChange)} {}

  void watch(const AssetsPtr& assets);

  // Each is true once for a change. The world's also comes when watching begins, and after a save.
  bool takeWorldChange() { return worldChanged_.exchange(false); }
  bool takeAssetChange() { return assetsChanged_.exchange(false); }

 private:
  void keepLooking(const AssetsPtr& assets, JobControl& control);
  void look(const AssetsPtr& assets);

  std::function<void()> onChange_;
  AssetsPtr assets_;
  std::atomic<bool> worldChanged_{false};
  std::atomic<bool> assetsChanged_{false};
  std::size_t lastSeen_ = 0;
  std::size_t lastReported_ = 0;
  Job<void> job_;
};

}  // namespace oz::editor
