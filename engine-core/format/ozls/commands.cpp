#include "format/ozls/commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

using Takes = ArgumentType;
constexpr bool kOnlyLast = true;
constexpr bool kMovesPlayer = true;
constexpr bool kMayLack = true;

// clang-format off
constexpr auto kScriptCommands = std::to_array<CommandSpec>({
    {},
    {Verb::Msg, "msg", {{{"text", Takes::Text}}},
     "Shows text for 5 seconds. | starts a page, / ends the text, and * quits the game.", kOnlyLast},
    {Verb::Say, "say", {{{"text", Takes::Text}}},
     "Writes text to the game's log file. The player never sees it."},
    {Verb::PlaySound, "play_sound", {{{"path", Takes::Sound}}},
     "Plays a WAV, MP3 or Ogg file for at most 5 seconds. The path is from the game root.", kOnlyLast},
    {Verb::SetFog, "set_fog", {{{"r"}, {"g"}, {"b"}, {"density"}}},
     "Sets the fog. Colours go from 0 to 1; outdoors, a density near 0.005 is usual.", kOnlyLast},
    {Verb::SetAmbient, "set_ambient", {{{"r"}, {"g"}, {"b"}}},
     "Sets the ambient light, from 0 to 1.", kOnlyLast},
    {Verb::SetSkybox, "set_skybox", {{{"path", Takes::Image}}}, "Changes the sky's image.", kOnlyLast},
    {Verb::RestoreFog, "restore_fog", {}, "Goes back to the first fog that this world set."},
    {Verb::RestoreAmbient, "restore_ambient", {}, "Sets the ambient light to 0.1."},
    {Verb::RestoreSkybox, "restore_skybox", {}, "Goes back to the sky zone's first image."},
    {Verb::Heal, "heal", {{{"amount"}}}, "Adds health, up to max_health."},
    {Verb::Damage, "damage", {{{"amount"}}}, "Takes health, with a flash. Armour does not help."},
    {Verb::PlayerStat, "playerstat", {{{"name", Takes::Stat}, {"op", Takes::Operator}, {"value", Takes::Amount}}},
     "Changes a stat of the player. Any name works, and lasts the session."},
    {Verb::Var, "var", {{{"name", Takes::Variable}, {"=", Takes::Equals}, {"value"}}},
     "Sets a variable of this script: 5 makes an integer, 5.0 a float."},
    {Verb::WriteFlag, "wtflag", {{{"index", Takes::FlagIndex}, {"value", Takes::Integer}}},
     "Sets one of this script's 64 flags, which $flag0 to $flag63 read."},
    {Verb::ToggleFlag, "toggle_flag", {{{"index", Takes::FlagIndex}}}, "Turns one of this script's flags on or off."},
    {Verb::ReadFlag, "rtflag", {{{"index", Takes::FlagIndex}}}, "Reads one of this script's flags into $result."},
    {Verb::SetWorldFlag, "set_worldflag", {{{"name", Takes::WorldFlag}, {"value", Takes::Integer}}},
     "Sets a flag that all scripts share, once this action has ended. It lasts until the next mission."},
    {Verb::GetWorldFlag, "get_worldflag", {{{"name", Takes::WorldFlag}}},
     "Reads a shared flag into $result. One that was never set is 0."},
    {Verb::Objective, "objective", {{{"name", Takes::Objective}, {"op", Takes::CountOperator}, {"count", Takes::Integer}}},
     "Changes the count of an objective of the active mission."},
    {Verb::SpawnPawn, "spawn_pawn", {{{"type", Takes::NpcType}, {"x"}, {"height"}, {"y"}}},
     "Makes an NPC, with its feet at the point.", kOnlyLast},
    {Verb::SpawnPickup, "spawn_pickup", {{{"type", Takes::PickupType}, {"x"}, {"height"}, {"y"}, {"respawn", Takes::Number, kMayLack}}},
     "Makes a pickup. It comes back after 30 seconds unless told otherwise; 0 means never.", kOnlyLast},
    {Verb::GrantItem, "grant_item", {{{"name", Takes::Item}}}, "Puts one item into the hotbar."},
    {Verb::GiveXp, "give_xp", {{{"amount", Takes::Integer}}}, "Adds experience."},
    {Verb::Teleport, "teleport", {{{"x"}, {"height"}, {"y"}}},
     "Puts the eye there: write the floor's height plus 2. The player then faces the place they left.", kOnlyLast, kMovesPlayer},
    {Verb::ChangeWorld, "change_world", {{{"world", Takes::World}}},
     "Loads a world, at its playerstart. It completes no mission, and leaves no way back.", kOnlyLast, kMovesPlayer},
    {Verb::AreaDamage, "apply_area_damage", {{{"radius"}, {"amount"}}}, "Hurts the NPCs round the player's eye."},
    {Verb::SpawnProjectile, "spawn_projectile", {{{"speed"}, {"damage"}, {"life"}}}, "Fires one shot along the view."},
    {Verb::PlayClip, "play_clip", {{{"clip", Takes::Clip}}},
     "Animates every NPC of this script's type for a second, or the held weapon."},
    {Verb::Consume, "consume", {}, "In on_use, removes the item."},
    {Verb::SetCooldown, "set_cooldown", {{{"seconds"}}}, "Sets the delay before a weapon's or spell's next use."},
    {Verb::EmitEvent, "emit_event", {{{"topic", Takes::Topic}, {"value", Takes::Number, kMayLack}}},
     "Raises an event that no script receives. Use a world flag."},
    {Verb::If, "if", {{{"(condition)", Takes::Condition}}},
     "Runs the lines up to else or endif if the condition holds. Write a space before the ( and no braces."},
    {Verb::Else, "else", {}, "On a line of its own: runs the lines up to endif if the condition failed."},
    {Verb::EndIf, "endif", {}, "Closes an if."},
    {Verb::Stop, "stop", {}, "Ends the action."},
    {Verb::End, "end", {}, "Ends the whole action, as stop does. It does not close an if."},
    {Verb::Goto, "goto", {{{"label", Takes::Label}}}, "With this action's name, starts it again. Any other label ends it."},
    {Verb::Jump, "jump", {{{"label", Takes::Label}}}, "The same as goto."},
});
// clang-format on

