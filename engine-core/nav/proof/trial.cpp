#include "nav/proof/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "play/game/rules.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::nav {
namespace {

using Sort = Ledger::Sort;

constexpr Variable kVariableBlock = 1U << 12U;
constexpr std::size_t kMostMemories = 32;
constexpr int kLargestStat = 64;
constexpr int kMostSpawned = 16;
constexpr int kLongestWait = 60 * play::kTicksPerSecond;
constexpr int kPromptTicks = 2;  // within which nobody gets out of a trigger again
constexpr int kDeepestEvents = 8;
constexpr float kWoundUnit = 5;

bool progressesIn(const Scope& scope, const Scripts& scripts, const Program& program) {
  return std::ranges::any_of(program.instructions, [&](const Instruction& each) {
    return each.op == Instruction::Op::Command && isProgress(scope.stakes, scripts, each);
  });
}

}  // namespace

Variable Ledger::variableFor(const Name& name, std::optional<Variable> near) {
  if (const auto known = variables_.find(name); known != variables_.end()) return known->second;
  const Variable last = names_.empty() ? 0 : names_.rbegin()->first;
  Variable variable = near.value_or((last / kVariableBlock + 1) * kVariableBlock);
  while (names_.contains(variable)) ++variable;
  variables_[name] = variable;
  names_[variable] = name;
  if (name.first == Sort::Visit) ofVisit_.insert(variable);
  return variable;
}

std::optional<int> Ledger::numberOf(const ScriptFile& file, const ScriptMemory& memory) {
  std::vector<ScriptMemory>& known = memories_.try_emplace(&file, 1).first->second;
  const auto number = static_cast<std::size_t>(std::ranges::find(known, memory) - known.begin());
  if (number == kMostMemories) return std::nullopt;
  if (number == known.size()) known.push_back(memory);
  return static_cast<int>(number);
}

const ScriptMemory& Ledger::memoryOf(const ScriptFile& file, int number) {
  return memories_.try_emplace(&file, 1).first->second.at(number);
}

Trial::Trial(const Scope& scope, Ledger& ledger, State state, std::size_t world)
    : scope_{scope}, ledger_{ledger}, state_{std::move(state)}, world_{world} {
  if (!state_.empty()) near_ = state_.rbegin()->first;
}

Variable Trial::variableOf(const Ledger::Name& name) {
  const Variable variable = ledger_.variableFor(name, near_);
  near_ = std::max(near_.value_or(variable), variable);
  return variable;
}

int Trial::get(const Ledger::Name& name) {
  const Variable variable = variableOf(name);
  const bool isMadeAnew = outcome.reloads && name.first == Sort::Visit;
  const int value = isMadeAnew ? 0 : valueIn(state_, variable);
  const Turn look{variable, isMadeAnew ? Turn::kAny : value, value};
  return turns_.try_emplace(variable, look).first->second.after;
}

void Trial::set(const Ledger::Name& name, int value) {
  const Variable variable = variableOf(name);
  Turn& turn = turns_.try_emplace(variable, Turn{variable, Turn::kAny, Turn::kAny}).first->second;
  if (turn.after != value && name.first <= Sort::Visit) outcome.changer = cause_;
  turn.after = value;
}

Turns Trial::turns() const {
  Turns all;
  all.reserve(turns_.size());
  for (const auto& entry : turns_) all.push_back(entry.second);
  return all;
}

Ledger::Name Trial::visitName(const Sensor& sensor) const {
  return {Sort::Visit, fmt::format("{} {}", world_, &sensor - world().sensors.data())};
}

void Trial::doubt(const Sensor* sensor, std::string why) {
  outcome.doubted = sensor;
  outcome.doubt = std::move(why);
}

// A flag counts as looked at only if this run came to it.
Effects Trial::runOnce(const Program& program, ScriptMemory& memory, int lineLimit) {
  WorldFlags flags;
  for (const Instruction& each : program.instructions) {
    if (each.verb != Verb::GetWorldFlag) continue;
    const Variable variable = variableOf({Sort::Flag, each.text});
    const auto turn = turns_.find(variable);
    flags[each.text] = turn == turns_.end() ? valueIn(state_, variable) : turn->second.after;
  }
  NamedStats stats{{"health", play::kFullHealth}, {"max_health", play::kFullHealth}};
  for (const std::string& stat : scope_.stakes.stats)
    stats[stat] = static_cast<float>(get({Sort::Stat, stat}));
  Effects effects = runProgram(program, memory, {&flags, &stats}, lineLimit);
  for (const std::size_t place : effects.flagsRead)
    get({Sort::Flag, program.instructions[place].text});
  return effects;
}

