#pragma once

#include "nav/proof/scope.hpp"
#include "nav/proof/state_sets.hpp"

namespace oz::nav {

// What each variable stands for.
class Ledger {
 public:
  enum class Sort : std::uint8_t { Flag, Stat, Count, Memory, Visit, Wounds, Door, WayBack };
  using Name = std::pair<Sort, std::string>;

  // A new one is numbered next to `near`, since variables that go together keep the sets small.
  Variable variableFor(const Name& name, std::optional<Variable> near = {});
  const Name& nameOf(Variable variable) const { return names_.at(variable); }
  // What a world's load makes anew: whether things are taken, killed or spawned.
  const std::set<Variable>& ofVisit() const { return ofVisit_; }

  // None once a script has had too many.
  std::optional<int> numberOf(const ScriptFile& file, const ScriptMemory& memory);
  const ScriptMemory& memoryOf(const ScriptFile& file, int number);

 private:
  std::map<Name, Variable> variables_;
  std::map<Variable, Name> names_;
  std::set<Variable> ofVisit_;
  std::map<const ScriptFile*, std::vector<ScriptMemory>> memories_;
};

// One step of the player, from one state. It notes which variables it looks at, so that what it
// finds holds for every state that agrees on those.
class Trial {
 public:
  // What the scripts have asked for.
  struct Outcome {
    std::optional<Vec3> teleport;  // the eye
    std::optional<std::string> world;
    const Sensor* mover = nullptr;
    const Sensor* changer = nullptr;  // the last that changed the progress
    const Sensor* killer = nullptr;   // it ended the game
    const Sensor* doubted = nullptr;
    std::string doubt;
    bool reloads = false;
  };

  Trial(const Scope& scope, Ledger& ledger, State state, std::size_t world);

  int get(const Ledger::Name& name);
  void set(const Ledger::Name& name, int value);
  Turns turns() const;

  // Comes into, takes or kills it. False if it is not there.
  bool reach(const Sensor& sensor);
  void leave(const Sensor& sensor);
  // The harm of so many ticks inside it, and of what goes on after leaving.
  void endure(const Sensor& sensor, int ticks, bool thenLeaves);
  // Whatever its conditions.
  void force(const Sensor& sensor, const Instruction& instruction);
  void doubt(const Sensor* sensor, std::string why);

  std::size_t worldNumber() const { return world_; }
  void startMission();
  void load(std::optional<std::size_t> next);  // none for a world that is not followed

  Outcome outcome;

 private:
  const ScopedWorld& world() const { return scope_.worlds[world_]; }
  Variable variableOf(const Ledger::Name& name);
  Ledger::Name visitName(const Sensor& sensor) const;
  Effects runOnce(const Program& program, ScriptMemory& memory, int lineLimit);
  void run(const ScriptFile* file, std::span<const ScriptCall> calls);
  void runTicks(const ScriptFile& file, const Program& tick, ScriptMemory& memory);
  void apply(const Effects& effects);
  void applyHealth(const Effects& effects);
  void changeHealth(Arithmetic how, float amount);
  void advance(const Objective& objective, Arithmetic how, float amount);
  void spawn(Kind kind, const ScriptSpawn& spawned);

  const Scope& scope_;
  Ledger& ledger_;
  State state_;
  std::size_t world_;
  std::map<Variable, Turn> turns_;
  std::optional<Variable> near_;
  const Sensor* cause_ = nullptr;
  std::optional<float> wounds_;  // exact, until the step ends
  int depth_ = 0;
};

}  // namespace oz::nav
