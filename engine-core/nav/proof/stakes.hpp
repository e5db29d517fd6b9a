#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "assets/scripts.hpp"
#include "world/world.hpp"

// Which of all that scripts do can change where the player gets. Only that is followed.
namespace oz::nav {

using NameSet = std::set<std::string, std::less<>>;

struct Stakes {
  std::vector<Objective> objectives;
  NameSet flags;  // the world flags, and the player's own stats, that a script with a part reads
  NameSet stats;
  bool hasHarm = false;
  std::set<const ScriptFile*> scripts;  // those with a part

  // Whether killing an NPC, or taking a pickup, of this type adds to an objective.
  bool counts(Kind kind, std::string_view type) const;
};

bool counts(const Objective& objective, Kind kind, std::string_view type);

Stakes stakesOf(std::span<const World> worlds, const std::optional<Mission>& mission);

bool isHarm(const Instruction& instruction);
// It moves the player or changes their progress. Harm is not among these.
bool isProgress(const Stakes& stakes, const Scripts& scripts, const Instruction& instruction);

// Calls visit(Program, Instruction) for each command in an action that some event runs.
template <typename Visit>
void forEachCommand(const ScriptFile& file, const Visit& visit) {
  for (const Program& program : file.programs) {
    if (!eventOfAction(program.action) || file.program(program.action) != &program) continue;
    for (const Instruction& instruction : program.instructions) {
      if (instruction.op == Instruction::Op::Command) visit(program, instruction);
    }
  }
}

// Why the script cannot be followed, such as "reads $xp"; empty if it can.
std::string doubtAbout(const Stakes& stakes, const Scripts& scripts, const ScriptFile& file);

}  // namespace oz::nav