// A script with on_tick keeps its memory. That is followed only where it can change the progress.
void Trial::run(const ScriptFile* file, std::span<const ScriptCall> calls) {
  if (!scope_.stakes.scripts.contains(file) || calls.empty() || depth_ >= kDeepestEvents) return;
  const Scripts& scripts = scriptsOf(world().world().assets());
  const Program* tick = file->program("on_tick");
  const bool remembers = tick && std::ranges::any_of(file->programs, [&](const Program& program) {
                           return progressesIn(scope_, scripts, program);
                         });
  const Ledger::Name name{Sort::Memory, pathText(file->path)};
  ScriptMemory memory = ledger_.memoryOf(*file, remembers ? get(name) : 0);
  ++depth_;
  for (const ScriptCall& call : calls) {
    if (!tick) memory = {};
    apply(runOnce(*call.program, memory, call.lineLimit));
  }
  if (tick && progressesIn(scope_, scripts, *tick)) runTicks(*file, *tick, memory);
  --depth_;
  if (!remembers) return;
  if (const std::optional<int> number = ledger_.numberOf(*file, memory)) return set(name, *number);
  doubt(cause_, "its script counts without end");
}

void Trial::runTicks(const ScriptFile& file, const Program& tick, ScriptMemory& memory) {
  const Scripts& scripts = scriptsOf(world().world().assets());
  for (int ticks = 0; ticks < kLongestWait; ++ticks) {
    const ScriptMemory before = memory;
    Effects effects = runOnce(tick, memory, kDirectLineLimit);
    const bool isTimed =
        ticks >= kPromptTicks && std::ranges::any_of(effects.ran, [&](std::size_t place) {
          const Instruction& each = tick.instructions[place];
          return each.verb != Verb::SpawnPawn && each.verb != Verb::SpawnPickup &&
                 isProgress(scope_.stakes, scripts, each);
        });
    if (isTimed) doubt(cause_, "its script " + printable(file.script.name) + " acts on a timer");
    std::erase_if(effects.stats, [](const NamedChange& change) { return change.name == "health"; });
    apply(effects);
    if (memory == before || isTimed) return;
  }
}

void Trial::apply(const Effects& effects) {
  for (const auto& [flag, value] : effects.worldFlags) {
    if (scope_.stakes.flags.contains(flag)) set({Sort::Flag, flag}, value);
  }
  applyHealth(effects);
  for (const NamedChange& change : effects.stats) {
    if (!scope_.stakes.stats.contains(change.name)) continue;
    const double value = calculate(get({Sort::Stat, change.name}), change.how, change.value);
    if (std::abs(value) > kLargestStat || value != std::trunc(value)) {
      doubt(cause_, "its script counts in $" + printable(change.name) + " beyond what is followed");
    } else {
      set({Sort::Stat, change.name}, static_cast<int>(value));
    }
  }
  for (const NamedChange& change : effects.objectives) {
    const auto& all = scope_.stakes.objectives;
    const auto objective = std::ranges::find(all, change.name, &Objective::name);
    if (objective != all.end()) advance(*objective, change.how, change.value);
  }
  if (effects.npc) spawn(Kind::Npc, *effects.npc);
  if (effects.pickup) spawn(Kind::Pickup, *effects.pickup);
  if (effects.teleport) outcome.teleport = effects.teleport;
  if (effects.world) outcome.world = effects.world;
  if (effects.teleport || effects.world) outcome.mover = cause_;
}

void Trial::applyHealth(const Effects& effects) {
  for (const NamedChange& change : effects.stats) {
    if (change.name == "health") changeHealth(change.how, change.value);
  }
}

// Wounds run on through the first death, which refills the health. After the second, the step goes
// on as if the player had lived, and is marked.
void Trial::changeHealth(Arithmetic how, float amount) {
  if (!scope_.stakes.hasHarm) return;
  constexpr float kLife = play::kFullHealth;
  if (!wounds_) wounds_ = static_cast<float>(get({Sort::Wounds, ""})) * kWoundUnit;
  const float spent = *wounds_ >= kLife ? kLife : 0;
  const auto health = static_cast<float>(calculate(kLife - (*wounds_ - spent), how, amount));
  wounds_ = spent + kLife - std::clamp(health, 0.0F, kLife);
  if (*wounds_ >= 2 * kLife) {
    outcome.killer = cause_;
    wounds_ = 0;
  }
  const float most = (*wounds_ >= kLife ? 2 * kLife : kLife) - kWoundUnit;
  set({Sort::Wounds, ""}, static_cast<int>(std::lround(std::min(*wounds_, most) / kWoundUnit)));
}

void Trial::advance(const Objective& objective, Arithmetic how, float amount) {
  const Ledger::Name name{Sort::Count, objective.name};
  const int before = get(name);
  if (before >= objective.count) return;
  const double after = std::clamp<double>(calculate(before, how, amount), 0, objective.count);
  set(name, static_cast<int>(after));
  run(objective.file, callsOf(objective.file, ScriptEvent::ObjectiveProgress));
  if (after >= objective.count)
    run(objective.file, callsOf(objective.file, ScriptEvent::ObjectiveComplete));
}

