#include "check/passes/global_runner.hpp"

#include <utility>

#include "collision/solids.hpp"
#include "system/memory.hpp"

namespace oz::check {
namespace {

constexpr std::chrono::milliseconds kQuickGlobalPass{20};
constexpr std::chrono::milliseconds kPauseInEdits{50};
// Quick passes take no more of a core than one part in this many.
constexpr int kTimePerQuickPass = 3;

// The floors of a large world are the peak of the editor's memory. They come in blocks too large to
// reuse what edits have freed.
constexpr std::size_t kLargeWorldItems = 30'000;

}  // namespace

void GlobalRunner::outdate() {
  std::optional<GlobalPass> overtaken;  // freed outside the lock
  const std::lock_guard lock{mutex_};
  overtaken.swap(waiting_);
  if (!isQuick() || Clock::now() - beganAt_ > kQuickGlobalPass) job_.cancel();
}

void GlobalRunner::submit(GlobalPass pass) {
  {
    const std::lock_guard lock{mutex_};
    waiting_ = std::move(pass);
    submittedAt_ = Clock::now();
  }
  job_.add([this](JobControl& control) { return run(control); },
           [this] {
             if (const auto done = job_.takeIfDone(); done && !*done) deliver_(done->error());
           });
}

bool GlobalRunner::isQuick() const {
  return took_ && *took_ < kQuickGlobalPass;
}

GlobalRunner::Clock::time_point GlobalRunner::dueAt() {
  const std::lock_guard lock{mutex_};
  if (!took_) return submittedAt_;
  return isQuick() ? beganAt_ + kTimePerQuickPass * *took_ : submittedAt_ + kPauseInEdits;
}

// A pass that came after the cancelling is left to the next run.
std::optional<GlobalPass> GlobalRunner::takePass(const JobControl& control) {
  const std::lock_guard lock{mutex_};
  if (control.cancelled() || !waiting_) return std::nullopt;
  beganAt_ = Clock::now();
  return std::exchange(waiting_, std::nullopt);
}

Result<void> GlobalRunner::run(JobControl& control) {
  control.restUntil(dueAt());
  std::optional<GlobalPass> pass = takePass(control);
  if (!pass) return {};
  runWholeRules(*pass);
  if (!control.cancelled()) {
    deliver_(*pass);
    const bool isLarge = pass->solids->world().ids().size() > kLargeWorldItems;
    if (isLarge) returnFreedMemory();
    runRouteRules(*pass, control.cancelled());
    if (isLarge && pass->routed) returnFreedMemory();
  }
  {
    const std::lock_guard lock{mutex_};
    took_ = pass->routed ? Clock::now() - beganAt_ : Clock::duration::max();
  }
  if (pass->routed) deliver_(*std::move(pass));
  return {};
}

}  // namespace oz::check
