#include "play/player/course.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace oz::play {
namespace {

Medium mediumOf(ZoneType type) {
  if (type == ZoneType::Water) return Medium::Water;
  return type == ZoneType::Ladder ? Medium::Ladder : Medium::Air;
}

// A key that is not finite would make the player's position so.
ZonePhysics usable(ZonePhysics physics, const ZonePhysics& defaults) {
  for (float ZonePhysics::*key : {&ZonePhysics::gravity, &ZonePhysics::jump, &ZonePhysics::terminal,
                                  &ZonePhysics::waterGravity, &ZonePhysics::waterDrag,
                                  &ZonePhysics::swimUp, &ZonePhysics::ladderSpeed}) {
    const float value = physics.*key;
    physics.*key = std::isfinite(value)
                       ? std::clamp(value, -limits::kCoordinate, limits::kCoordinate)
                       : defaults.*key;
  }
  return physics;
}

}  // namespace

Course::Course(Solids solids) : solids_{std::move(solids)} {
  Zones zones{.outside = {.physics = profile().physics}};
  world().forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    zones.volumes.push_back(
        {item.id(), zone.box, mediumOf(zone.type), usable(zone.physics, profile().physics)});
  });
  std::stable_sort(
      zones.volumes.begin(), zones.volumes.end(),
      [](const Volume& a, const Volume& b) { return a.box.volume() < b.box.volume(); });
  std::vector<KeyedBox> keyed;
  for (std::uint32_t place = 0; place < zones.volumes.size(); ++place) {
    keyed.push_back({place, zones.volumes[place].box});
  }
  zones.tree = BoxTree{std::move(keyed)};
  zones_ = std::make_shared<Zones>(std::move(zones));
}

std::vector<const Volume*> Course::volumesTouching(const Aabb& region) const {
  std::vector<const Volume*> found;
  zones_->tree.forEachTouching(
      region, [&](const KeyedBox& entry) { found.push_back(&zones_->volumes[entry.key]); });
  std::sort(found.begin(), found.end());
  return found;
}

const Volume& Course::volumeAt(const Aabb& body) const {
  std::size_t smallest = zones_->volumes.size();
  zones_->tree.forEachTouching(
      body, [&](const KeyedBox& entry) { smallest = std::min<std::size_t>(smallest, entry.key); });
  return smallest < zones_->volumes.size() ? zones_->volumes[smallest] : zones_->outside;
}

}  // namespace oz::play
