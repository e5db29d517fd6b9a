#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "base/result.hpp"

namespace oz {

// What a piece of work sees of its job. One that is made alone is never cancelled.
class JobControl {
 public:
  using Clock = std::chrono::steady_clock;

  // Once it is set the work should return soon, and its result is dropped.
  const std::atomic<bool>& cancelled() const { return cancelled_; }
  // From 0 to 1.
  void setProgress(float share);
  float progress() const { return progress_; }
  // False if the work is cancelled meanwhile.
  bool restUntil(Clock::time_point time);

 private:
  template <typename>
  friend class Job;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> cancelled_{false};
  std::atomic<float> progress_{0};
  std::function<void()> wake_;
};

// The exception that is being handled, in words for the user.
Error caughtError();

// Runs pieces of work in order, on a thread of its own. An exception becomes the work's error.
template <typename T>
class Job {
 public:
  using Work = std::function<Result<T>(JobControl&)>;

  Job() = default;
  ~Job() { stop(); }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // `wake` is called on the job's thread when the work has made progress, and when it is done.
  void add(Work work, std::function<void()> wake = {}) {
    const std::scoped_lock lock{control_.mutex_};
    if (stopped_) return;
    waiting_.emplace_back(std::move(work), std::move(wake));
    if (!thread_.joinable()) thread_ = std::thread{[this] { run(); }};
    control_.changed_.notify_all();
  }

  // Until the last result has been taken.
  bool isBusy() const {
    const std::scoped_lock lock{control_.mutex_};
    return isWorking() || !results_.empty();
  }

  float progress() const { return control_.progress_; }

  // The oldest result.
  std::optional<Result<T>> takeIfDone() {
    const std::scoped_lock lock{control_.mutex_};
    return take();
  }

  // None if there is no work.
  std::optional<Result<T>> waitFor() {
    std::unique_lock lock{control_.mutex_};
    control_.changed_.wait(lock, [&] { return !results_.empty() || !isWorking(); });
    return take();
  }

  // For a result, which stays to be taken, but no longer than this.
  void waitUntil(JobControl::Clock::time_point time) {
    std::unique_lock lock{control_.mutex_};
    control_.changed_.wait_until(lock, time, [&] { return !results_.empty() || !isWorking(); });
  }

  // Drops all work and all results. It does not wait for the work that runs.
  void cancel() {
    const std::scoped_lock lock{control_.mutex_};
    control_.cancelled_ = true;
    control_.progress_ = 0;
    waiting_.clear();
    results_.clear();
    control_.changed_.notify_all();
  }

  // Cancels, waits, and takes no more work.
  void stop() {
    {
      const std::scoped_lock lock{control_.mutex_};
      stopped_ = true;
    }
    cancel();
    if (thread_.joinable()) thread_.join();
  }

 private:
  bool isWorking() const { return !waiting_.empty() || (running_ && !control_.cancelled_); }

  std::optional<Result<T>> take() {
    if (results_.empty()) return std::nullopt;
    std::optional<Result<T>> oldest{std::move(results_.front())};
    results_.pop_front();
    return oldest;
  }

  // It takes the work, so that what that holds is freed outside the lock.
  Result<T> attempt(Work& work) try {
    return std::exchange(work, nullptr)(control_);
  } catch (const std::exception&) {
    return caughtError();
  }

  void run() {
    for (;;) {
      std::unique_lock lock{control_.mutex_};
      control_.changed_.wait(lock, [&] { return stopped_ || !waiting_.empty(); });
      if (stopped_) return;
      Work work;
      std::tie(work, control_.wake_) = std::move(waiting_.front());
      waiting_.pop_front();
      running_ = true;
      control_.cancelled_ = false;
      control_.progress_ = 0;
      lock.unlock();
      Result<T> result = attempt(work);
      lock.lock();
      running_ = false;
      const bool isWanted = !control_.cancelled_;
      if (isWanted) results_.push_back(std::move(result));
      control_.changed_.notify_all();
      lock.unlock();
      if (isWanted && control_.wake_) control_.wake_();
    }
  }

  mutable JobControl control_;
  std::deque<std::pair<Work, std::function<void()>>> waiting_;
  std::deque<Result<T>> results_;
  bool running_ = false;
  bool stopped_ = false;
  std::thread thread_;
};

}  // namespace oz
