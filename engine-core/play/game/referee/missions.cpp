#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "play/game/referee/referee.hpp"

namespace oz::play {
namespace {

constexpr float kCompletionSeconds = 8;
constexpr int kMostObjectiveEvents = 200;  // in one frame: on_progress may change the count again

std::string labelOf(const Objective& objective) {
  const bool any = objective.target.empty() || objective.target == "*";
  if (objective.type == "kill") return "Kill " + (any ? "enemies" : printable(objective.target));
  if (objective.type == "collect")
    return "Collect " + (any ? "items" : printable(objective.target));
  return printable(objective.name);
}

ActiveMission begun(const Mission& mission, int tick) {
  const Script& script = mission.file->script;
  // The shipped missions share their world's name, so one that is not in this root is still found.
  ActiveMission active{script.name,
                       std::string{script.statText("world")},
                       mission.nextWorld.empty() ? mission.next : mission.nextWorld,
                       {},
                       tick};
  for (const Objective& objective : mission.objectives) {
    active.objectives.push_back(
        {objective.name, labelOf(objective), 0, objective.count, objective.type, objective.target});
  }
  return active;
}

}  // namespace

void Referee::activate(const Mission& mission) {
  game_.mission = begun(mission, game_.ticks);
  game_.worldFlags.clear();
}

void Referee::rereadMission() {
  const std::optional<ActiveMission> before = game_.mission;
  const auto mission =
      before ? missionNamed(game_.world().assets(), before->name) : game_.level->mission;
  game_.mission.reset();
  if (!mission) return;
  game_.mission = begun(*mission, before ? before->startedAt : game_.ticks);
  if (!before) return;
  for (Progress& progress : game_.mission->objectives) {
    const auto old = std::ranges::find(before->objectives, progress.name, &Progress::name);
    if (old != before->objectives.end()) progress.done = old->done;
  }
}

void Referee::takePortalOfMission(const std::string& target, ItemId portal) {
  const Assets& assets = game_.world().assets();
  const std::optional<ActiveMission>& mission = game_.mission;
  const bool completes = mission && !target.empty() && mission->nextWorld == target;
  // Where nothing can complete, the mapper is still told that the exit was reached.
  const bool endsHere =
      !mission || (mission->nextWorld.empty() && mission->world == assets.place().name());
  if (!completes && !(endsHere && portal != ItemId::None)) return;

  const int ticks = mission ? game_.ticks - mission->startedAt : game_.visit.ticks;
  const std::span<const Progress> objectives = game_.objectives();
  game_.completion = Completion{printable(mission ? mission->name : assets.place().name()),
                                {objectives.begin(), objectives.end()},
                                static_cast<float>(ticks) * kTickSeconds,
                                ticksIn(kCompletionSeconds),
                                completes};
  if (!completes) {
    log({.text = mission ? "Left by a portal that completes no mission" : "Reached the exit",
         .item = portal});
    return;
  }
  log({.text = fmt::format("Mission complete, with {} of {} met",
                           std::ranges::count_if(objectives, &Progress::isComplete),
                           counted(objectives.size(), "objective"))});
  raiseByName(mission->name, ScriptEvent::MissionComplete);
  game_.mission.reset();
  if (const std::optional<Mission> next = missionOfWorld(assets, target)) activate(*next);
}

void Referee::countTarget(std::string_view objectiveType, const std::string& target) {
  for (const Progress& progress : game_.objectives()) {
    if (progress.type == objectiveType && Objective{.target = progress.target}.counts(target)) {
      changeObjective({progress.name, Arithmetic::Add, 1}, ItemId::None);
    }
  }
}

void Referee::changeObjective(const NamedChange& change, ItemId cause) {
  const std::span<const Progress> all = game_.objectives();
  const auto found = std::ranges::find(all, change.name, &Progress::name);
  if (!game_.mission || found == all.end()) {
    warnOnce({.text = fmt::format("{} is no objective of the active mission", change.name),
              .item = cause});
    return;
  }
  Progress& progress = game_.mission->objectives[static_cast<std::size_t>(found - all.begin())];
  if (progress.isComplete()) return;
  const double most = progress.count > 0 ? progress.count : std::numeric_limits<int>::max();
  const double wanted = calculate(progress.done, change.how, static_cast<double>(change.value));
  const int done = static_cast<int>(std::clamp(wanted, 0.0, most));
  if (std::exchange(progress.done, done) == done) return;
  const bool completes = progress.isComplete();
  if (events_) log({.text = fmt::format("{}: {} of {}", progress.label, done, progress.count)});
  if (++objectiveEvents_ > kMostObjectiveEvents) {
    warnOnce(
        {.text = fmt::format("The objective {} keeps changing itself, so its actions are cut short",
                             change.name)});
    return;
  }
  raiseByName(change.name, ScriptEvent::ObjectiveProgress);
  if (completes) raiseByName(change.name, ScriptEvent::ObjectiveComplete);
}

}  // namespace oz::play
