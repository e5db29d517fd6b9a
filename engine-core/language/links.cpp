#include "language/links.hpp"

#include "check/rules/scripts/script_findings.hpp"

namespace oz::language {

const ScriptFile* scriptOf(const World& world, const Item& item) {
  const Scripts& scripts = scriptsOf(world.assets());
  if (item.as<Zone>()) return scripts.find(world.zoneName(item));
  if (const auto* trigger = item.as<Trigger>()) return scripts.find(trigger->script);
  if (const auto* light = item.as<Light>()) return scripts.find(light->name, "light");
  return item.as<Pickup>() || item.as<Npc>() ? scripts.find(item.statement().word(0)) : nullptr;
}

std::vector<ScriptTeleport> teleportsIn(const ScriptFile& file) {
  std::vector<ScriptTeleport> teleports;
  for (const auto& [action, command, instruction] : check::linesOf(file)) {
    if (instruction.verb == Verb::Teleport && instruction.op == Instruction::Op::Command)
      teleports.push_back(
          {instruction.point(), {command.wordRanges[1].begin, command.wordRanges[3].end}});
  }
  return teleports;
}

Links linksOf(const World& world) {
  Links links;
  std::map<std::string_view, FlagLink> flags;
  for (const auto& [name, items] : check::scriptUsers(world)) {
    const ScriptFile& file = *scriptsOf(world.assets()).find(name);
    std::set<std::pair<std::string_view, Verb>> uses;
    for (const check::ScriptLine& line : check::linesOf(file)) {
      const Verb verb = line.instruction.verb;
      if (verb == Verb::SetWorldFlag || verb == Verb::GetWorldFlag)
        uses.emplace(line.instruction.text, verb);
    }
    const std::vector<ScriptTeleport> teleports = teleportsIn(file);
    for (const Item* item : items) {
      for (const ScriptTeleport& teleport : teleports)
        links.teleports.push_back({item->id(), teleport.eye});
      for (const auto& [flag, verb] : uses)
        (verb == Verb::SetWorldFlag ? flags[flag].setters : flags[flag].readers)
            .push_back(item->id());
    }
  }
  for (auto& [name, link] : flags) {
    link.flag = name;
    links.flags.push_back(std::move(link));
  }
  return links;
}

}  // namespace oz::language
