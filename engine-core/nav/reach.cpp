#include "nav/reach.hpp"

#include <algorithm>

#include "nav/search.hpp"
#include "play/game/rules.hpp"

namespace oz::nav {
namespace {

constexpr float kNpcRange = 1.5F;
constexpr float kNpcHeightRange = 2.5F;
constexpr float kFloaterHeightRange = 30;  // it keeps its height, and is shot from below
constexpr float kStartSlack = 0.3F;

// The feet of every body that touches the box.
Aabb touchingFeet(const Profile& profile, const Aabb& box) {
  return footprint(box)
      .grown(profile.bodyWidth / 2)
      .between(box.min.z - profile.bodyHeight, box.max.z);
}

std::optional<Aabb> npcGoal(const Solids& solids, const Npc& npc) {
  const play::NpcType* type = play::findNpcType(solids.world().assets(), npc.type);
  const Rect spot{npc.feet, npc.feet};
  if (type && type->floats) {
    return spot.grown(type->strikeRange)
        .between(npc.feet.z - kFloaterHeightRange, npc.feet.z + kNpcHeightRange);
  }
  const auto support = solids.supportAt(npc.feet, npc.feet.z + solids.world().profile().stepHeight);
  const float height = support ? support->height : npc.feet.z;
  return spot.grown(kNpcRange).between(height - kNpcHeightRange, height + kNpcHeightRange);
}

std::optional<FloorId> startFloor(const FloorMap& map) {
  const play::Course& course = map.course();
  const Vec3 spawn = play::spawnOf(course.solids()).feet;
  if (const auto floor = map.floorAt(spawn)) return floor;
  Vec3 feet = play::freed(course, play::playerAt(course, spawn)).feet();
  const auto support = course.solids().supportAt(feet, feet.z + map.profile().stepHeight);
  if (support) feet.z = support->height;
  return map.floorAt(feet, kStartSlack);
}

// The glitch does not count: nobody who has fallen into a pool should need it.
void markWaysBack(Reach& reach, Budget& budget) {
  const World& world = reach.map.course().world();
  std::vector<Aabb> exits;
  for (const ItemId portal : world.ids(Kind::Portal)) {
    const auto entity = reach.entities.find(portal);
    if (entity == reach.entities.end() || !entity->second) continue;
    exits.push_back(touchingFeet(world.profile(), world.find(portal)->as<Portal>()->box));
  }
  reach.leadsToExit = !exits.empty();

  Search back{reach.map, exits, {.backward = true, .most = Effort::Trick}, budget};
  for (FloorId floor = 0; floor < reach.statuses.size(); ++floor) {
    if (!reach.isReached(floor)) back.exclude(floor);
  }
  for (std::size_t exit = 0; exit < exits.size(); ++exit) back.start(back.goalNode(exit));
  if (exits.empty()) back.start(reach.start.value_or(0));
  back.run();
  for (FloorId floor = 0; floor < reach.statuses.size(); ++floor) {
    if (reach.isReached(floor) && !back.arrival(floor).reached) {
      reach.statuses[floor] = Status::NoWayBack;
    }
  }
}

void markWaysThere(Reach& reach, Budget& budget) {
  const Solids& solids = reach.map.course().solids();
  std::vector<ItemId> ids;
  std::vector<Aabb> goals;
  for (const Kind kind : {Kind::Pickup, Kind::Npc, Kind::Trigger, Kind::Portal}) {
    for (const ItemId id : solids.world().ids(kind)) {
      const std::optional<Aabb> goal = goalOf(solids, *solids.world().find(id));
      if (!goal) continue;
      ids.push_back(id);
      goals.push_back(*goal);
    }
  }
  Search search{reach.map, goals, {}, budget};
  if (reach.start) search.start(*reach.start);
  search.run();
  for (FloorId floor = 0; floor < reach.statuses.size(); ++floor) {
    const Search::Arrival& arrival = search.arrival(floor);
    if (!arrival.reached) continue;
    reach.statuses[floor] = arrival.hardest <= Effort::Drop ? Status::Walked : Status::Jumped;
  }
  for (std::size_t goal = 0; goal < ids.size(); ++goal) {
    const Search::Arrival& arrival = search.arrival(search.goalNode(goal));
    reach.entities[ids[goal]] = arrival.reached ? std::optional{arrival.from} : std::nullopt;
  }
}

}  // namespace

std::optional<Aabb> goalOf(const Solids& solids, const Item& item) {
  const Profile& profile = solids.world().profile();
  if (const auto* pickup = item.as<Pickup>()) {
    return touchingFeet(profile, boxAround(pickup->position, play::kPickupHalfSize));
  }
  if (const auto* portal = item.as<Portal>()) return touchingFeet(profile, portal->box);
  if (const auto* npc = item.as<Npc>()) return npcGoal(solids, *npc);
  const auto* trigger = item.as<Trigger>();
  if (!trigger) return std::nullopt;
  return footprint(trigger->box)
      .between(trigger->box.min.z - profile.eyeHeight, trigger->box.max.z - profile.eyeHeight);
}

bool Reach::reaches(const Aabb& region) const {
  bool found = false;
  map.floorTree().search([&](const Aabb& box) { return !found && touches(box, region); },
                         [&](const KeyedBox& entry) { found = isReached(entry.key); });
  return found;
}

std::uint64_t unitsFor(const Solids& solids) {
  constexpr std::uint64_t kLeastUnits = 200'000'000;
  constexpr std::uint64_t kUnitsPerItem = 3000;  // a crowded city takes 2,400
  if (solids.terrain()) return Budget::kMostUnits;
  return std::min(kLeastUnits + kUnitsPerItem * solids.world().ids().size(), Budget::kMostUnits);
}

ReachPtr computeReach(const Solids& solids, const std::atomic<bool>* cancelled) {
  Budget budget{cancelled, unitsFor(solids)};
  Reach reach{FloorMap{play::Course{solids}, budget}};
  reach.statuses.assign(reach.map.floors().size(), Status::Unreachable);
  reach.start = startFloor(reach.map);
  markWaysThere(reach, budget);
  if (reach.start) markWaysBack(reach, budget);
  reach.complete = !budget.isSpent();
  return std::make_shared<Reach>(std::move(reach));
}

}  // namespace oz::nav
