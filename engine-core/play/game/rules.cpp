#include "play/game/rules.hpp"

#include <algorithm>

#include <cmath>
#include <map>
#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz::play {
namespace {

constexpr float kDefaultRespawn = 30;

}  // namespace

const NpcType* findNpcType(const Assets& assets, std::string_view type) {
  return definitionsOf(assets).npc(type);
}

Aabb npcBodyAt(Vec3 feet) {
  return {feet - Vec3{0.5F, 0.5F, 0}, feet + Vec3{0.5F, 0.5F, 1.8F}};
}

Vec3 npcMoved(const Solids& solids, Vec3 feet, Vec2 move, bool floats) {
  const float stepTop = feet.z + solids.world().profile().stepHeight;
  for (const Vec2 part : {move, Vec2{0, move.y}, Vec2{move.x, 0}}) {
    const Vec3 moved = feet + Vec3{part, 0};
    if (floats || !solids.blocker(npcBodyAt(moved), stepTop)) return moved;
  }
  return feet;
}

std::vector<std::size_t> patrolOrder(std::span<const PathNode* const> nodes) {
  std::map<std::string_view, std::size_t> byName;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    byName.emplace(nodes[place]->name, place);
  }
  std::vector<std::size_t> after;
  for (const PathNode* node : nodes) {
    const auto named = std::find_if(node->next.begin(), node->next.end(),
                                    [&](const std::string& name) { return byName.contains(name); });
    const std::size_t unnamed = node->loop ? 0 : (after.size() + 1) % nodes.size();
    after.push_back(named == node->next.end() ? unnamed : byName[*named]);
  }
  return after;
}

float respawnSeconds(const Assets& assets, const Pickup& pickup) {
  const std::optional<float> own = definitionsOf(assets).pickup(pickup.type).respawnSeconds;
  return std::max(own.value_or(pickup.respawnSeconds.value_or(kDefaultRespawn)), 0.0F);
}

std::vector<ItemId> exitsOf(const World& world, const std::optional<Mission>& mission) {
  std::string_view next;
  if (mission) next = mission->nextWorld.empty() ? mission->next : mission->nextWorld;
  std::vector<ItemId> all;
  std::vector<ItemId> onward;
  world.forEach<Portal>(Kind::Portal, [&](const Item& item, const Portal& portal) {
    all.push_back(item.id());
    if (portal.world == next) onward.push_back(item.id());
  });
  return onward.empty() ? all : onward;
}

std::optional<Path> portalTargetFile(const Assets& assets, std::string_view target) {
  const WorldPlace& place = assets.place();
  const bool plain = !target.empty() && target != "." && target != ".." &&
                     target.find_first_of("/\\:") == std::string_view::npos &&
                     printable(target) == target;
  if (!plain || (!place.root && place.folder.empty())) return std::nullopt;
  const Path worlds = place.root ? worldsFolderOf(*place.root) : place.folder.parent_path();
  return worlds / pathFromText(target) / kWorldFileName;
}

Input facingAfterTeleport(const Input& before, Vec3 eyeBefore, Vec3 eyeAfter) {
  const Vec3 way = eyeBefore + lookDirection(before.yaw, before.pitch) - eyeAfter;
  const float level = glm::length(Vec2{way});
  if (level == 0) return before;
  return {before.keys, glm::degrees(std::atan2(way.x, -way.y)),
          glm::degrees(std::atan2(way.z, level))};
}

Vec3 arrivalEye(const Portal& portal) {
  return portal.arrival.value_or(Vec3{Vec2{portal.box.centre()}, portal.box.min.z});
}

Vec3 arrivalFeet(const Solids& target, Vec3 eye) {
  Vec3 feet = eye - Vec3{0, 0, target.world().profile().eyeHeight};
  if (target.terrain()) feet.z = std::max(feet.z, target.terrain()->heightAt(feet));
  // The player comes walking, and so is still grounded: a floor within a step catches them.
  const auto floor = target.supportAt(feet, feet.z + target.world().profile().stepHeight);
  if (floor) feet.z = std::max(feet.z, floor->height);
  return feet;
}

}  // namespace oz::play
