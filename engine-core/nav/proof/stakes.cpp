#include "nav/proof/stakes.hpp"

#include <algorithm>
#include <array>

#include <utility>
#include "base/text.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::nav {
namespace {

// Fights and time change them, which the proof does not follow.
constexpr auto kRunningStats = std::to_array<std::string_view>(
    {"health", "max_health", "mana", "psychic_energy", "level", "xp", "ammo"});
constexpr std::array kFollowedEvents{
    ScriptEvent::ZoneEnter,       ScriptEvent::ZoneExit,          ScriptEvent::TriggerEnter,
    ScriptEvent::TriggerExit,     ScriptEvent::WorldLoad,         ScriptEvent::MissionStart,
    ScriptEvent::MissionComplete, ScriptEvent::ObjectiveProgress, ScriptEvent::ObjectiveComplete,
    ScriptEvent::PickupCollect,   ScriptEvent::NpcDeath,          ScriptEvent::Tick};

void addOperands(const Condition& condition, NameSet& names) {
  names.insert({condition.left.name, condition.right.name});
  for (const Condition& part : condition.parts) addOperands(part, names);
}

// What it reads as `$name`, and does not set itself.
NameSet statsReadBy(const ScriptFile& file) {
  NameSet names;
  NameSet own{"", "result"};
  for (const Program& program : file.programs) {
    for (const Instruction& each : program.instructions) {
      names.insert({each.left.name, each.right.name});
      addOperands(each.condition, names);
      if (each.op == Instruction::Op::Assign || each.verb == Verb::Var) own.insert(each.text);
    }
  }
  std::erase_if(names, [&](const std::string& name) { return own.contains(name); });
  return names;
}

bool isHealing(const Instruction& instruction) {
  return instruction.verb == Verb::Heal ||
         (instruction.verb == Verb::PlayerStat && instruction.text == "health");
}

struct UsedScript {
  const Scripts* among = nullptr;
  const ScriptFile* file = nullptr;
};

std::vector<UsedScript> scriptsUsedBy(std::span<const World> worlds,
                                      const std::optional<Mission>& mission) {
  std::vector<UsedScript> used;
  std::set<const ScriptFile*> seen{nullptr};
  const auto add = [&](const Scripts& among, const ScriptFile* file) {
    if (seen.insert(file).second) used.push_back({&among, file});
  };
  for (const World& world : worlds) {
    const Scripts& scripts = scriptsOf(world.assets());
    if (scripts.files().empty()) continue;
    add(scripts, scripts.find(world.assets().place().name()));
    for (const Kind kind : {Kind::Trigger, Kind::Zone, Kind::Pickup, Kind::Npc}) {
      for (const ItemId id : world.ids(kind)) add(scripts, handlerOf(world, *world.find(id)));
    }
  }
  if (mission) {
    const Scripts& scripts = scriptsOf(worlds.front().assets());
    add(scripts, mission->file);
    for (const Objective& objective : mission->objectives) add(scripts, objective.file);
  }
  // The list grows as it is read.
  std::size_t next = 0;
  while (next < used.size()) {
    const Scripts& among = *used[next].among;
    forEachCommand(*used[next++].file, [&](const Program&, const Instruction& each) {
      if (each.verb == Verb::SpawnPawn || each.verb == Verb::SpawnPickup ||
          each.verb == Verb::GrantItem)
        add(among, among.find(each.text));
    });
  }
  return used;
}

}  // namespace

bool counts(const Objective& objective, Kind kind, std::string_view type) {
  const bool isOfKind = (kind == Kind::Npc && objective.type == "kill") ||
                        (kind == Kind::Pickup && objective.type == "collect");
  return isOfKind && objective.counts(type);
}

bool Stakes::counts(Kind kind, std::string_view type) const {
  return std::ranges::any_of(objectives,
                             [&](const Objective& each) { return nav::counts(each, kind, type); });
}

bool isHarm(const Instruction& instruction) {
  return instruction.verb == Verb::Damage ||
         (instruction.verb == Verb::PlayerStat && instruction.text == "health" &&
          instruction.how != Arithmetic::Add);
}

bool isProgress(const Stakes& stakes, const Scripts& scripts, const Instruction& instruction) {
  const std::string& name = instruction.text;
  switch (instruction.verb) {
    case Verb::SetWorldFlag:
      return stakes.flags.contains(name);
    case Verb::PlayerStat:
      return stakes.stats.contains(name);
    case Verb::Objective:
      return std::ranges::find(stakes.objectives, name, &Objective::name) !=
             stakes.objectives.end();
    case Verb::SpawnPawn:
      return stakes.counts(Kind::Npc, name) || stakes.scripts.contains(scripts.find(name));
    case Verb::SpawnPickup:
      return stakes.counts(Kind::Pickup, name) || stakes.scripts.contains(scripts.find(name));
    case Verb::GrantItem:
      return stakes.scripts.contains(scripts.find(name));
    default:
      return instruction.verb != Verb::Unknown && specOf(instruction.verb).movesPlayer;
  }
}

Stakes stakesOf(std::span<const World> worlds, const std::optional<Mission>& mission) {
  Stakes stakes;
  if (mission) stakes.objectives = mission->objectives;
  // One without a script has a finding of its own.
  std::erase_if(stakes.objectives, [](const Objective& objective) { return !objective.file; });
  const std::vector<UsedScript> used = scriptsUsedBy(worlds, mission);
  for (std::size_t known = SIZE_MAX;
       std::exchange(known, stakes.scripts.size()) != stakes.scripts.size();) {
    for (const UsedScript& script : used) {
      bool hasPart = false;
      forEachCommand(*script.file, [&](const Program&, const Instruction& each) {
        stakes.hasHarm = stakes.hasHarm || isHarm(each);
        hasPart = hasPart || isHarm(each) || (stakes.hasHarm && isHealing(each)) ||
                  isProgress(stakes, *script.among, each);
      });
      if (!hasPart || !stakes.scripts.insert(script.file).second) continue;
      forEachCommand(*script.file, [&](const Program&, const Instruction& each) {
        if (each.verb == Verb::GetWorldFlag) stakes.flags.insert(each.text);
      });
      for (const std::string& stat : statsReadBy(*script.file)) {
        if (!isAmong(kRunningStats, stat) && !stat.starts_with("flag")) stakes.stats.insert(stat);
      }
    }
  }
  return stakes;
}

std::string doubtAbout(const Stakes& stakes, const Scripts& scripts, const ScriptFile& file) {
  std::string doubt;
  bool progresses = false;
  bool tickProgresses = false;
  bool tickReads = false;
  forEachCommand(file, [&](const Program& program, const Instruction& each) {
    const ScriptEvent event = eventOfAction(program.action)->event;
    tickReads = tickReads || (event == ScriptEvent::Tick && each.verb == Verb::GetWorldFlag);
    if (!isProgress(stakes, scripts, each)) return;
    progresses = true;
    tickProgresses = tickProgresses || event == ScriptEvent::Tick;
    if (each.verb == Verb::GrantItem)
      doubt = "grants " + printable(each.text) + ", whose use matters";
    if (std::ranges::find(kFollowedEvents, event) == kFollowedEvents.end())
      doubt = "acts in " + program.action;
  });
  if (tickProgresses && tickReads) doubt = "watches a world flag in on_tick";
  for (const std::string& stat : progresses ? statsReadBy(file) : NameSet{}) {
    if (isAmong(kRunningStats, stat)) doubt = "reads $" + stat;
  }
  return doubt;
}

}  // namespace oz::nav
