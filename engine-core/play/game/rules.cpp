#include "play/game/rules.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz::play {
namespace {

constexpr std::array kNpcTypes{
    NpcType{"Walker", 100, 3.8F, 6, 1.5F, 10},
    NpcType{"Skaarj", 150, 5.2F, 10, 2, 20},
    NpcType{"Brute", 250, 2.8F, 4, 1.5F, 30},
    NpcType{"Floater", 80, 4.4F, 8, 3, 15, true},
};

constexpr std::array kWeaponTypes{
    WeaponType{"pistol_01", 14, 0.28F, 55, 2.0F, 15, 1.4F, 0.7F},
    WeaponType{"rifle_01", 20, 0.12F, 70, 2.4F, 30, 1.9F, 1.2F},
    WeaponType{"etheral_waver", 55, 0.7F},
};

constexpr std::array<std::string_view, 4> kOtherWeapons{"shotgun_01", "automag", "flux_carbine",
                                                        "selenite_blade"};

constexpr float kDefaultRespawn = 30;
constexpr std::array<std::pair<std::string_view, float>, 6> kRespawnByType{{{"HealthVial", 30},
                                                                            {"ManaVial", 30},
                                                                            {"Medkit", 30},
                                                                            {"Ammo", 20},
                                                                            {"Powerup", 60},
                                                                            {"Key", 0}}};

}  // namespace

const NpcType* findNpcType(const Assets& assets, std::string_view type) {
  for (const NpcType& known : kNpcTypes) {
    if (equalsIgnoringCase(known.name, type)) return &known;
  }
  const std::optional<Path>& root = assets.place().root;
  if (!root) return nullptr;
  for (const FolderEntry& entry : assets.list(npcTypesFolderOf(*root))) {
    if (equalsIgnoringCase(entry.name, std::string{type} + ".cfg")) return kNpcTypes.data();
  }
  return nullptr;
}

const WeaponType* findWeaponType(const Assets& assets, std::string_view name) {
  for (const WeaponType& known : kWeaponTypes) {
    if (known.name == name) return &known;
  }
  const bool named = std::count(kOtherWeapons.begin(), kOtherWeapons.end(), name) > 0;
  return named || scriptsOf(assets).find(name, "weapon") ? kWeaponTypes.data() : nullptr;
}

float respawnSeconds(const Pickup& pickup) {
  for (const auto& [type, seconds] : kRespawnByType) {
    if (type == pickup.type) return seconds;
  }
  return std::max(pickup.respawnSeconds.value_or(kDefaultRespawn), 0.0F);
}

bool isTarget(const World& world, const Objective& objective, const Item& item) {
  if (const auto* npc = item.as<Npc>()) {
    return objective.type == "kill" && objective.counts(npc->type) &&
           findNpcType(world.assets(), npc->type);
  }
  const auto* pickup = item.as<Pickup>();
  return pickup && objective.type == "collect" && objective.counts(pickup->type);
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

std::optional<Path> portalTargetFile(const World& world, std::string_view target) {
  const WorldPlace& place = world.assets().place();
  const bool plain = !target.empty() && target != "." && target != ".." &&
                     target.find_first_of("/\\:") == std::string_view::npos &&
                     printable(target) == target;
  if (!plain || (!place.root && place.folder.empty())) return std::nullopt;
  const Path worlds = place.root ? worldsFolderOf(*place.root) : place.folder.parent_path();
  const Path file = worlds / pathFromText(target) / kWorldFileName;
  if (!place.root || world.assets().stamp(file)) return file;
  const Path packed = packedWorldFile(*place.root, target);
  return world.assets().stamp(packed) ? packed : file;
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
