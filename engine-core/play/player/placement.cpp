#include <algorithm>

#include "play/player/player.hpp"

namespace oz::play {
namespace {

constexpr Vec3 kDefaultStart{0, 0, 3};
constexpr float kSpawnLift = 0.02F;
constexpr float kSpawnDrop = 500;
constexpr float kFreeingGap = 0.05F;
constexpr std::size_t kFreeingTries = 2000;
constexpr int kStuckDirections = 8;
constexpr int kStuckPatience = 60;  // a ceiling holds a jumping player for up to a second

std::optional<Solid> blockerAt(const Course& course, Vec3 feet) {
  // A player who hangs beside a ledge is just within a step of its top, and held all the same.
  const Profile& profile = course.profile();
  const float stepTop = feet.z + profile.stepHeight;
  const auto support = course.solids().supportAt(feet, stepTop);
  const bool standing = support && support->height + profile.groundSnap >= feet.z;
  return course.solids().blocker(bodyAt(profile, feet), standing ? stepTop : feet.z);
}

}  // namespace

PlayerStart spawnOf(const Solids& solids) {
  const Item* item = solids.world().playerStart();
  const auto* written = item ? item->as<PlayerStart>() : nullptr;
  PlayerStart start = written ? *written : PlayerStart{kDefaultStart};
  const Vec3 feet = start.feet;

  std::optional<float> height;
  const auto offer = [&](float top) { height = std::max(height.value_or(top), top); };
  solids.forEachTouching({feet, feet},
                         [&](const Solid& solid) { offer(solid.top() + kSpawnLift); });
  if (!height) {
    const float limit = feet.z + solids.world().profile().stepHeight;
    const Aabb column{feet - Vec3{0, 0, kSpawnDrop}, {feet.x, feet.y, limit}};
    solids.forEachTouching(column, [&](const Solid& solid) {
      if (solid.top() <= limit) offer(solid.top());
    });
    if (solids.terrain() && solids.terrain()->heightAt(feet) <= limit) {
      offer(solids.terrain()->heightAt(feet));
    }
  }
  start.feet.z = height.value_or(feet.z);
  return start;
}

bool isStuck(const Course& course, const Player& player) {
  for (int direction = 0; direction < kStuckDirections; ++direction) {
    const Input walk{{.forward = true}, 360.0F * static_cast<float>(direction) / kStuckDirections};
    Player trial = player;
    for (int count = 0; count < kStuckPatience; ++count) {
      if (!tick(course, {.headBob = false}, walk, trial)) return false;
    }
  }
  return true;
}

Player freed(const Course& course, const Player& player) {
  const Profile& profile = course.profile();
  const Vec3 from = player.feet();
  const auto isFarther = [&](Vec3 a, Vec3 b) {
    return glm::distance(a, from) > glm::distance(b, from);
  };
  std::vector<Vec3> open{from};
  std::vector<Vec3> tried;
  Vec3 feet = from;
  while (!open.empty() && tried.size() < kFreeingTries) {
    std::pop_heap(open.begin(), open.end(), isFarther);
    feet = open.back();
    open.pop_back();
    const std::optional<Solid> blocker = blockerAt(course, feet);
    if (!blocker) break;
    if (std::find(tried.begin(), tried.end(), feet) != tried.end()) continue;
    tried.push_back(feet);
    // Sideways or up. Down would often lead out through the floor.
    const Aabb around = grown(blocker->box, Vec3{profile.bodyWidth / 2 + kFreeingGap});
    for (const Vec3 next : {Vec3{around.min.x, feet.y, feet.z}, Vec3{around.max.x, feet.y, feet.z},
                            Vec3{feet.x, around.min.y, feet.z}, Vec3{feet.x, around.max.y, feet.z},
                            Vec3{feet.x, feet.y, blocker->top()}}) {
      open.push_back(next);
      std::push_heap(open.begin(), open.end(), isFarther);
    }
  }
  while (const std::optional<Solid> blocker = blockerAt(course, feet)) feet.z = blocker->top();
  return playerAt(course, feet);
}

}  // namespace oz::play
