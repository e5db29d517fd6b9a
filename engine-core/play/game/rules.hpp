#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "assets/definitions.hpp"
#include "assets/scripts.hpp"
#include "collision/solids.hpp"
#include "play/player/player.hpp"

// The game's figures and rules that the play-test and the routes share.
namespace oz::play {

inline constexpr float kFullHealth = 100;
inline constexpr Vec3 kPickupHalfSize{0.5F};

using oz::NpcType;

// None for a type that spawns nothing.
const NpcType* findNpcType(const Assets& assets, std::string_view type);

// An NPC has come to a PathNode once it is this near to the node's radius.
inline constexpr float kNodeMargin = 0.25F;
Aabb npcBodyAt(Vec3 feet);
// Blocked, it tries the move without x, then without y, and then stays.
Vec3 npcMoved(const Solids& solids, Vec3 feet, Vec2 move, bool floats);
// For each node, the one that a patrol goes to next.
std::vector<std::size_t> patrolOrder(std::span<const PathNode* const> nodes);

// 0 means never.
float respawnSeconds(const Assets& assets, const Pickup& pickup);

// The portals that end the mission: those to its next world, or all of them if none leads there.
std::vector<ItemId> exitsOf(const World& world, const std::optional<Mission>& mission);

// The portal's world, which the game never seeks in a package. None for a name that is no folder
// name, or with no place.
std::optional<Path> portalTargetFile(const Assets& assets, std::string_view target);

// After a teleport the player looks back at where they were looking.
Input facingAfterTeleport(const Input& before, Vec3 eyeBefore, Vec3 eyeAfter);

Vec3 arrivalEye(const Portal& portal);
// No spawn rule applies to an arrival, except a lift onto a heightmap.
Vec3 arrivalFeet(const Solids& target, Vec3 eye);

}  // namespace oz::play