void Trial::spawn(Kind kind, const ScriptSpawn& spawned) {
  for (const Sensor& sensor : world().sensors) {
    if (!sensor.isSpawned || sensor.kind != kind || sensor.name != spawned.type) continue;
    if (Vec2{sensor.place} != Vec2{spawned.point}) continue;
    return set(visitName(sensor),
               std::min(get(visitName(sensor)) + 1, sensor.isOnce ? kMostSpawned : 1));
  }
}

bool Trial::reach(const Sensor& sensor) {
  cause_ = &sensor;
  const bool isTarget = sensor.kind == Kind::Npc || sensor.kind == Kind::Pickup;
  std::vector<const Objective*> open;
  for (const Objective& objective : scope_.stakes.objectives) {
    if (counts(objective, sensor.kind, sensor.name) &&
        get({Sort::Count, objective.name}) < objective.count)
      open.push_back(&objective);
  }
  if (isTarget && open.empty() && !sensor.script && sensor.heals == 0) return false;
  // Whether it is spent goes with the flags that it sets or reads.
  if (sensor.script) {
    forEachCommand(*sensor.script, [&](const Program&, const Instruction& each) {
      const bool usesFlag = each.verb == Verb::SetWorldFlag || each.verb == Verb::GetWorldFlag;
      if (usesFlag && scope_.stakes.flags.contains(each.text))
        near_ = variableOf({Sort::Flag, each.text});
    });
  }
  if (sensor.isSpawned) {
    const int stock = get(visitName(sensor));
    if (stock == 0) return false;
    if (sensor.isOnce) set(visitName(sensor), stock - 1);
  } else if (sensor.isOnce) {
    if (get(visitName(sensor)) != 0) return false;
    set(visitName(sensor), 1);
  }
  if (!sensor.doubt.empty()) doubt(&sensor, sensor.doubt);
  if (sensor.heals > 0) changeHealth(Arithmetic::Add, sensor.heals);
  ScriptEvent event =
      sensor.kind == Kind::Zone ? ScriptEvent::ZoneEnter : ScriptEvent::TriggerEnter;
  if (isTarget)
    event = sensor.kind == Kind::Npc ? ScriptEvent::NpcDeath : ScriptEvent::PickupCollect;
  run(sensor.script, callsOf(sensor.script, event));
  for (const Objective* objective : open) advance(*objective, Arithmetic::Add, 1);
  return true;
}

void Trial::leave(const Sensor& sensor) {
  if (sensor.missesExit || (sensor.kind != Kind::Zone && sensor.kind != Kind::Trigger)) return;
  cause_ = &sensor;
  run(sensor.script, callsOf(sensor.script, sensor.kind == Kind::Zone ? ScriptEvent::ZoneExit
                                                                      : ScriptEvent::TriggerExit));
}

void Trial::endure(const Sensor& sensor, int ticks, bool thenLeaves) {
  const Item* item = world().world().find(sensor.item);
  if (!sensor.hurtsInside || !item) return;
  cause_ = &sensor;
  ScriptMemory memory;
  const auto call = [&](const std::vector<ScriptCall>& calls) {
    for (const ScriptCall& each : calls) runOnce(*each.program, memory, each.lineLimit);
    return !calls.empty();
  };
  const auto runFor = [&](int count) {
    for (; count > 0 && !outcome.killer; --count) {
      const ScriptMemory before = memory;
      const Effects effects = runOnce(*sensor.script->program("on_tick"), memory, kDirectLineLimit);
      applyHealth(effects);
      if (memory == before && effects.stats.empty()) return;
    }
  };
  if (!call(callsOnReaching(world().world(), *item))) return;
  runFor(ticks);
  if (!thenLeaves) return;
  if (!sensor.missesExit) call(callsOnLeaving(world().world(), *item));
  runFor(kLongestWait);
}

void Trial::force(const Sensor& sensor, const Instruction& instruction) {
  cause_ = &sensor;
  ScriptMemory memory;
  apply(runOnce({"", {instruction}}, memory, kEventLineLimit));
}

void Trial::startMission() {
  if (scope_.mission)
    run(scope_.mission->file, callsOf(scope_.mission->file, ScriptEvent::MissionStart));
}

void Trial::load(std::optional<std::size_t> next) {
  outcome.reloads = true;
  outcome.teleport.reset();
  outcome.world.reset();
  for (auto& [variable, turn] : turns_) {
    if (ledger_.ofVisit().contains(variable)) turn.after = 0;
  }
  changeHealth(Arithmetic::Set, play::kFullHealth);
  if (!next) return;
  world_ = *next;
  cause_ = nullptr;
  const Scripts& scripts = scriptsOf(world().world().assets());
  const ScriptFile* file = scripts.find(world().name);
  if (!scope_.stakes.scripts.contains(file)) return;
  if (const std::string why = doubtAbout(scope_.stakes, scripts, *file); !why.empty())
    doubt(nullptr, "the script " + printable(world().name) + " " + why);
  run(file, callsOf(file, ScriptEvent::WorldLoad));
}

}  // namespace oz::nav
