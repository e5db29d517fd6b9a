#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assets/assets.hpp"

// What the game root says of NPCs, pickups and weapons. For the game's own types that it does not
// define, built-in figures stand in.
namespace oz {

// Each file exists; a type with none is drawn as a figure of ours.
struct TypeLook {
  std::optional<Path> model;
  std::optional<Path> texture;
  std::optional<Path> image;  // a billboard, where there is no model
  float scale = 1;
  float lift = 0;

  bool operator==(const TypeLook&) const = default;
};

struct NpcType {
  std::string name;
  float health = 100;
  float speed = 1.5F;
  float noticeRange = 6;
  float strikeRange = 1.5F;
  float damage = 10;
  bool floats = false;
  TypeLook look;
  std::string scream;  // a path from the game root
  Path file;           // empty for a built-in type
};

struct WeaponSounds {
  std::string use;  // a shot or a swing
  std::string hit;
  std::string reload;
  std::string equip;
};

struct WeaponType {
  float damage = 10;
  float secondsBetweenUses = 0.25F;
  float shotSpeed = 20;
  float shotSeconds = 2;
  int magazine = 0;  // 0 for an endless one
  float reloadSeconds = 2;
  float spreadDegrees = 0;
  int shotCount = 1;
  float reach = 0;  // above 0 for melee
  float staminaCost = 0;
  WeaponSounds sounds;
};

enum class PickupEffect : std::uint8_t {
  Nothing,
  Health,
  Mana,
  Energy,
  Coin,
  Backpack,
  Hotbar,
  Equipment
};

struct PickupType {
  PickupEffect effect = PickupEffect::Nothing;
  std::optional<float> respawnSeconds;  // it beats the line's; 0 means never
  std::optional<WeaponType> weapon;
  std::string equipSlot;
  float defense = 0;
  TypeLook look;
};

// A `key=value` line of an NPC's file. Both are views of its text.
struct NpcSetting {
  std::string_view key;
  std::string_view value;
  int line = 0;
  bool wantsNumber = false;
  bool crashesGame = false;  // the value is no number
};
std::vector<NpcSetting> npcSettingsIn(std::string_view text);

// A value in an NPC's file that is no number. The game crashes at start-up.
struct DefinitionFault {
  Path file;
  int line = 0;
  std::string key;
};

struct Definitions {
  std::vector<NpcType> npcs;
  std::map<std::string, PickupType, std::less<>> pickups;
  std::string startingWeapon = "pistol_01";
  std::vector<DefinitionFault> faults;

  // In any letter case. None for a type that spawns nothing.
  const NpcType* npc(std::string_view name) const;
  // In this letter case. An unknown type is collected and counted, and gives nothing.
  const PickupType& pickup(std::string_view name) const;
};

// Read once; the reference lives as long as the assets.
const Definitions& definitionsOf(const Assets& assets);

// The file for a path that the game takes from its root alone: a script's sound, music or icon.
// A world outside the game finds its own files, as it will once it is put there.
std::optional<Path> fileFromRoot(const Assets& assets, std::string_view written);

// "GameData/Worlds/Name/"
std::string worldFolderFromRoot(const WorldPlace& place);

}  // namespace oz
