#include "nav/proof/state_sets.hpp"

#include <algorithm>

namespace oz::nav {
namespace {

// A fork is kept for good, so this also bounds the memory.
constexpr std::size_t kWorkPerFork = 120;

std::uint64_t keyOfPair(StateSet set, std::uint32_t other) {
  return std::uint64_t{static_cast<std::uint32_t>(set)} << 32U | other;
}

}  // namespace

int valueIn(const State& state, Variable variable) {
  const auto found = state.find(variable);
  return found == state.end() ? 0 : found->second;
}

std::size_t StateSets::ForkHash::operator()(const Fork& fork) const {
  constexpr std::uint64_t kMix = 0x9E3779B97F4A7C15;
  const std::uint64_t pair =
      std::uint64_t{fork.pair.first} << 32U ^ static_cast<std::uint32_t>(fork.pair.second);
  return (pair * kMix) ^ (keyOfPair(fork.with, static_cast<std::uint32_t>(fork.others)) * 31);
}

// The two sets without a fork stand after every variable.
StateSets::StateSets(Budget& budget)
    : budget_{budget}, forks_(2, Fork{{std::numeric_limits<Variable>::max(), 0}}) {}

StateSet StateSets::make(const Fork& fork) {
  if (fork.with == StateSet::None) return fork.others;
  const auto [entry, isNew] = made_.try_emplace(fork, static_cast<StateSet>(forks_.size()));
  if (isNew) forks_.push_back(fork);
  return entry->second;
}

StateSet StateSets::only(const State& state) {
  StateSet set = StateSet::Fresh;
  for (auto pair = state.rbegin(); pair != state.rend(); ++pair)
    set = giving(set, pair->first, pair->second);
  return set;
}

bool StateSets::holds(StateSet set, const State& state) const {
  auto wanted = state.begin();
  while (set > StateSet::Fresh) {
    const Fork fork = forkOf(set);
    const bool has = wanted != state.end() && Pair{*wanted} == fork.pair;
    if (has) ++wanted;
    set = has ? fork.with : fork.others;
  }
  return set == StateSet::Fresh && wanted == state.end();
}

State StateSets::anyOf(StateSet set) const {
  State state;
  while (set > StateSet::Fresh) {
    const Fork fork = forkOf(set);
    if (fork.others == StateSet::None) state.insert(fork.pair);
    set = fork.others == StateSet::None ? fork.with : fork.others;
  }
  return state;
}

StateSet StateSets::either(StateSet a, StateSet b) {
  return combine(Operation::Either, a, b);
}

StateSet StateSets::both(StateSet a, StateSet b) {
  return combine(Operation::Both, a, b);
}

StateSet StateSets::without(StateSet a, StateSet b) {
  return combine(Operation::Without, a, b);
}

StateSet StateSets::combine(Operation operation, StateSet a, StateSet b) {
  if (a == b) return operation == Operation::Without ? StateSet::None : a;
  if (a == StateSet::None) return operation == Operation::Either ? b : a;
  if (b == StateSet::None) return operation == Operation::Both ? b : a;
  if (budget_.isSpent()) return StateSet::None;
  Known& known = combined_[static_cast<std::size_t>(operation)];
  const std::uint64_t key = keyOfPair(a, static_cast<std::uint32_t>(b));
  if (const auto found = known.find(key); found != known.end()) return found->second;
  budget_.spend(kWorkPerFork);
  const Pair first = std::min(forkOf(a).pair, forkOf(b).pair);
  const auto splitAtFirst = [&](StateSet set) {
    return forkOf(set).pair == first ? forkOf(set) : Fork{first, StateSet::None, set};
  };
  const Fork left = splitAtFirst(a);
  const Fork right = splitAtFirst(b);
  const StateSet with = combine(operation, left.with, right.with);
  const StateSet result = make({first, with, combine(operation, left.others, right.others)});
  known.emplace(key, result);
  return result;
}

// The states with this value, less the variable. No earlier variable is in the set.
StateSet StateSets::taking(StateSet set, Variable variable, int value) {
  StateSet any = StateSet::None;
  for (; forkOf(set).pair.first == variable; set = forkOf(set).others) {
    if (forkOf(set).pair.second == value) return forkOf(set).with;
    if (value == Turn::kAny) any = either(any, forkOf(set).with);
  }
  return value == 0 || value == Turn::kAny ? either(any, set) : StateSet::None;
}

// The other way round: only later variables are in the set.
StateSet StateSets::giving(StateSet set, Variable variable, int value) {
  if (value == 0) return set;
  std::set<int>& values = values_[variable];
  if (value != Turn::kAny) {
    values.insert(value);
    return make({{variable, value}, set, StateSet::None});
  }
  StateSet all = set;
  for (auto each = values.rbegin(); each != values.rend(); ++each)
    all = make({{variable, *each}, set, all});
  return all;
}

StateSet StateSets::rewrite(StateSet set, std::span<const Turn> turns, Known& known) {
  if (set == StateSet::None || turns.empty()) return set;
  if (budget_.isSpent()) return StateSet::None;
  const std::uint64_t key = keyOfPair(set, static_cast<std::uint32_t>(turns.size()));
  if (const auto found = known.find(key); found != known.end()) return found->second;
  budget_.spend(kWorkPerFork / 2);
  const Turn& turn = turns.front();
  const Fork fork = forkOf(set);
  StateSet result = StateSet::None;
  if (fork.pair.first < turn.variable) {
    const StateSet with = rewrite(fork.with, turns, known);
    result = make({fork.pair, with, rewrite(fork.others, turns, known)});
  } else {
    const StateSet rest = rewrite(taking(set, turn.variable, turn.before), turns.subspan(1), known);
    result = giving(rest, turn.variable, turn.after);
  }
  known.emplace(key, result);
  return result;
}

StateSet StateSets::after(StateSet set, std::span<const Turn> turns) {
  Known known;
  return rewrite(set, turns, known);
}

StateSet StateSets::allowing(StateSet set, std::span<const Turn> turns) {
  Turns looks;
  for (const Turn& turn : turns) {
    if (turn.before != Turn::kAny) looks.push_back({turn.variable, turn.before, turn.before});
  }
  return after(set, looks);
}

StateSet StateSets::before(StateSet set, std::span<const Turn> turns) {
  Turns undone;
  undone.reserve(turns.size());
  for (const Turn& turn : turns) undone.push_back({turn.variable, turn.after, turn.before});
  return after(set, undone);
}

}  // namespace oz::nav
