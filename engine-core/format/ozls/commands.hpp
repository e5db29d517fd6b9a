#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/ozls/script.hpp"

// The commands of the game's scripts. Whatever reads or writes one goes by this table.
namespace oz {

enum class Verb : std::uint8_t {
  Unknown,  // also an assignment, and a line that opens or closes a branch
  Msg,
  Say,
  PlaySound,
  SetFog,
  SetAmbient,
  SetSkybox,
  RestoreFog,
  RestoreAmbient,
  RestoreSkybox,
  Heal,
  Damage,
  PlayerStat,
  Var,
  WriteFlag,
  ToggleFlag,
  ReadFlag,
  SetWorldFlag,
  GetWorldFlag,
  Objective,
  SpawnPawn,
  SpawnPickup,
  GrantItem,
  GiveXp,
  Teleport,
  ChangeWorld,
  AreaDamage,
  SpawnProjectile,
  PlayClip,
  Consume,
  SetCooldown,
  EmitEvent,
};

// What a command's first argument names.
enum class Names : std::uint8_t { Nothing, Sound, Image, World };

struct CommandSpec {
  Verb verb = Verb::Unknown;
  std::string_view name;
  std::string_view arguments;  // their names, with spaces between
  Names names = Names::Nothing;
  bool movesPlayer = false;
};

std::span<const CommandSpec> commandTable();  // in the order of Verb, without Unknown
const CommandSpec& specOf(Verb verb);
// By its first word, as the game goes.
const CommandSpec& specOf(const ScriptCommand& command);

// The argument at this place, counted from 1, if it begins with a finite number.
std::optional<float> numberIn(const ScriptCommand& command, std::size_t place);

struct ScriptReference {
  Names names = Names::Nothing;
  std::string text;
};
// The file or world that a command names. The call form, play_sound("x.wav"), counts too: the game
// skips it, but its author needs the file.
ScriptReference referenceIn(const ScriptCommand& command);

}  // namespace oz
