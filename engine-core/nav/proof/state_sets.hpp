#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include <array>
#include "nav/budget.hpp"

namespace oz::nav {

// One number of the player's progress: a world flag, an objective's count, whether a pickup is
// taken. All are 0 at first.
using Variable = std::uint32_t;
using State = std::map<Variable, int>;  // without those that are 0

int valueIn(const State& state, Variable variable);

// A set of states, which means something only to the StateSets that made it.
enum class StateSet : std::uint32_t { None, Fresh };

// What a step needs of one variable, and what it leaves there.
struct Turn {
  static constexpr int kAny = std::numeric_limits<int>::min();
  Variable variable = 0;
  int before = 0;  // kAny if the step does not look
  int after = 0;
};
using Turns = std::vector<Turn>;  // by variable, rising

// Zero-suppressed decision diagrams. Sets share their parts, so that twenty levers cost twenty
// nodes and not a million states.
class StateSets {
 public:
  explicit StateSets(Budget& budget);

  StateSet only(const State& state);
  bool holds(StateSet set, const State& state) const;
  // One with as many zeros as it can have, early variables first. The set must hold some.
  State anyOf(StateSet set) const;

  StateSet either(StateSet a, StateSet b);
  StateSet both(StateSet a, StateSet b);
  StateSet without(StateSet a, StateSet b);

  // The states in which the step can be taken, as they are, and as it leaves them.
  StateSet allowing(StateSet set, std::span<const Turn> turns);
  StateSet after(StateSet set, std::span<const Turn> turns);
  // The states from which the step leads into the set. It may hold some that never come about.
  StateSet before(StateSet set, std::span<const Turn> turns);

 private:
  enum class Operation : std::uint8_t { Either, Both, Without };
  using Pair = std::pair<Variable, int>;
  using Known = std::unordered_map<std::uint64_t, StateSet>;

  struct Fork {
    Pair pair;
    StateSet with = StateSet::None;  // the rest of the states that have the pair
    StateSet others = StateSet::None;

    bool operator==(const Fork&) const = default;
  };
  struct ForkHash {
    std::size_t operator()(const Fork& fork) const;
  };

  Fork forkOf(StateSet set) const { return forks_[static_cast<std::uint32_t>(set)]; }
  StateSet make(const Fork& fork);
  StateSet combine(Operation operation, StateSet a, StateSet b);
  StateSet taking(StateSet set, Variable variable, int value);
  StateSet giving(StateSet set, Variable variable, int value);
  StateSet rewrite(StateSet set, std::span<const Turn> turns, Known& known);

  Budget& budget_;
  std::vector<Fork> forks_;
  std::unordered_map<Fork, StateSet, ForkHash> made_;
  std::array<Known, 3> combined_;             // by operation
  std::map<Variable, std::set<int>> values_;  // all but 0 that each has had
};

}  // namespace oz::nav
