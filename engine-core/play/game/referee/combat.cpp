#include <algorithm>
#include <cmath>

#include "play/game/referee/referee.hpp"

namespace oz::play {
namespace {

constexpr float kShotGravity = 5;
constexpr float kShotHitRange = 1.5F;
constexpr float kSpreadFactor = 0.15F;
constexpr float kGoldenAngle = 2.39996F;
constexpr float kMeleeWidth = 2;
constexpr float kStaminaPerSecond = 15;
constexpr int kHurtFlashTicks = 10;
constexpr std::size_t kMostShots = 2048;  // a script may fire thirty on every tick

}  // namespace

void Referee::updateWeapon(const Controls& controls) {
  Gear& gear = game_.gear;
  HotbarSlot& slot = gear.hotbar[gear.selected];
  gear.stamina = std::min(gear.stamina + kStaminaPerSecond * kTickSeconds, kFullStamina);
  if (gear.cooldownTicks > 0) --gear.cooldownTicks;
  if (!slot.weapon) return;
  const WeaponType& weapon = *slot.weapon;
  if (gear.reloadTicks > 0) {
    if (--gear.reloadTicks == 0) slot.rounds = weapon.magazine;
    return;
  }
  const bool fires = controls.fire && gear.cooldownTicks == 0;
  if (slot.rounds < weapon.magazine && (controls.reload || (fires && slot.rounds == 0))) {
    gear.reloadTicks = std::max(1, ticksIn(weapon.reloadSeconds));
    playSound(weapon.sounds.reload);
    raiseInHand(ScriptEvent::Reload);
    return;
  }
  const bool isMelee = weapon.reach > 0;
  if (!fires || (isMelee && gear.stamina < weapon.staminaCost)) return;
  gear.cooldownTicks = ticksIn(weapon.secondsBetweenUses);
  playSound(weapon.sounds.use);
  if (isMelee) {
    gear.stamina -= weapon.staminaCost;
    raiseInHand(ScriptEvent::Swing);
    strike(weapon);
  } else {
    if (weapon.magazine > 0) --slot.rounds;
    fire(weapon);
    raiseInHand(ScriptEvent::Fire);
  }
}

void Referee::fire(const WeaponType& weapon) {
  // Scattered without chance, so that a run repeats.
  const float scatter = weapon.shotCount == 1
                            ? std::sin(kGoldenAngle * static_cast<float>(game_.gear.shotsFired++))
                            : 0;
  const float pitch = game_.input.pitch + scatter * kSpreadFactor * weapon.spreadDegrees;
  for (int shot = 0; shot < weapon.shotCount; ++shot) {
    const float aside =
        static_cast<float>(2 * shot + 1 - weapon.shotCount) / 2 * weapon.spreadDegrees;
    game_.visit.shots.push_back({game_.player.eye(),
                                 lookDirection(game_.input.yaw + aside, pitch) * weapon.shotSpeed,
                                 weapon.damage, ticksIn(weapon.shotSeconds)});
  }
}

void Referee::strike(const WeaponType& weapon) {
  const Ray aim{game_.player.eye(), lookDirection(game_.input.yaw, game_.input.pitch)};
  NpcState* nearest = nullptr;
  float reach = weapon.reach;
  for (NpcState& npc : game_.visit.npcs) {
    const float along = glm::dot(npc.feet - aim.origin, aim.direction);
    if (npc.mode == NpcMode::Dead || along < 0 || along > reach) continue;
    if (glm::distance(aim.at(along), npc.feet) > kMeleeWidth + kLengthTolerance) continue;
    const Vec3 way = npc.body().centre() - aim.origin;
    const float length = glm::length(way);
    if (length > 0 && game_.level->course.solids().cast({aim.origin, way / length}, length))
      continue;
    nearest = &npc;
    reach = along;
  }
  if (!nearest) return;
  playSound(weapon.sounds.hit);
  raiseInHand(ScriptEvent::Hit);
  hurt(*nearest, weapon.damage);
}

void Referee::updateShots() {
  std::vector<NpcState>& npcs = game_.visit.npcs;
  if (game_.visit.shots.size() > kMostShots) {
    game_.visit.shots.resize(kMostShots);
    warnOnce({.text = "Too many shots are in flight, so the newest are dropped"});
  }
  std::erase_if(game_.visit.shots, [&](Shot& shot) {
    shot.velocity.z -= kShotGravity * kTickSeconds;
    if (shot.velocity == Vec3{0}) return false;
    const Ray path{shot.position, glm::normalize(shot.velocity)};
    const float length = glm::length(shot.velocity) * kTickSeconds;
    const std::optional<SolidHit> wall = game_.level->course.solids().cast(path, length);
    shot.position = path.at(wall ? wall->distance : length);
    const auto hit = std::find_if(npcs.begin(), npcs.end(), [&](const NpcState& npc) {
      return npc.mode != NpcMode::Dead && glm::distance(npc.feet, shot.position) <= kShotHitRange;
    });
    if (wall) return true;
    if (hit != npcs.end()) hurt(*hit, shot.damage);
    return hit != npcs.end() || --shot.ticksLeft <= 0;
  });
}

void Referee::hurt(NpcState& npc, float damage) {
  npc.health -= damage;
  npc.hurtTicks = kHurtFlashTicks;
  if (npc.health > 0) return;
  npc.mode = NpcMode::Dead;
  log({.text = "Killed a " + npc.name, .item = npc.item});
  raise({npc.script, npc.item, &npc.instance}, ScriptEvent::NpcDeath);
  countTarget("kill", npc.name);
}

void Referee::blast(const AreaDamage& area) {
  for (NpcState& npc : game_.visit.npcs) {
    if (npc.mode != NpcMode::Dead && glm::distance(npc.feet, game_.player.eye()) <= area.radius)
      hurt(npc, area.amount);
  }
}

}  // namespace oz::play