Names namedBy(const CommandSpec& spec) {
  const ArgumentType first = spec.slots.front().type;
  if (first == Takes::Sound) return Names::Sound;
  if (first == Takes::Image) return Names::Image;
  return first == Takes::World ? Names::World : Names::Nothing;
}

const CommandSpec& commandNamed(std::string_view name) {
  const auto* found = std::ranges::find(kScriptCommands, name, &CommandSpec::name);
  return found == kScriptCommands.end() ? kScriptCommands.front() : *found;
}

}  // namespace

bool isQuoted(ArgumentType type) {
  return type >= Takes::Text && type <= Takes::Topic;
}

std::span<const ArgumentSpec> CommandSpec::arguments() const {
  return {slots.begin(), std::ranges::find(slots, std::string_view{}, &ArgumentSpec::name)};
}

std::string usageOf(const CommandSpec& spec) {
  std::string usage{spec.name};
  for (const ArgumentSpec& argument : spec.arguments()) {
    const std::string_view quote = isQuoted(argument.type) ? "\"" : "";
    usage.append(argument.isOptional ? " [" : " ").append(quote).append(argument.name);
    usage.append(quote).append(argument.isOptional ? "]" : "");
  }
  return usage;
}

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
  const Names names = namedBy(commandNamed(first.substr(0, first.find('('))));
  if (names == Names::Nothing) return {};
  const std::string line = join(command.words, " ");
  // Only the call form has kept its quotes.
  if (const auto parts = split(line, '"'); parts.size() > 2) return {names, std::string{parts[1]}};
  if (command.words.size() < 2) return {};
  return {names, command.words[1]};
}

}  // namespace oz
