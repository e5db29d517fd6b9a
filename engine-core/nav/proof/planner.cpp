#include "nav/proof/planner.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace oz::nav {
namespace {

bool isEmpty(const SiteSets& sets) {
  return std::ranges::all_of(sets, [](StateSet set) { return set == StateSet::None; });
}

}  // namespace

Planner::Planner(Explorer& explorer) : explorer_{explorer}, into_(explorer.sites().size()) {
  for (const Site& site : explorer.sites()) {
    for (const Action* action : site.actions) {
      for (const Step& step : action->steps) {
        into_[step.to].push_back({action, &step});
        needed_ |= step.needs;
      }
    }
  }
}

SiteSets Planner::completing(std::span<const Objective> objectives, bool atExit) const {
  Turns complete;
  for (const Objective& objective : objectives) {
    const Variable variable = explorer_.ledger().variableFor({Ledger::Sort::Count, objective.name});
    if (objective.count <= 0) return nothing();
    if (std::ranges::find(complete, variable, &Turn::variable) == complete.end())
      complete.push_back({variable, objective.count, objective.count});
  }
  std::ranges::sort(complete, {}, &Turn::variable);
  SiteSets goal = nothing();
  for (SiteId id = 0; id < goal.size(); ++id) {
    const Site& site = explorer_.sites()[id];
    if (id == kFinish || (!atExit && site.world))
      goal[id] = explorer_.sets().allowing(site.reached, complete);
  }
  return goal;
}

SiteSets Planner::stepBack(const SiteSets& fresh, SiteSets& known, Needs allowed) const {
  StateSets& sets = explorer_.sets();
  SiteSets earlier = nothing();
  for (SiteId id = 0; id < fresh.size(); ++id) {
    if (fresh[id] == StateSet::None) continue;
    for (const auto& [action, step] : into_[id]) {
      if (!allows(*action, *step, allowed)) continue;
      const StateSet open =
          sets.without(explorer_.sites()[action->from].reached, known[action->from]);
      if (open == StateSet::None) continue;
      const StateSet found = sets.both(sets.before(fresh[id], explorer_.turnsOf(*step)), open);
      known[action->from] = sets.either(known[action->from], found);
      earlier[action->from] = sets.either(earlier[action->from], found);
    }
  }
  return earlier;
}

SiteSets Planner::leadingTo(const SiteSets& goal, Needs allowed) const {
  SiteSets known = goal;
  for (SiteSets fresh = goal; !isEmpty(fresh);) fresh = stepBack(fresh, known, allowed);
  return known;
}

std::vector<bool> Planner::sitesFrom(std::size_t entry) const {
  std::vector<bool> seen(explorer_.sites().size());
  for (std::vector<SiteId> open{explorer_.siteOfEntry(entry)}; !open.empty();) {
    const SiteId id = open.back();
    open.pop_back();
    for (const Action* action : explorer_.sites()[id].actions) {
      for (const Step& step : action->steps) {
        if (step.to != kNowhere && !seen[step.to]) open.push_back(step.to);
        seen[step.to] = step.to != kNowhere;
      }
    }
  }
  return seen;
}

Planner::Traps Planner::traps() const {
  const std::deque<Site>& sites = explorer_.sites();
  const auto siteAfter = [&](std::size_t entry) {
    const std::deque<Step>& steps = sites[explorer_.siteOfEntry(entry)].actions.front()->steps;
    return steps.empty() ? kNowhere : steps.front().to;
  };
  const std::vector<Entry>& entries = explorer_.scope().entries;
  SiteSets out = nothing();
  for (SiteId id = 0; id < sites.size(); ++id) {
    const bool isEntry = id > kNowhere && id < explorer_.siteOfEntry(entries.size());
    if (!isEntry && sites[id].world != std::size_t{0}) out[id] = sites[id].reached;
  }
  const auto isLeft = [&](Needs allowed) {
    return leadingTo(out, allowed)[explorer_.siteOfEntry(0)] != StateSet::None;
  };
  const Needs usual = kNeedsAnything & ~kNeedsGlitch;
  const bool isLeftPlainly = isLeft(usual);
  Traps traps{.held = nothing(), .hasWayOut = isLeftPlainly || isLeft(kNeedsAnything)};
  if (!traps.hasWayOut) out[siteAfter(0)] = sites[siteAfter(0)].reached;
  const std::vector<bool> fromSpawn = sitesFrom(0);
  for (std::size_t entry = 1; entry < entries.size(); ++entry) {
    const SiteId site = siteAfter(entry);
    // A place apart is left by its return portal, or has a finding of its own.
    if (!fromSpawn[site]) out[site] = sites[site].reached;
  }
  traps.free = leadingTo(out, traps.hasWayOut && !isLeftPlainly ? kNeedsAnything : usual);
  for (SiteId id = 0; id < sites.size(); ++id) {
    if (sites[id].world == std::size_t{0})
      traps.held[id] = explorer_.sets().without(sites[id].surely, traps.free[id]);
  }
  return traps;
}

std::optional<Needs> Planner::needsFor(const SiteSets& goal, std::size_t entry) const {
  if (isEmpty(goal)) return std::nullopt;
  Needs allowed = 0;
  for (const Needs more : {Needs{0}, kNeedsTrick, kNeedsGlitch, kNeedsGuess, kNeedsThirdLife}) {
    if (more != 0 && (needed_ & more) == 0) continue;
    allowed |= more;
    if (leadingTo(goal, allowed)[explorer_.siteOfEntry(entry)] != StateSet::None) return allowed;
  }
  return std::nullopt;
}

std::optional<Plan> Planner::plan(const SiteSets& goal, std::size_t entry, Needs allowed) const {
  SiteId here = explorer_.siteOfEntry(entry);
  SiteSets known = goal;
  std::vector<SiteSets> layers{goal};
  while (layers.back()[here] == StateSet::None) {
    layers.push_back(stepBack(layers.back(), known, allowed));
    if (isEmpty(layers.back())) return std::nullopt;
  }
  StateSets& sets = explorer_.sets();
  StateSet state = StateSet::Fresh;
  Vec3 place{0};
  Plan plan;
  for (layers.pop_back(); !layers.empty(); layers.pop_back()) {
    PlannedStep best;
    float least = INFINITY;
    for (const Action* action : explorer_.sites()[here].actions) {
      const float distance = glm::distance(place, placeOf(explorer_, *action));
      for (const Step& step : action->steps) {
        if (!allows(*action, step, allowed) || distance >= least) continue;
        const StateSet next = sets.after(state, explorer_.turnsOf(step));
        if (sets.both(next, layers.back()[step.to]) == StateSet::None) continue;
        best = {action, &step};
        least = distance;
      }
    }
    if (!best.step) return std::nullopt;
    plan.push_back(best);
    state = sets.after(state, explorer_.turnsOf(*best.step));
    here = best.step->to;
    place = best.step->landing ? best.step->landing->feet : placeOf(explorer_, *best.action);
  }
  return plan;
}

Vec3 placeOf(const Explorer& explorer, const Action& action) {
  if (action.kind == Action::Kind::Shoot) return action.place;
  if (action.sensor) return action.sensor->place;
  if (!action.link) return Vec3{0};
  const FloorMap& map = explorer.mapOf(*explorer.sites()[action.from].world);
  return {action.link->doors.back().centre(), map.floors()[action.link->to].height};
}

}  // namespace oz::nav
