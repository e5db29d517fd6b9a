#include "check/passes/worker.hpp"

#include <utility>

#include "check/passes/checker.hpp"
#include "check/passes/global_runner.hpp"

namespace oz::check {

Worker::Worker(std::function<void()> onReport)
    : onReport_{std::move(onReport)}, thread_{[this] { run(); }} {}

Worker::~Worker() {
  {
    const std::lock_guard lock{mutex_};
    stopping_ = true;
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
  GlobalRunner global{[this](GlobalPass pass) { receive(std::move(pass)); }};
  for (;;) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return stopping_ || waiting_ || received_; });
    if (stopping_) return;
    std::optional<World> world = std::exchange(waiting_, std::nullopt);
    std::optional<GlobalPass> pass = world ? std::nullopt : std::exchange(received_, std::nullopt);
    lock.unlock();
    const bool isEdit = world.has_value();
    if (isEdit) global.outdate();
    ReportPtr report =
        isEdit ? checker.checkLocal(*std::move(world)) : checker.take(*std::move(pass));
    publish(std::move(report), checker.reach());
    if (isEdit) global.submit(checker.globalPass());
  }
}

void Worker::receive(GlobalPass pass) {
  std::optional<GlobalPass> overtaken;  // freed outside the lock
  {
    const std::lock_guard lock{mutex_};
    overtaken = std::exchange(received_, std::move(pass));
  }
  changed_.notify_all();
}

void Worker::publish(ReportPtr report, std::shared_ptr<const nav::Reach> reach) {
  {
    const std::lock_guard lock{mutex_};
    status_.localDone = !waiting_.has_value();
    status_.globalDone = status_.localDone && report->stage == Stage::Global;
    // The earlier ones are then freed outside the lock.
    status_.report.swap(report);
    status_.reach.swap(reach);
  }
  changed_.notify_all();
  if (onReport_) onReport_();
}

}  // namespace oz::check
