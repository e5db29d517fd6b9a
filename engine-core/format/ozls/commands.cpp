#include "format/ozls/commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr auto kScriptCommands = std::to_array<CommandSpec>({
    {},
    {Verb::Msg, "msg", "text"},
    {Verb::Say, "say", "text"},
    {Verb::PlaySound, "play_sound", "path", Names::Sound},
    {Verb::SetFog, "set_fog", "r g b density"},
    {Verb::SetAmbient, "set_ambient", "r g b"},
    {Verb::SetSkybox, "set_skybox", "path", Names::Image},
    {Verb::RestoreFog, "restore_fog", ""},
    {Verb::RestoreAmbient, "restore_ambient", ""},
    {Verb::RestoreSkybox, "restore_skybox", ""},
    {Verb::Heal, "heal", "amount"},
    {Verb::Damage, "damage", "amount"},
    {Verb::PlayerStat, "playerstat", "name op value"},
    {Verb::Var, "var", "name = value"},
    {Verb::WriteFlag, "wtflag", "index value"},
    {Verb::ToggleFlag, "toggle_flag", "index"},
    {Verb::ReadFlag, "rtflag", "index"},
    {Verb::SetWorldFlag, "set_worldflag", "name value"},
    {Verb::GetWorldFlag, "get_worldflag", "name"},
    {Verb::Objective, "objective", "name op count"},
    {Verb::SpawnPawn, "spawn_pawn", "type x height y"},
    {Verb::SpawnPickup, "spawn_pickup", "type x height y respawn"},
    {Verb::GrantItem, "grant_item", "name"},
    {Verb::GiveXp, "give_xp", "amount"},
    {Verb::Teleport, "teleport", "x height y", Names::Nothing, true},
    {Verb::ChangeWorld, "change_world", "world", Names::World, true},
    {Verb::AreaDamage, "apply_area_damage", "radius amount"},
    {Verb::SpawnProjectile, "spawn_projectile", "speed damage life"},
    {Verb::PlayClip, "play_clip", "clip"},
    {Verb::Consume, "consume", ""},
    {Verb::SetCooldown, "set_cooldown", "seconds"},
    {Verb::EmitEvent, "emit_event", "topic value"},
});

const CommandSpec& commandNamed(std::string_view name) {
  const auto* found = std::ranges::find(kScriptCommands, name, &CommandSpec::name);
  return found == kScriptCommands.end() ? kScriptCommands.front() : *found;
}

}  // namespace

std::span<const CommandSpec> commandTable() {
  return std::span{kScriptCommands}.subspan(1);
}

const CommandSpec& specOf(Verb verb) {
  return kScriptCommands.at(static_cast<std::size_t>(verb));
}

const CommandSpec& specOf(const ScriptCommand& command) {
  return commandNamed(command.words.front());
}

std::optional<float> numberIn(const ScriptCommand& command, std::size_t place) {
  const auto number =
      place < command.words.size() ? leadingNumber(command.words[place]) : std::nullopt;
  if (!number || !std::isfinite(number->value)) return std::nullopt;
  return number->value;
}

ScriptReference referenceIn(const ScriptCommand& command) {
  const std::string_view first = command.words.front();
  const Names names = commandNamed(first.substr(0, first.find('('))).names;
  if (names == Names::Nothing) return {};
  const std::string line = join(command.words, " ");
  // Only the call form has kept its quotes.
  if (const auto parts = split(line, '"'); parts.size() > 2) return {names, std::string{parts[1]}};
  if (command.words.size() < 2) return {};
  return {names, command.words[1]};
}

}  // namespace oz
