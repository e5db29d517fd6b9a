#include "check/worker.hpp"

#include <chrono>
#include <utility>

#include "check/checker.hpp"

namespace oz::check {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kQuickGlobalPass{20};

}  // namespace

Worker::Worker(std::function<void()> onReport)
    : onReport_{std::move(onReport)}, thread_{[this] { run(); }} {}

Worker::~Worker() {
  {
    const std::lock_guard lock{mutex_};
    stopping_ = true;
    outdated_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::submit(World world) {
  std::optional<World> overtaken;  // freed outside the lock
  {
    const std::lock_guard lock{mutex_};
    overtaken = std::exchange(waiting_, std::move(world));
    status_.localDone = false;
    status_.globalDone = false;
    outdated_ = true;
  }
  changed_.notify_all();
}

Worker::Status Worker::status() const {
  const std::lock_guard lock{mutex_};
  return status_;
}

ReportPtr Worker::waitFor(Stage stage) const {
  std::unique_lock lock{mutex_};
  changed_.wait(lock,
                [&] { return stage == Stage::Local ? status_.localDone : status_.globalDone; });
  return status_.report;
}

void Worker::run() {
  Checker checker;
  const std::atomic<bool> never{false};
  Clock::time_point globalEnded;
  Clock::duration globalTook = Clock::duration::max();
  while (std::optional<World> world = takeWorld()) {
    publish(checker.checkLocal(std::move(*world)));
    // A drag would cancel every global pass. A quick one is let through now and then, so that the
    // Reach view follows.
    const Clock::time_point began = Clock::now();
    const bool due = globalTook < kQuickGlobalPass && began - globalEnded > 2 * globalTook;
    const std::atomic<bool>& cancelled = due ? never : outdated_;
    if (cancelled) continue;
    publish(checker.checkWhole());
    if (cancelled) continue;
    ReportPtr report = checker.checkRoutes(cancelled);
    if (!report) continue;
    globalEnded = Clock::now();
    globalTook = globalEnded - began;
    publish(std::move(report));
  }
}

std::optional<World> Worker::takeWorld() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return stopping_ || waiting_.has_value(); });
  if (stopping_) return std::nullopt;
  outdated_ = false;
  return std::exchange(waiting_, std::nullopt);
}

void Worker::publish(ReportPtr report) {
  {
    const std::lock_guard lock{mutex_};
    status_.localDone = !waiting_.has_value();
    status_.globalDone = status_.localDone && report->stage == Stage::Global;
    // The earlier report is then freed outside the lock.
    status_.report.swap(report);
  }
  changed_.notify_all();
  if (onReport_) onReport_();
}

}  // namespace oz::check
