#include "files/disk_watch.hpp"

#include <algorithm>
#include <chrono>

namespace oz::editor {

void DiskWatch::watch(const AssetsPtr& assets) {
  // A look ends only by failing, and is then begun again.
  const bool failed = job_.takeIfDone().has_value();
  if (std::exchange(assets_, assets) == assets && !failed) return;
  job_.cancel();
  job_.add([this, assets](JobControl& control) {
    if (assets) keepLooking(assets, control);
    return Result<void>{};
  });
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

void DiskWatch::keepLooking(const AssetsPtr& assets, JobControl& control) {
  using Clock = JobControl::Clock;
  constexpr Clock::duration kShortestPause = std::chrono::milliseconds{250};
  constexpr Clock::duration kLongestPause = std::chrono::seconds{3};
  // A large game is looked at less often, to stay far below 1% of a core.
  constexpr int kRestPerWork = 300;
  Clock::duration pause = kShortestPause;
  while (control.restUntil(Clock::now() + pause)) {
    const Clock::time_point start = Clock::now();
    look(assets);
    pause = std::clamp((Clock::now() - start) * kRestPerWork, kShortestPause, kLongestPause);
  }
}

}  // namespace oz::editor
