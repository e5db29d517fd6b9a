#pragma once

#include "nav/proof/explorer.hpp"

namespace oz::nav {

// A set of states for each site.
using SiteSets = std::vector<StateSet>;

struct PlannedStep {
  const Action* action = nullptr;
  const Step* step = nullptr;
};
using Plan = std::vector<PlannedStep>;

// Works backward through what an explorer has found.
class Planner {
 public:
  explicit Planner(Explorer& explorer);

  SiteSets nothing() const { return SiteSets(explorer_.sites().size(), StateSet::None); }
  // Whoever has these objectives complete, anywhere or past the exit.
  SiteSets completing(std::span<const Objective> objectives, bool atExit) const;

  // The states in which the player is at a site, and can no longer leave the world; in one with no
  // way out, get back to the spawn. Every move counts but the glitch: nobody who has fallen into a
  // pool should need that.
  struct Traps {
    SiteSets free;
    SiteSets held;
    bool hasWayOut = false;
  };
  Traps traps() const;
  // In any state that anybody has.
  std::vector<bool> sitesFrom(std::size_t entry) const;
  std::span<const PlannedStep> stepsInto(SiteId site) const { return into_[site]; }

  // The states from which the goal can be reached, by steps that need no more than is allowed.
  SiteSets leadingTo(const SiteSets& goal, Needs allowed) const;
  // The least that it takes to get there from the entry. None if nothing does.
  std::optional<Needs> needsFor(const SiteSets& goal, std::size_t entry) const;
  // In the fewest steps, and of those the nearest first.
  std::optional<Plan> plan(const SiteSets& goal, std::size_t entry, Needs allowed) const;

  void ban(const Action* action) { banned_.insert(action); }

 private:
  bool allows(const Action& action, const Step& step, Needs allowed) const {
    return (step.needs & ~allowed) == 0 && !banned_.contains(&action);
  }
  // What leads to `fresh` in one step, and is not in `known` yet. It is added there.
  SiteSets stepBack(const SiteSets& fresh, SiteSets& known, Needs allowed) const;

  Explorer& explorer_;
  std::vector<std::vector<PlannedStep>> into_;  // by site
  std::set<const Action*> banned_;
  Needs needed_ = 0;  // by any step
};

// Where the player is as the action takes effect.
Vec3 placeOf(const Explorer& explorer, const Action& action);

}  // namespace oz::nav
