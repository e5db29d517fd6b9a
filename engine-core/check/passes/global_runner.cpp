#include "check/passes/global_runner.hpp"

#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "collision/solids.hpp"

namespace oz::check {
namespace {

constexpr std::chrono::milliseconds kQuickGlobalPass{20};
constexpr std::chrono::milliseconds kPauseInEdits{50};
// Quick passes take no more of a core than one part in this many.
constexpr int kTimePerQuickPass = 3;

// The floors of a large world are the peak of the editor's memory. They come in blocks too large to
// reuse what edits have freed, which glibc would otherwise keep.
void makeRoomFor([[maybe_unused]] const GlobalPass& pass) {
#ifdef __GLIBC__
  constexpr std::size_t kLargeWorldItems = 30'000;
  if (pass.solids->world().ids().size() > kLargeWorldItems) malloc_trim(0);
#endif
}

}  // namespace

GlobalRunner::GlobalRunner(std::function<void(GlobalPass)> deliver)
    : deliver_{std::move(deliver)}, thread_{[this] { run(); }} {}

GlobalRunner::~GlobalRunner() {
  {
    const std::lock_guard lock{mutex_};
    stopping_ = true;
    cancelled_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void GlobalRunner::outdate() {
  std::optional<GlobalPass> overtaken;  // freed outside the lock
  const std::lock_guard lock{mutex_};
  overtaken.swap(waiting_);
  if (!isQuick() || Clock::now() - beganAt_ > kQuickGlobalPass) cancelled_ = true;
}

void GlobalRunner::submit(GlobalPass pass) {
  {
    const std::lock_guard lock{mutex_};
    waiting_ = std::move(pass);
    submittedAt_ = Clock::now();
  }
  changed_.notify_one();
}

bool GlobalRunner::isQuick() const {
  return took_ && *took_ < kQuickGlobalPass;
}

GlobalRunner::Clock::time_point GlobalRunner::dueAt() const {
  if (!took_) return submittedAt_;
  return isQuick() ? beganAt_ + kTimePerQuickPass * *took_ : submittedAt_ + kPauseInEdits;
}

std::optional<GlobalPass> GlobalRunner::takePass() {
  std::unique_lock lock{mutex_};
  while (!stopping_ && (!waiting_ || Clock::now() < dueAt())) {
    if (waiting_) {
      changed_.wait_until(lock, dueAt());
    } else {
      changed_.wait(lock);
    }
  }
  if (stopping_) return std::nullopt;
  cancelled_ = false;
  beganAt_ = Clock::now();
  return std::exchange(waiting_, std::nullopt);
}

void GlobalRunner::run() {
  while (std::optional<GlobalPass> pass = takePass()) {
    runWholeRules(*pass);
    if (!cancelled_) {
      deliver_(*pass);
      makeRoomFor(*pass);
      runRouteRules(*pass, cancelled_);
    }
    {
      const std::lock_guard lock{mutex_};
      took_ = pass->routed ? Clock::now() - beganAt_ : Clock::duration::max();
    }
    if (pass->routed) deliver_(*std::move(pass));
  }
}

}  // namespace oz::check
