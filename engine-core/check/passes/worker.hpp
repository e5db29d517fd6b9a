#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "check/passes/checker.hpp"
#include "check/passes/global_runner.hpp"

namespace oz::check {

// Runs the checks off the caller's thread. Each world gets its local pass at once, and then the
// global one, on a second thread, which a newer world cancels.
class Worker {
 public:
  // `onReport` is called on the worker's thread after each new report: wake the UI with it.
  explicit Worker(std::function<void()> onReport = {});
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Never waits for a check. Of the worlds that have not been started, only the newest is kept.
  void submit(World world);

  struct Status {
    ReportPtr report;  // the newest; none before the first
    // From the latest global pass, so of an earlier world until that is done. May be none. It is
    // large, so it is no part of a report, which a panel or a finding may hold for long.
    std::shared_ptr<const nav::Reach> reach;
    // Whether each pass is done for the world that was submitted last.
    bool localDone = true;
    bool globalDone = true;
  };
  Status status() const;
  ReportPtr latest() const { return status().report; }

  // Waits until the last world has come this far: for scripts, tests and screenshots.
  ReportPtr waitFor(Stage stage) const;

 private:
  void addStep();
  Result<void> step();
  void receive(Result<GlobalPass> pass);
  void publishFailure(const Error& error);
  void publish(ReportPtr report, std::shared_ptr<const nav::Reach> reach);

  std::function<void()> onReport_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  std::optional<World> waiting_;
  std::optional<Result<GlobalPass>> received_;
  Status status_;
  std::optional<Checker> checker_;  // of the job's thread; none after a failure
  Job<void> job_;
  GlobalRunner global_;
};

}  // namespace oz::check
