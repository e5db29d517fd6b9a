#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "play/game/referee/referee.hpp"

namespace oz::play {
namespace {

constexpr int kIdleTicks = 2 * kTicksPerSecond;
constexpr int kScreamRestTicks = 4 * kTicksPerSecond;
constexpr float kDriftStep = 137.5F;  // degrees between the headings of NPCs without a path
constexpr float kGiveUpFactor = 1.5F;
constexpr float kHomeRange = 1;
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
    const float drift =
        kDriftStep * static_cast<float>(npc.item == ItemId::None ? 0 : indexOf(npc.item));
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
  npc.feet = npcMoved(course.solids(), npc.feet,
                      way * std::min(speed * kTickSeconds / distance, 1.0F), npc.type->floats);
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

void Referee::addNpc(ItemId item, const Npc& npc) {
  const NpcType* type = game_.level->definitions->npc(npc.type);
  if (!type) {
    warnOnce({.text = fmt::format("The NPC type {} is unknown, so it spawns nothing", npc.type),
              .item = item});
    return;
  }
  game_.visit.npcs.push_back({item, npc.type, type, game_.level->scripts->find(npc.type), npc.feet,
                              npc.feet, 0, type->health});
}

void Referee::noteNewMode(NpcState& npc) {
  const Caller caller{npc.script, npc.item, &npc.instance};
  if (npc.mode == NpcMode::Patrol) raise(caller, ScriptEvent::NpcPatrol);
  if (npc.mode == NpcMode::Return) raise(caller, ScriptEvent::NpcReturn);
  if (npc.mode != NpcMode::Chase) return;
  if (npc.screamRestTicks == 0) {
    npc.screamRestTicks = kScreamRestTicks;
    playSound(npc.type->scream, npc.item);
  }
  raise(caller, ScriptEvent::NpcChase);
}

void Referee::updateNpcs(bool ignorePlayer) {
  const Level& level = *game_.level;
  if (game_.strikeRestTicks > 0) --game_.strikeRestTicks;
  for (NpcState& npc : game_.visit.npcs) {
    if (npc.hurtTicks > 0) --npc.hurtTicks;
    if (npc.screamRestTicks > 0) --npc.screamRestTicks;
    if (npc.mode == NpcMode::Dead) continue;
    const Vec2 player = game_.player.position;
    const float distance = ignorePlayer ? INFINITY : glm::distance(Vec2{npc.feet}, player);
    const NpcMode before = npc.mode;
    chooseMode(npc, distance);
    if (npc.mode != before) noteNewMode(npc);
    const float speed = npc.type->speed;
    if (npc.mode == NpcMode::Patrol)
      walkToward(level.course, npc, patrolGoal(level, npc), speed / 2);
    if (npc.mode == NpcMode::Chase) walkToward(level.course, npc, player, speed);
    if (npc.mode == NpcMode::Return) walkToward(level.course, npc, npc.spawn, speed);
    fall(level, npc);
    if (distance > npc.type->strikeRange || game_.strikeRestTicks > 0) continue;
    game_.strikeRestTicks = kTicksPerSecond;
    float damage = npc.type->damage;
    for (const auto& worn : game_.gear.defenseBySlot) damage -= worn.second;
    hurtPlayer();
    changeStat({"health", Arithmetic::Subtract, std::max(damage, 0.0F)});
  }
}

}  // namespace oz::play
