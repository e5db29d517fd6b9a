#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "assets/scripts.hpp"
#include "collision/solids.hpp"

// The game's figures and rules that the play-test and the routes share.
namespace oz::play {

inline constexpr float kFullHealth = 100;
inline constexpr Vec3 kPickupHalfSize{0.5F};

struct NpcType {
  std::string_view name;
  float health = 0;
  float speed = 0;
  float noticeRange = 0;
  float strikeRange = 0;
  float damage = 0;
  bool floats = false;
};

// None for a type that spawns nothing. One that only the game root defines has a Walker's figures.
const NpcType* findNpcType(const Assets& assets, std::string_view type);

struct WeaponType {
  std::string_view name;
  float damage = 0;
  float secondsBetweenUses = 0;
  float shotSpeed = 0;  // 0 for melee
  float shotSeconds = 0;
  int magazine = 0;
  float reloadSeconds = 0;
  float spreadDegrees = 0;
};

// None for what is no weapon. One whose figures are not known has the pistol's.
const WeaponType* findWeaponType(const Assets& assets, std::string_view name);

// 0 means never.
float respawnSeconds(const Pickup& pickup);

// Whether killing or taking the item adds to the objective.
bool isTarget(const World& world, const Objective& objective, const Item& item);

// The portals that end the mission: those to its next world, or all of them if none leads there.
std::vector<ItemId> exitsOf(const World& world, const std::optional<Mission>& mission);

// The portal's world: in its folder, or else as a package. None for a name that is no folder name,
// or with no place.
std::optional<Path> portalTargetFile(const World& world, std::string_view target);

Vec3 arrivalEye(const Portal& portal);
// No spawn rule applies to an arrival, except a lift onto a heightmap.
Vec3 arrivalFeet(const Solids& target, Vec3 eye);

}  // namespace oz::play
