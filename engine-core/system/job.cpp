#include "system/job.hpp"

namespace oz {

void JobControl::setProgress(float share) {
  constexpr float kSmallestShown = 0.01F;
  if (cancelled_ || share - progress_ < kSmallestShown) return;
  progress_ = share;
  if (wake_) wake_();
}

bool JobControl::restUntil(Clock::time_point time) {
  std::unique_lock lock{mutex_};
  return !changed_.wait_until(lock, time, [&] { return cancelled_.load(); });
}

Error caughtError() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return {"There is not enough memory"};
  } catch (const std::exception& error) {
    return {std::string{"A fault in the program: "} + error.what()};
  }
}

}  // namespace oz
