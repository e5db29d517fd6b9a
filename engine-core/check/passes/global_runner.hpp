#pragma once

#include <functional>
#include <mutex>

#include "check/passes/global_pass.hpp"
#include "system/job.hpp"

namespace oz::check {

// Runs global passes on a thread of its own. Parts of one cannot be cancelled and take as long as
// the world is large, so no local pass may queue behind it.
class GlobalRunner {
 public:
  // `deliver` is called on that thread after each of a pass's two steps, or when it fails.
  using Deliver = std::function<void(Result<GlobalPass>)>;
  explicit GlobalRunner(Deliver deliver) : deliver_{std::move(deliver)} {}

  // The world has changed. Quick passes run through, so that the Reach view follows a drag. Slow
  // ones are cancelled, so that they do not hold their memory beside the local pass.
  void outdate();
  // After outdate. A slow pass waits for a pause in the edits.
  void submit(GlobalPass pass);

 private:
  using Clock = JobControl::Clock;

  bool isQuick() const;
  Clock::time_point dueAt();
  std::optional<GlobalPass> takePass(const JobControl& control);
  Result<void> run(JobControl& control);

  Deliver deliver_;
  std::mutex mutex_;
  std::optional<GlobalPass> waiting_;
  Clock::time_point submittedAt_;
  Clock::time_point beganAt_;
  std::optional<Clock::duration> took_;  // the last pass; endless if it was cancelled
  Job<void> job_;
};

}  // namespace oz::check
