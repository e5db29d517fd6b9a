#include "files/disk_watch.hpp"

#include <algorithm>
#include <chrono>

namespace oz::editor {

DiskWatch::DiskWatch(std::function<void()> onChange)
    : onChange_{std::move(onChange)}, thread_{[this] { run(); }} {}

DiskWatch::~DiskWatch() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void DiskWatch::watch(AssetsPtr assets) {
  const std::scoped_lock lock{mutex_};
  assets_ = std::move(assets);
}

void DiskWatch::look(const AssetsPtr& assets) {
  const Result<std::string> bytes = readFile(assets->place().file);
  const std::size_t seen = std::hash<std::string>{}(bytes ? *bytes : bytes.error().message);
  // Another program may be half way through writing it: wait until it has held still.
  const bool heldStill = std::exchange(lastSeen_, seen) == seen;
  const bool worldChanged = heldStill && std::exchange(lastReported_, seen) != seen;
  const bool assetsChanged = assets->isOutdated();
  if (worldChanged) worldChanged_ = true;
  if (assetsChanged) assetsChanged_ = true;
  if ((worldChanged || assetsChanged) && onChange_) onChange_();
}

void DiskWatch::run() {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kShortestPause = std::chrono::milliseconds{250};
  constexpr Clock::duration kLongestPause = std::chrono::seconds{3};
  // A large game is looked at less often, to stay far below 1% of a core.
  constexpr int kRestPerWork = 300;
  Clock::duration pause = kShortestPause;
  std::unique_lock lock{mutex_};
  while (!wake_.wait_for(lock, pause, [this] { return stopping_; })) {
    const AssetsPtr assets = assets_;
    lock.unlock();
    const Clock::time_point start = Clock::now();
    if (assets) look(assets);
    pause = std::clamp((Clock::now() - start) * kRestPerWork, kShortestPause, kLongestPause);
    lock.lock();
  }
}

}  // namespace oz::editor
