#pragma once

#include <string>
#include <vector>

#include "check/passes/checker.hpp"
#include "system/job.hpp"

namespace oz::check {

// One of a finding's fixes.
struct Attempt {
  FindingPtr finding;
  std::size_t choice = 0;

  const Fix& fix() const { return finding->fixes[choice]; }
};

struct Verdicts {
  struct Harm {
    Attempt attempt;
    std::string reason;  // a sentence
  };
  std::vector<Attempt> sound;  // together they remove their findings, and add none
  std::vector<Harm> harmful;
};

// Makes fixes on a copy of a world and checks that, so no rule need foresee what its fix does to
// another. Many are tried at once, because a large world takes long to check.
class Trials {
 public:
  Trials(const World& world, Routes routes, const JobControl& control);

  // Of the world with the fixes that were kept.
  FindingList findings(Routes routes);

  // Those that get in each other's way are left out of the verdicts, but one at least has one.
  Verdicts run(std::span<const Attempt> attempts);
  // Goes on from the world with the last run's sound fixes.
  void keep();
  const edit::Change& kept() const { return kept_; }

  // It was cancelled, or has checked as often as is worth the wait. Runs then give no verdicts.
  bool isOver() const { return checksLeft_ == 0 || control_.cancelled(); }

 private:
  struct State {
    ReportPtr report;  // without routes
    GlobalPass pass;
    std::optional<FindingList> routed;
  };

  State stateOf(World world);
  const FindingList& routedOf(State& state) const;
  FindingList harmsOf(std::span<const Attempt> attempts);

  Routes routes_;
  const JobControl& control_;
  std::size_t checksLeft_;
  Checker checker_;
  State base_;
  State tried_;
  edit::Change kept_;
  edit::Change triedChange_;
};

}  // namespace oz::check
