#include <cmath>
#include <limits>

#include "collision/solids.hpp"

namespace oz {
namespace {

bool isInCollisionRange(Vec2 point) {
  return std::abs(point.x) <= kCollisionRange && std::abs(point.y) <= kCollisionRange;
}

// The ray enters through the slab that it reaches last.
Vec3 entryNormal(const Ray& ray, const Aabb& box) {
  Vec3 normal = -ray.direction;
  float latest = -std::numeric_limits<float>::min();
  for (int axis = 0; axis < 3; ++axis) {
    const float along = ray.direction[axis];
    if (along == 0) continue;
    const float distance = ((along > 0 ? box.min : box.max)[axis] - ray.origin[axis]) / along;
    if (distance <= latest) continue;
    latest = distance;
    normal = Vec3{0};
    normal[axis] = along > 0 ? -1 : 1;
  }
  return normal;
}

}  // namespace

std::optional<SolidHit> Solids::cast(const Ray& ray, float maxDistance) const {
  std::optional<SolidHit> hit;
  float distance = 0;
  search(
      [&](const Aabb& box) {
        const std::optional<float> entry = entryDistance(ray, box);
        distance = entry.value_or(0);
        return entry && distance <= (hit ? hit->distance : maxDistance);
      },
      [&](const Solid& solid) {
        const bool tie = hit && distance == hit->distance;
        if (!tie || solid.item > hit->solid.item) hit = SolidHit{solid, distance};
      });
  if (hit) hit->normal = entryNormal(ray, hit->solid.box);
  return hit;
}

std::optional<Support> Solids::supportAt(Vec2 point, float limit) const {
  Support best{std::numeric_limits<float>::lowest()};
  const auto offer = [&](float height, ItemId item) {
    const bool wins = height > best.height || (height == best.height && item > best.item);
    if (wins && height <= limit) best = {height, item};
  };
  const auto isOver = [&](const Aabb& box) {
    return box.min.x <= point.x && point.x <= box.max.x && box.min.y <= point.y &&
           point.y <= box.max.y && box.min.z <= limit && box.max.z >= best.height;
  };
  if (terrain_) offer(terrain_->heightAt(point), terrain_->item);
  if (isInCollisionRange(point)) {
    if (terrain_ && terrain_->hasLid && isOver(terrain_->box)) {
      offer(terrain_->box.max.z, terrain_->item);
    }
    search(isOver, [&](const Solid& solid) { offer(solid.top(), solid.item); });
  }
  if (best.item == ItemId::None) return std::nullopt;
  return best;
}

std::optional<Solid> Solids::blocker(const Aabb& body, float stepTop) const {
  std::optional<Solid> found;
  if (!isInCollisionRange(body.centre())) return found;
  search([&](const Aabb& box) { return !found && box.max.z > stepTop && touches(box, body); },
         [&](const Solid& solid) { found = solid; });
  return found;
}

}  // namespace oz
