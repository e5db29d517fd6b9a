// Where NPCs walk between their PathNodes.

#include <algorithm>

#include "check/families.hpp"
#include "nav/miss.hpp"
#include "play/game/rules.hpp"

namespace oz::check {

const Rules kPatrolRules{
    {"patrol-blocked", kWarning, "A patrol runs into a wall",
     "An NPC walks straight at its next PathNode, and finds no way round. Add a node at the "
     "corner."},
    {"patrol-spawn", kWarning, "A patrol comes to the spawn",
     "It passes within an NPC's range of notice, so the player is attacked before they have looked "
     "round. Within 10 it is an info."},
};

namespace {

constexpr float kPatrolStride = 0.2F;
constexpr float kSpawnRoom = 10;
constexpr std::int64_t kMostPatrolStrides = 2'000'000;

// Where a walker from the one node comes to stand, if that is short of the other.
std::optional<Vec3> haltBetween(const Solids& solids, const PathNode& from, const PathNode& to,
                                std::int64_t& strides) {
  const float step = solids.world().profile().stepHeight;
  Vec3 feet = from.position;
  for (; strides > 0; --strides) {
    const std::optional<Support> ground = solids.supportAt(feet, feet.z + step);
    if (!ground) return std::nullopt;
    feet.z = ground->height;
    const Vec2 way = Vec2{to.position} - Vec2{feet};
    if (glm::length(way) <= std::max(to.radius + play::kNodeMargin, kPatrolStride))
      return std::nullopt;
    const Vec3 moved = play::npcMoved(solids, feet, glm::normalize(way) * kPatrolStride, false);
    if (glm::distance(moved, feet) < kLengthTolerance) return feet;
    feet = moved;
  }
  return std::nullopt;
}

float distanceToLeg(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const float share =
      from == to ? 0 : std::clamp(glm::dot(point - from, way) / glm::dot(way, way), 0.0F, 1.0F);
  return glm::distance(point, from + way * share);
}

bool isInWall(const Solids& solids, Vec3 point) {
  return solids.blocker({point, point}, point.z + solids.world().profile().stepHeight).has_value();
}

}  // namespace

void checkPatrols(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  std::vector<const PathNode*> nodes;
  std::vector<ItemId> ids;
  world.forEach<PathNode>(Kind::PathNode, [&](const Item& item, const PathNode& node) {
    nodes.push_back(&node);
    ids.push_back(item.id());
  });
  float notice = 0;
  bool hasWalkers = false;
  world.forEach<Npc>(Kind::Npc, [&](const Item&, const Npc& npc) {
    const NpcType* type = nodes.empty() ? nullptr : play::findNpcType(world.assets(), npc.type);
    if (type) notice = std::max(notice, type->noticeRange);
    hasWalkers = hasWalkers || (type && !type->floats);
  });
  if (notice == 0) return;
  const std::vector<std::size_t> after = play::patrolOrder(nodes);
  const Vec3 spawn = play::spawnOf(solids).feet;
  std::vector<bool> isWalked(nodes.size());
  std::pair<float, std::size_t> nearest{kSpawnRoom, nodes.size()};
  std::int64_t strides = kMostPatrolStrides;
  // Every NPC begins at the first node, so only the round from there is ever walked.
  for (std::size_t place = 0; !isWalked[place]; place = after[place]) {
    isWalked[place] = true;
    const PathNode& from = *nodes[place];
    const PathNode& to = *nodes[after[place]];
    nearest = std::min(nearest, {distanceToLeg(spawn, from.position, to.position), place});
    // A node in a wall has a finding of its own.
    if (!hasWalkers || isInWall(solids, from.position) || isInWall(solids, to.position)) continue;
    const std::optional<Vec3> halt = haltBetween(solids, from, to, strides);
    if (!halt) continue;
    Finding& finding = LineFindings{world, ids[place], findings}.warn(
        "patrol-blocked", fmt::format("The patrol from {} to {} runs into a wall at {}, and stays "
                                      "there. Add a node that leads round it",
                                      excerpt(from.name), excerpt(to.name), nav::pointText(*halt)));
    finding.label = "patrol stops";
    finding.at = halt;
    finding.shapes = {play::npcBodyAt(*halt)};
  }
  if (strides <= 0)
    LineFindings{world, ItemId::None, findings}.warn(
        "check-incomplete", "The patrol is too long to be walked to its end");
  if (nearest.first >= kSpawnRoom || !world.playerStart()) return;
  LineFindings{world, ids[nearest.second], findings}
      .add("patrol-spawn", warningIf(nearest.first < notice),
           fmt::format("The patrol from {} passes {} from the spawn, and NPCs here notice the "
                       "player at {}. Keep it 10 away",
                       excerpt(nodes[nearest.second]->name), formatRounded(nearest.first, 1),
                       measure(notice)))
      .other = world.playerStart()->id();
}

}  // namespace oz::check
