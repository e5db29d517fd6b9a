#pragma once

#include "check/cost/worst_view.hpp"
#include "system/job.hpp"

namespace oz::editor {

// What the world and the 3D view cost the game. It may be of a moment ago.
struct CostReading {
  std::shared_ptr<const check::WorldCost> world;
  std::vector<std::string> exceeded;
  std::size_t validatorCalls = 0;
  check::ViewCost view;
  std::optional<check::WorstView> worst;  // once routes have been followed
};

// Counts on a thread of its own, and counts again only what has changed.
class CostMeter {
 public:
  struct Question {
    const World& world;
    std::uint64_t revision = 0;
    Camera camera;
    nav::ReachPtr reach;  // none while the checks are behind
  };

  // Takes in an answer, and asks again if that is out of date. It never waits.
  void follow(Question question, const std::function<void()>& wake);
  // The same, until the reading answers this question.
  void waitFor(const Question& question);
  void forget();

  const std::optional<CostReading>& reading() const { return reading_; }

 private:
  using Clock = JobControl::Clock;

  void take(std::optional<Result<CostReading>> answer);
  void ask(Question question, const std::function<void()>& wake, Clock::time_point notBefore);

  std::optional<CostReading> reading_;
  std::uint64_t revision_ = 0;
  Camera camera_;
  bool knowsReach_ = false;
  std::atomic<Clock::time_point> restedAt_{};
  Job<CostReading> job_;
};

}  // namespace oz::editor
