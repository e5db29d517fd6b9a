#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/ozls/script.hpp"

// The commands of the game's scripts. Whatever reads or writes one goes by this table.
namespace oz {

enum class Verb : std::uint8_t {
  Unknown,  // also an assignment and a label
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
  If,
  Else,
  EndIf,
  Stop,
  End,
  Goto,
  Jump,
};

// What a command's first argument names.
enum class Names : std::uint8_t { Nothing, Sound, Image, World };

enum class ArgumentType : std::uint8_t {
  Number,  // a literal: `$name` is not read
  Integer,
  FlagIndex,  // 0 to 63
  Amount,     // a number or `$name`
  // Signs.
  Equals,
  Operator,       // = += -= *= /=
  CountOperator,  // = += -=
  // Bare names. Quotes would become a part of them.
  Variable,
  Stat,
  WorldFlag,
  Objective,
  Label,
  // In quotes.
  Text,
  Sound,
  Image,
  World,
  NpcType,
  PickupType,
  Item,
  Clip,
  Topic,
  // The rest of the line.
  Condition,
};

bool isQuoted(ArgumentType type);

struct ArgumentSpec {
  std::string_view name;
  ArgumentType type = ArgumentType::Number;
  bool isOptional = false;
};

struct CommandSpec {
  Verb verb = Verb::Unknown;
  std::string_view name;
  std::array<ArgumentSpec, 5> slots;  // read them through arguments()
  std::string_view help;
  bool onlyLastCounts = false;  // of those in one run of an action
  bool movesPlayer = false;

  std::span<const ArgumentSpec> arguments() const;
};

// spawn_pickup "type" x height y [respawn]
std::string usageOf(const CommandSpec& spec);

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
