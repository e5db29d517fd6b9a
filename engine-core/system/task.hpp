#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <thread>
#include <utility>

namespace oz {

// One job on a thread of its own, whose result the UI picks up without waiting.
template <typename T>
class Task {
 public:
  using Job = std::function<T(const std::atomic<bool>& cancelled)>;

  Task() = default;
  ~Task() { cancel(); }
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  // Until its result has been taken.
  bool isBusy() const { return thread_.joinable(); }

  // `wake` is called on that thread when the result is there.
  void start(Job job, std::function<void()> wake) {
    cancel();
    cancelled_ = false;
    thread_ = std::thread{[this, job = std::move(job), wake = std::move(wake)] {
      result_ = job(cancelled_);
      done_ = true;
      if (wake) wake();
    }};
  }

  std::optional<T> takeIfDone() { return done_ ? waitFor() : std::nullopt; }

  std::optional<T> waitFor() {
    if (thread_.joinable()) thread_.join();
    done_ = false;
    return std::exchange(result_, std::nullopt);
  }

  void cancel() {
    cancelled_ = true;
    waitFor();
  }

 private:
  std::optional<T> result_;
  std::atomic<bool> done_{false};
  std::atomic<bool> cancelled_{false};
  std::thread thread_;
};

}  // namespace oz
