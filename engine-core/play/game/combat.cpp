#include <algorithm>
#include <cmath>

#include "play/game/referee.hpp"

namespace oz::play {
namespace {

constexpr float kMedkitAmount = 50;
constexpr float kShotGravity = 5;
constexpr float kShotHitRange = 1.5F;
constexpr float kSpreadFactor = 0.15F;
constexpr float kGoldenAngle = 2.39996F;
constexpr float kMeleeReach = 3.5F;
constexpr float kMeleeWidth = 2;
constexpr int kHurtFlashTicks = 10;
constexpr int kIdleTicks = 2 * kTicksPerSecond;
constexpr float kGiveUpFactor = 1.5F;
constexpr float kHomeRange = 1;
constexpr float kNodeMargin = 0.25F;
constexpr float kNpcGravity = 18;
constexpr float kNpcTopFallSpeed = 40;

void chooseMode(NpcState& npc, float playerDistance) {
  const bool notices = playerDistance < npc.type->noticeRange;
  switch (npc.mode) {
    case NpcMode::Idle:
      if (++npc.idleTicks >= kIdleTicks) npc.mode = NpcMode::Patrol;
      [[fallthrough]];
    case NpcMode::Patrol:
      if (notices) npc.mode = NpcMode::Chase;
      break;
    case NpcMode::Chase:
      if (playerDistance > kGiveUpFactor * npc.type->noticeRange) npc.mode = NpcMode::Return;
      break;
    case NpcMode::Return:
      if (glm::length(Vec2{npc.feet - npc.spawn}) <= kHomeRange) npc.mode = NpcMode::Patrol;
      break;
    case NpcMode::Dead:
      break;
  }
}

Vec2 patrolGoal(const Level& level, NpcState& npc) {
  if (level.nodes.empty()) {
    const float drift = glm::degrees(kGoldenAngle) * static_cast<float>(indexOf(npc.item));
    return npc.feet + lookDirection(drift);
  }
  npc.node = std::min(npc.node, level.nodes.size() - 1);
  const PathNode& node = *level.nodes[npc.node];
  if (glm::length(Vec2{npc.feet - node.position}) <= node.radius + kNodeMargin) {
    npc.node = level.nodeAfter[npc.node];
  }
  return level.nodes[npc.node]->position;
}

void walkToward(const Course& course, NpcState& npc, Vec2 goal, float speed) {
  const Vec2 way = goal - Vec2{npc.feet};
  const float distance = glm::length(way);
  if (distance == 0) return;
  npc.yaw = glm::degrees(std::atan2(way.x, -way.y));
  const Vec2 move = way * std::min(speed * kTickSeconds / distance, 1.0F);
  for (const Vec2 part : {move, Vec2{0, move.y}, Vec2{move.x, 0}}) {
    NpcState moved = npc;
    moved.feet += Vec3{part, 0};
    const float stepTop = npc.feet.z + course.profile().stepHeight;
    if (!npc.type->floats && course.solids().blocker(moved.body(), stepTop)) continue;
    npc = moved;
    return;
  }
}

void fall(const Level& level, NpcState& npc) {
  const Profile& profile = level.course.profile();
  if (npc.type->floats || npc.feet.z < level.abyss) return;
  npc.verticalSpeed = std::max(npc.verticalSpeed - kNpcGravity * kTickSeconds, -kNpcTopFallSpeed);
  const auto support = level.course.solids().supportAt(npc.feet, npc.feet.z + profile.stepHeight);
  npc.feet.z += npc.verticalSpeed * kTickSeconds;
  if (!support || npc.feet.z > support->height + profile.groundSnap) return;
  npc.feet.z = support->height;
  npc.verticalSpeed = 0;
}

}  // namespace

void Referee::useMedkit(HotbarSlot& slot) {
  slot = {};
  changeHealth(kMedkitAmount);
  announce("Used a Medkit", Event::Kind::Note);
}

void Referee::updateWeapon(const Controls& controls) {
  Gear& gear = game_.gear;
  if (controls.slot && *controls.slot != gear.selected) {
    gear.selected = std::clamp(*controls.slot, 0, kHotbarSlots - 1);
    gear.reloadTicks = 0;
  }
  HotbarSlot& slot = gear.hotbar[gear.selected];
  auto* const medkit = std::find_if(gear.hotbar.begin(), gear.hotbar.end(),
                                    [](const HotbarSlot& each) { return each.name == "Medkit"; });
  if (controls.fire && slot.name == "Medkit") {
    useMedkit(slot);
  } else if (controls.use && medkit != gear.hotbar.end()) {
    useMedkit(*medkit);
  }
  if (gear.cooldownTicks > 0) --gear.cooldownTicks;
  if (!slot.weapon) return;
  const WeaponType& weapon = *slot.weapon;
  if (gear.reloadTicks > 0) {
    if (--gear.reloadTicks == 0) slot.rounds = weapon.magazine;
    return;
  }
  const bool fires = controls.fire && gear.cooldownTicks == 0;
  if (slot.rounds < weapon.magazine && (controls.reload || (fires && slot.rounds == 0))) {
    gear.reloadTicks = ticksIn(weapon.reloadSeconds);
    return;
  }
  if (!fires) return;
  gear.cooldownTicks = ticksIn(weapon.secondsBetweenUses);
  if (weapon.shotSpeed == 0) {
    strike(weapon);
    return;
  }
  --slot.rounds;
  // Scattered without chance, so that a run repeats.
  const float scatter = std::sin(kGoldenAngle * static_cast<float>(gear.shotsFired++));
  const float pitch = game_.input.pitch + scatter * kSpreadFactor * weapon.spreadDegrees;
  game_.visit.shots.push_back({game_.player.eye(),
                               lookDirection(game_.input.yaw, pitch) * weapon.shotSpeed,
                               weapon.damage, ticksIn(weapon.shotSeconds)});
}

void Referee::strike(const WeaponType& weapon) {
  const Ray aim{game_.player.eye(), lookDirection(game_.input.yaw, game_.input.pitch)};
  NpcState* nearest = nullptr;
  float reach = kMeleeReach;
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
  if (nearest) hurt(*nearest, weapon.damage);
}

void Referee::updateShots() {
  std::vector<NpcState>& npcs = game_.visit.npcs;
  std::erase_if(game_.visit.shots, [&](Shot& shot) {
    shot.velocity.z -= kShotGravity * kTickSeconds;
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
  log({.text = "Killed a " + game_.world().find(npc.item)->as<Npc>()->type, .item = npc.item});
  countTarget(npc.item);
}

void Referee::updateNpcs(bool ignorePlayer) {
  const Level& level = *game_.level;
  if (game_.strikeRestTicks > 0) --game_.strikeRestTicks;
  for (NpcState& npc : game_.visit.npcs) {
    if (npc.hurtTicks > 0) --npc.hurtTicks;
    if (npc.mode == NpcMode::Dead) continue;
    const Vec2 player = game_.player.position;
    const float distance = ignorePlayer ? INFINITY : glm::distance(Vec2{npc.feet}, player);
    chooseMode(npc, distance);
    const float speed = npc.type->speed;
    if (npc.mode == NpcMode::Patrol)
      walkToward(level.course, npc, patrolGoal(level, npc), speed / 2);
    if (npc.mode == NpcMode::Chase) walkToward(level.course, npc, player, speed);
    if (npc.mode == NpcMode::Return) walkToward(level.course, npc, npc.spawn, speed);
    fall(level, npc);
    if (distance > npc.type->strikeRange || game_.strikeRestTicks > 0) continue;
    game_.strikeRestTicks = kTicksPerSecond;
    changeHealth(-npc.type->damage);
  }
}

}  // namespace oz::play
