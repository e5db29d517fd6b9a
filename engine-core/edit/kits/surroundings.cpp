#include "edit/kits/surroundings.hpp"

#include <algorithm>

#include "edit/kits/ground.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "world/scripting/sound_loop.hpp"
#include "world/terrain_parts.hpp"

namespace oz::edit {

Surroundings::Surroundings(const World& world, const Motion& pose, const Group* own)
    : world_{world}, pose_{pose}, own_{own} {}

bool Surroundings::isOwn(const Item& item) const {
  return own_ && world_.groupOf(item.id()) == own_;
}

std::optional<Extents> Surroundings::bounds() const {
  Document others = world_.document();
  if (own_) others.remove(own_->items);
  const std::optional<Aabb> all = worldBounds(world_.updated(std::move(others)));
  if (!all) return std::nullopt;
  return pose_.inverse().box({DVec3{all->min}, DVec3{all->max}});
}

std::vector<Extents> Surroundings::solidsIn(const Extents& region) const {
  std::vector<Extents> boxes;
  for (const Item* item : edit::solidsIn(world_, pose_.box(region))) {
    const Extents box = pose_.inverse().box(exactBounds(*item));
    if (!isOwn(*item) && sharedPart(box, region) && !terrain::isStandIn(world_, item->id()))
      boxes.push_back(box);
  }
  for (const Extents& cell : terrain::drawnGroundIn(world_, pose_.box(region)))
    boxes.push_back(pose_.inverse().box(cell));
  return boxes;
}

std::vector<Extents> Surroundings::floorsIn(const Extents& region) const {
  std::vector<Extents> boxes = solidsIn(region);
  std::erase_if(boxes, [&](const Extents& box) {
    const DVec3 top{DVec2{box.centre()}, box.max.z};
    const auto spot = terrain::drawnGroundAt(world_, pose_.point(top));
    return spot && spot->isCliff && !hasBuildingIn({top - DVec3{0.05}, top + DVec3{0.05}});
  });
  return boxes;
}

std::vector<Extents> Surroundings::groundFor(const Extents& hole) const {
  if (!pose_.keepsAxes()) return {};
  std::vector<Extents> boxes = edit::groundFor(world_, pose_.box(hole));
  for (Extents& box : boxes) box = pose_.inverse().box(box);
  return boxes;
}

bool Surroundings::showsFloorAt(DVec3 point) const {
  constexpr double kProbe = 0.05;
  const DVec3 at = pose_.point(point);
  const Extents under{at - kProbe, at + DVec3{kProbe, kProbe, 0}};
  return std::ranges::any_of(edit::solidsIn(world_, under), [&](const Item* item) {
    const Brush& brush = *item->as<Brush>();
    return !isOwn(*item) && (brush.shape != Kind::Cyl ||
                             glm::distance(DVec2{at}, DVec2{brush.position}) < brush.radiusTop);
  });
}

std::optional<Surroundings::Terrain> Surroundings::terrainAt(DVec2 point) const {
  const std::optional<terrain::GroundSpot> spot =
      terrain::drawnGroundAt(world_, pose_.point({point, 0}));
  if (!spot) return std::nullopt;
  return Terrain{spot->height - pose_.shift.z, spot->isOpen};
}

DVec3 Surroundings::onGround(DVec3 point) const {
  constexpr double kProbe = 0.05;
  constexpr double kAbove = 1;
  constexpr double kBelow = 3;
  const DVec3 at = pose_.point(point);
  std::optional<double> floor;
  if (const auto spot = terrain::drawnGroundAt(world_, at)) floor = roundedTo(spot->height, 2);
  const Extents column{at - DVec3{kProbe, kProbe, kBelow}, at + DVec3{kProbe, kProbe, kAbove}};
  for (const Item* item : edit::solidsIn(world_, column)) {
    const double top = exactBounds(*item).max.z;
    if (!isOwn(*item) && !isTerrainPart(world_, item->id()) && top <= column.max.z)
      floor = std::max(floor.value_or(top), top);
  }
  return {DVec2{point}, floor.value_or(at.z) - pose_.shift.z};
}

std::optional<DVec3> Surroundings::standingAt(DVec3 point) const {
  constexpr double kBodyHalf = 0.85;
  constexpr double kStep = 1;
  const DVec3 ground = onGround(point);
  const DVec3 at = pose_.point(ground);
  const double height = decimal(profile().bodyHeight);
  std::optional<double> floor;
  double ceiling = at.z + kStep + height;
  bool bearsTheMiddle = false;
  for (const Item* item :
       edit::solidsIn(world_, {at - DVec3{kBodyHalf, kBodyHalf, kStep},
                               at + DVec3{kBodyHalf, kBodyHalf, kStep + height}})) {
    const Extents box = exactBounds(*item);
    if (isOwn(*item)) continue;
    if (box.max.z > at.z + kStep) {
      ceiling = std::min(ceiling, box.min.z);
      continue;
    }
    floor = std::max(floor.value_or(box.max.z), box.max.z);
    bearsTheMiddle =
        bearsTheMiddle || glm::clamp(DVec2{at}, DVec2{box.min}, DVec2{box.max}) == DVec2{at};
  }
  if (!bearsTheMiddle || ceiling - *floor < height) return std::nullopt;
  return DVec3{DVec2{ground}, *floor - pose_.shift.z};
}

bool Surroundings::hasBuildingIn(const Extents& region) const {
  return std::ranges::any_of(edit::solidsIn(world_, pose_.box(region)), [&](const Item* item) {
    return !isOwn(*item) && !isTerrainPart(world_, item->id());
  });
}

bool Surroundings::isTaken(const Extents& region) const {
  const Extents box = pose_.box(region);
  const auto takesRoom = [&](const Item* item) {
    const Zone* zone = item->as<Zone>();
    const bool isAir = item->as<WindZone>() || item->as<Skybox>() || item->as<Heightmap>() ||
                       isSoundLoop(*item) ||
                       (zone && zone->type != ZoneType::Water && zone->type != ZoneType::Ladder);
    return !item->as<Brush>() && !isAir && !isOwn(*item) && !isTerrainPart(world_, item->id());
  };
  return std::ranges::any_of(world_.itemsTouching({Vec3{box.min}, Vec3{box.max}}), takesRoom);
}

std::optional<double> Surroundings::bankOver(DVec3 point) const {
  constexpr double kNear = 0.05;
  const DVec3 at = pose_.point(point);
  for (const PlacedKit& digger : diggersIn(world_)) {
    const Extents& hole = digger.dig->hole;
    const bool isOther = !own_ || own_->heading != digger.heading;
    if (isOther && sharedPart(hole, {at - kNear, at + kNear})) return hole.max.z - pose_.shift.z;
  }
  return std::nullopt;
}

}  // namespace oz::edit
