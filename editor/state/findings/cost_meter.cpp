#include "state/findings/cost_meter.hpp"

#include "check/classic/audits.hpp"

namespace oz::editor {

void CostMeter::take(std::optional<Result<CostReading>> answer) {
  if (!answer) return;
  // An old figure must not stand for a world that could not be counted.
  reading_ = *answer ? std::optional{**std::move(answer)} : std::nullopt;
}

void CostMeter::ask(Question question, const std::function<void()>& wake,
                    Clock::time_point notBefore) {
  const bool isNewWorld = std::exchange(revision_, question.revision) != question.revision;
  const bool isNewView = std::exchange(camera_, question.camera) != question.camera;
  if (knowsReach_ && !isNewWorld) question.reach.reset();
  knowsReach_ = question.reach || (knowsReach_ && !isNewWorld);
  if (!isNewWorld && !isNewView && !question.reach) return;
  std::optional<World> world;
  if (isNewWorld || !reading_) world = question.world;

  auto work = [this, notBefore, world = std::move(world), camera = question.camera,
               reach = std::move(question.reach), next = reading_.value_or(CostReading{})](
                  JobControl& control) mutable -> Result<CostReading> {
    // During a drag in a large world, it takes one part in this many of a core.
    constexpr int kTimePerCount = 5;
    if (world && !control.restUntil(notBefore)) return Error{};
    const Clock::time_point began = Clock::now();
    if (world) {
      next.world = std::make_shared<const check::WorldCost>(check::measureCost(*world));
      const check::PerfFigures estimate = check::measurePerf(world->document());
      next.validatorCalls = estimate.drawCalls;
      next.exceeded = check::exceededBudgets(next.world->total, estimate);
      restedAt_ = began + kTimePerCount * (Clock::now() - began);
    }
    if (reach) {
      const std::vector<Vec3> eyes = check::playerEyes(*std::exchange(reach, nullptr), *next.world);
      next.worst = check::worstView(*next.world, eyes, control.cancelled());
    }
    next.view = check::viewCost(*next.world, camera);
    return std::move(next);
  };
  job_.add(std::move(work), wake);
}

void CostMeter::follow(Question question, const std::function<void()>& wake) {
  take(job_.takeIfDone());
  if (!job_.isBusy()) ask(std::move(question), wake, restedAt_);
}

void CostMeter::waitFor(const Question& question) {
  take(job_.waitFor());
  ask(question, {}, {});
  take(job_.waitFor());
}

void CostMeter::forget() {
  job_.cancel();
  reading_.reset();
  revision_ = 0;
}

}  // namespace oz::editor
