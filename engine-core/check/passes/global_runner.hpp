#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "check/passes/global_pass.hpp"

namespace oz::check {

// Runs global passes on a thread of its own. Parts of one cannot be cancelled and take as long as
// the world is large, so no local pass may queue behind it.
class GlobalRunner {
 public:
  // `deliver` is called on that thread after each of a pass's two steps.
  explicit GlobalRunner(std::function<void(GlobalPass)> deliver);
  ~GlobalRunner();
  GlobalRunner(const GlobalRunner&) = delete;
  GlobalRunner& operator=(const GlobalRunner&) = delete;

  // The world has changed. Quick passes run through, so that the Reach view follows a drag. Slow
  // ones are cancelled, so that they do not hold their memory beside the local pass.
  void outdate();
  // After outdate. A slow pass waits for a pause in the edits.
  void submit(GlobalPass pass);

 private:
  using Clock = std::chrono::steady_clock;

  bool isQuick() const;
  Clock::time_point dueAt() const;
  std::optional<GlobalPass> takePass();
  void run();

  std::function<void(GlobalPass)> deliver_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<GlobalPass> waiting_;
  Clock::time_point submittedAt_;
  Clock::time_point beganAt_;
  std::optional<Clock::duration> took_;  // the last pass; endless if it was cancelled
  bool stopping_ = false;
  std::atomic<bool> cancelled_{false};
  std::thread thread_;
};

}  // namespace oz::check
