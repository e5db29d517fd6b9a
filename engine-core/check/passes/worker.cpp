#include "check/passes/worker.hpp"

#include <utility>

#include "check/line_findings.hpp"

namespace oz::check {

Worker::Worker(std::function<void()> onReport)
    : onReport_{std::move(onReport)}, global_{[this](Result<GlobalPass> pass) {
        receive(std::move(pass));
      }} {}

// Each of the two threads hands work to the other.
Worker::~Worker() {
  job_.stop();
}

void Worker::submit(World world) {
  std::optional<World> overtaken;  // freed outside the lock
  {
    const std::lock_guard lock{mutex_};
    overtaken = std::exchange(waiting_, std::move(world));
    status_.localDone = false;
    status_.globalDone = false;
  }
  addStep();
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

void Worker::addStep() {
  job_.add([this](JobControl&) { return step(); },
           [this] {
             if (const auto done = job_.takeIfDone(); done && !*done) publishFailure(done->error());
           });
}

// A new world goes before a pass of an earlier one.
Result<void> Worker::step() {
  std::unique_lock lock{mutex_};
  std::optional<World> world = std::exchange(waiting_, std::nullopt);
  auto pass = world ? std::nullopt : std::exchange(received_, std::nullopt);
  lock.unlock();
  if (world) {
    if (!checker_) checker_.emplace();
    global_.outdate();
    ReportPtr report = checker_->checkLocal(*std::move(world));
    publish(std::move(report), checker_->reach());
    global_.submit(checker_->globalPass());
  } else if (pass && checker_) {
    if (!*pass) return pass->error();
    ReportPtr report = checker_->take(**std::move(pass));
    publish(std::move(report), checker_->reach());
  }
  return {};
}

void Worker::receive(Result<GlobalPass> pass) {
  std::optional<Result<GlobalPass>> overtaken;  // freed outside the lock
  {
    const std::lock_guard lock{mutex_};
    overtaken = std::exchange(received_, std::move(pass));
  }
  addStep();
}

// The last findings stand, and the next edit starts the checks afresh.
void Worker::publishFailure(const Error& error) {
  checker_.reset();
  const ReportPtr last = latest();
  Report report = last ? *last : Report{World{}};
  std::vector<Finding> notice;
  LineFindings{report.world, ItemId::None, notice}.warn(
      "check-incomplete", "The checks could not finish. " + error.message);
  report.findings.insert(report.findings.begin(), shareFindings(std::move(notice)).front());
  report.counts = countFindings(report.findings);
  report.stage = Stage::Global;
  publish(std::make_shared<const Report>(std::move(report)), nullptr);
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
