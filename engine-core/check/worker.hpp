#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "check/report.hpp"

namespace oz::check {

// Runs the checks on a thread of its own. Each world gets its local pass first, then the global
// one, which a newer world cancels.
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
    // Whether each pass is done for the world that was submitted last.
    bool localDone = true;
    bool globalDone = true;
  };
  Status status() const;
  ReportPtr latest() const { return status().report; }

  // Waits until the last world has come this far: for scripts, tests and screenshots.
  ReportPtr waitFor(Stage stage) const;

 private:
  void run();
  std::optional<World> takeWorld();
  void publish(ReportPtr report);

  std::function<void()> onReport_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  std::optional<World> waiting_;
  Status status_;
  bool stopping_ = false;
  std::atomic<bool> outdated_{false};  // a world is waiting, or the worker is to stop
  std::thread thread_;
};

}  // namespace oz::check
