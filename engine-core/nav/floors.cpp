#include "nav/floors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace oz::nav {
namespace {

using play::Medium;

constexpr std::uint32_t kNoSlab = std::numeric_limits<std::uint32_t>::max();
constexpr float kSeam = 0.01F;  // floors this close touch
constexpr float kLeastSharedEdge = 0.002F;
constexpr float kPerchSpacing = 1.5F;  // under the body's height less a step, so no gap is missed
constexpr float kPerchMerge = 0.15F;
constexpr float kPerchHover = 0.25F;
constexpr float kPerchInset = 0.05F;
constexpr float kMostPerchLayers = 100;
constexpr float kLeastClimbSpeed = 0.3F;
constexpr float kWireMargin = 0.02F;
constexpr std::size_t kWorkPerPassage = 20;
constexpr std::size_t kWorkPerFloor = 300;

// The game's own sum, so that a rise of exactly one step rounds as it does there.
float stepTopAt(const Profile& profile, float height) {
  return ((height + profile.eyeHeight) - profile.eyeHeight) + profile.stepHeight;
}

bool canHover(const play::Volume& zone) {
  if (isUpdraught(zone)) return true;
  if (zone.medium == Medium::Ladder) return zone.physics.ladderSpeed > kLeastClimbSpeed;
  return zone.medium == Medium::Water &&
         zone.physics.swimUp * zone.physics.waterDrag > kLeastClimbSpeed;
}

// Where the ground comes up through a solid's top, the two meet with no step at all.
bool risesThrough(const Terrain& terrain, const Rect& area, float level) {
  const auto [low, high] =
      std::minmax({terrain.heightAt(area.min), terrain.heightAt({area.min.x, area.max.y}),
                   terrain.heightAt(area.max), terrain.heightAt({area.max.x, area.min.y})});
  return low <= level && level < high;
}

BoxTree treeOf(std::size_t count, const auto& boxAt) {
  std::vector<KeyedBox> keyed;
  keyed.reserve(count);
  for (std::uint32_t place = 0; place < count; ++place) keyed.push_back({place, boxAt(place)});
  return BoxTree{std::move(keyed)};
}

// Along a Z-order curve.
void sortByPlace(std::vector<Floor>& floors) {
  constexpr int kBits = 12;
  constexpr float kCell = 4;
  std::vector<std::pair<std::uint32_t, FloorId>> order;
  order.reserve(floors.size());
  for (FloorId id = 0; id < floors.size(); ++id) {
    const glm::uvec2 cell{(glm::clamp(floors[id].area.centre(), -kCollisionRange, kCollisionRange) +
                           kCollisionRange) /
                          kCell};
    std::uint32_t code = 0;
    for (int bit = 0; bit < kBits; ++bit) {
      code |= ((cell.x >> bit & 1U) | (cell.y >> bit & 1U) << 1U) << (2 * bit);
    }
    order.emplace_back(code, id);
  }
  std::sort(order.begin(), order.end());
  std::vector<Floor> sorted;
  sorted.reserve(floors.size());
  for (const auto& entry : order) sorted.push_back(floors[entry.second]);
  floors = std::move(sorted);
}

}  // namespace

bool Tripwire::isTrippedBy(const Profile& profile, const play::Player& player) const {
  const Vec3 standing{player.position, player.eyeLevel - profile.eyeHeight};
  return contains(feet, byEye ? standing : Vec3{Vec2{player.body.centre()}, player.body.min.z});
}

bool isUpdraught(const play::Volume& zone) {
  return zone.item != ItemId::None && zone.medium == Medium::Air &&
         zone.physics.gravity < kLeastGravity;
}

float risingSpeed(const Floor& perch) {
  const ZonePhysics& physics = perch.zone->physics;
  const float risen = std::max(perch.height - perch.zone->box.min.z, 0.0F);
  return std::sqrt(std::max(physics.jump * physics.jump - 2 * physics.gravity * risen, 0.0F));
}

FloorMap::FloorMap(play::Course course, Budget& budget, std::vector<Tripwire> wires)
    : course_{std::move(course)},
      slabs_{slabsOf(course_.solids(), budget)},
      wires_{std::move(wires)} {
  slabTree_ = treeOf(slabs_.size(), [&](std::uint32_t slab) { return slabs_[slab].box; });
  // In the tree's order, neighbours lie together in memory, which a large world's speed depends on.
  for (const KeyedBox& slab : slabTree_.boxes()) {
    if (!budget.isSpent()) addFloorsOf(slab.key, budget);
  }
  for (const play::Volume& zone : course_.volumes()) {
    if (canHover(zone) && !budget.isSpent()) addPerchesOf(zone, budget);
  }
  splitAtWires(budget);
  if (budget.isSpent()) floors_.clear();
  sortByPlace(floors_);
  floorTree_ = treeOf(floors_.size(), [&](FloorId floor) {
    const Floor& each = floors_[floor];
    return each.area.between(each.height - each.band, each.height + each.band);
  });
  joinFloors(budget);
}

// Without the places where the body meets a wall, or where the feet come to rest on another top.
std::vector<Rect> FloorMap::freeParts(const Floor& floor, std::uint32_t ownSlab,
                                      Budget& budget) const {
  // On uneven ground a place counts if any part of its patch has room.
  const float uneven = ownSlab == kNoSlab ? 0 : slabs_[ownSlab].unevenness;
  const float stepTop = stepTopAt(profile(), floor.height + uneven);
  const float lowest = floor.height - (floor.isPerch() ? profile().groundSnap : 0);
  const Aabb around =
      floor.area.grown(clearance()).between(lowest, floor.height - uneven + profile().bodyHeight);
  std::vector<Rect> holes;
  bool covered = false;
  std::size_t seen = 0;
  slabTree_.search([&](const Aabb& box) { return !covered && touches(box, around); },
                   [&](const KeyedBox& entry) {
                     ++seen;
                     const Slab& slab = slabs_[entry.key];
                     const bool wall = slab.top() > stepTop;
                     const float doubt = uneven + slab.unevenness;
                     const bool higher =
                         slab.top() - doubt > floor.height || (doubt == 0 && entry.key > ownSlab);
                     // A higher solid is stepped onto or is a wall; higher ground may be neither.
                     const bool catches = slab.blocks() || slab.top() + doubt <= stepTop - uneven;
                     const bool hides = floor.isPerch() || (higher && catches);
                     if (wall ? !slab.blocks() : !hides || !slab.catches()) return;
                     holes.push_back(footprint(slab.box).grown(wall ? clearance() : 0));
                     covered = holes.back().holds(floor.area);
                   });
  budget.spend(seen * 4 + holes.size() * 6);
  if (covered) return {};
  std::vector<Rect> parts = carve(floor.area, std::move(holes), budget);
  budget.spend(parts.size() * kWorkPerFloor);
  return parts;
}

void FloorMap::addFloorsOf(std::uint32_t slab, Budget& budget) {
  const Slab& top = slabs_[slab];
  Floor floor{.area = footprint(top.box),
              .height = top.top(),
              .item = top.item,
              .onRelief = top.kind == SlabKind::Relief,
              .onQuantum = top.kind == SlabKind::Quantum};
  const float half = profile().bodyWidth / 2;
  const auto add = [&](const Rect& area, const play::Volume* zone) {
    floor.area = area;
    floor.zone = zone;
    floors_.push_back(floor);
  };
  for (const Rect& part : freeParts(floor, slab, budget)) {
    std::vector<const play::Volume*> zones = course_.volumesTouching(
        part.grown(half).between(floor.height, floor.height + profile().bodyHeight));
    budget.spend(zones.size() * zones.size());
    // Ordinary zones matter only where they override one that is not.
    while (!zones.empty() && zones.back()->medium == Medium::Air &&
           zones.back()->physics == profile().physics) {
      zones.pop_back();
    }
    std::vector<Rect> taken;
    for (const play::Volume* zone : zones) {
      const Rect inside = common(part, footprint(zone->box).grown(half));
      if (budget.isSpent()) return;
      for (const Rect& area : carve(inside, taken, budget)) add(area, zone);
      taken.push_back(inside);
    }
    if (taken.empty()) {
      add(part, &course_.outside());
      continue;
    }
    for (const Rect& area : carve(part, taken, budget)) add(area, &course_.outside());
  }
}

// At the surface, just over each top, just under each ceiling, and evenly between.
std::vector<float> FloorMap::perchHeights(const play::Volume& zone) const {
  const float lowest = zone.box.min.z - profile().bodyHeight + kPerchHover;
  const float highest = zone.box.max.z - kPerchInset;
  std::vector<float> wanted{lowest};
  const Aabb around = grown(zone.box, Vec3{Vec2{profile().bodyWidth}, profile().bodyHeight});
  slabTree_.forEachTouching(around, [&](const KeyedBox& entry) {
    wanted.push_back(entry.box.max.z + kPerchHover);
    if (!slabs_[entry.key].blocks()) return;
    wanted.push_back(entry.box.min.z - profile().bodyHeight - kPerchHover);
  });
  std::sort(wanted.rbegin(), wanted.rend());

  const float closest = std::max(kPerchMerge, (highest - lowest) / kMostPerchLayers);
  const float spacing = std::max(kPerchSpacing, closest);
  std::vector<float> heights{highest};
  for (const float height : wanted) {
    if (height < lowest || height > heights.back() - closest) continue;
    while (heights.back() - height > spacing) heights.push_back(heights.back() - spacing);
    heights.push_back(height);
  }
  return heights;
}

void FloorMap::addPerchesOf(const play::Volume& zone, Budget& budget) {
  const std::vector<float> heights = perchHeights(zone);
  float spacing = kPerchSpacing;
  for (std::size_t layer = 1; layer < heights.size(); ++layer) {
    spacing = std::max(spacing, heights[layer - 1] - heights[layer]);
  }
  const float half = profile().bodyWidth / 2;
  for (const float height : heights) {
    Floor perch{.area = footprint(zone.box).grown(half),
                .height = height,
                .band = spacing / 2 + kPerchInset,
                .item = zone.item,
                .zone = &zone};
    std::vector<Rect> overridden;
    for (const play::Volume* other : course_.volumesTouching(
             perch.area.grown(half).between(height, height + profile().bodyHeight))) {
      if (other < &zone) overridden.push_back(footprint(other->box).grown(half));
    }
    for (const Rect& part : freeParts(perch, kNoSlab, budget)) {
      budget.spend(overridden.size() * 10);
      for (const Rect& area : carve(part, overridden, budget)) {
        perch.area = area;
        floors_.push_back(perch);
      }
    }
  }
}

void FloorMap::splitAtWires(Budget& budget) {
  wireTree_ = treeOf(wires_.size(), [&](WireId wire) {
    return grown(wires_[wire].feet, {kWireMargin, kWireMargin, 0});
  });
  if (wires_.empty()) return;
  std::map<Wires, std::uint32_t> numbers{{{}, 0}};
  for (Floor floor : std::exchange(floors_, {})) {
    std::vector<std::pair<Rect, Wires>> pieces{{floor.area, {}}};
    const Aabb layer = floor.area.between(floor.height - floor.band, floor.height + floor.band);
    wireTree_.forEachTouching(layer, [&](const KeyedBox& wire) {
      const Rect box = footprint(wire.box);
      budget.spend(pieces.size() * kWorkPerPassage);
      for (std::size_t at = 0, count = pieces.size(); at < count && !budget.isSpent(); ++at) {
        if (!pieces[at].first.overlaps(box)) continue;
        const std::pair<Rect, Wires> whole = pieces[at];
        for (const Rect& rest : carve(whole.first, {box}, budget))
          pieces.emplace_back(rest, whole.second);
        pieces[at].first = common(whole.first, box);
        pieces[at].second.push_back(wire.key);
      }
    });
    for (auto& [area, wires] : pieces) {
      std::sort(wires.begin(), wires.end());
      const auto [entry, isNew] =
          numbers.try_emplace(wires, static_cast<std::uint32_t>(wirings_.size()));
      if (isNew) wirings_.push_back(wires);
      floor.area = area;
      floor.wiring = entry->second;
      floors_.push_back(floor);
    }
  }
}

Wires FloorMap::wiresAt(Vec3 feet) const {
  Wires found;
  wireTree_.forEachTouching({feet, feet}, [&](const KeyedBox& wire) { found.push_back(wire.key); });
  std::sort(found.begin(), found.end());
  return found;
}

bool FloorMap::canPass(const Floor& from, const Floor& to) const {
  const Rect shared = common(from.area, to.area);
  const Vec2 door = shared.centre();
  if (from.isPerch()) {
    if (isUpdraught(*from.zone) && to.height < from.height) return false;
    const bool stacked = std::min(shared.size().x, shared.size().y) > kSeam;
    const float low = std::min(from.height, to.height);
    Aabb column = play::bodyAt(profile(), {door, low});
    column.max.z += std::abs(from.height - to.height);
    return (stacked || from.height == to.height || from.zone != to.zone) &&
           !course_.solids().blocker(column, low + profile().stepHeight);
  }
  if (!from.onRelief && !to.onRelief) {
    return to.height <= stepTopAt(profile(), from.height) &&
           from.height <= stepTopAt(profile(), to.height);
  }
  if (from.onRelief != to.onRelief && from.area.overlaps(to.area) &&
      risesThrough(*course_.solids().terrain(), shared, from.onRelief ? to.height : from.height)) {
    return true;
  }
  // The ground has no sides: any way down is open, and a way up that no single tick outruns.
  const float stride = play::stride(profile(), {});
  const Vec2 before = from.area.inset(stride / 2).nearest(door);
  const Vec2 after = to.area.inset(stride / 2).nearest(door);
  const float rise = heightAt(to, after) - heightAt(from, before);
  const bool bothGround =
      from.item == to.item && std::min(shared.size().x, shared.size().y) <= kSeam;
  if (rise > profile().stepHeight || (!bothGround && -rise > profile().stepHeight)) return false;
  // Beside a solid, patches overlap its top, and only one of the two is really underfoot.
  const auto underfoot =
      course_.solids().supportAt(after, heightAt(from, before) + profile().stepHeight);
  if (!underfoot || underfoot->height > heightAt(to, after) + kSeam) return false;
  const Vec2 inward = to.area.centre();
  const float climb = heightAt(to, inward) - heightAt(to, after);
  return climb <= profile().stepHeight * std::max(1.0F, glm::distance(inward, after) / stride);
}

void FloorMap::joinFloors(Budget& budget) {
  std::vector<std::pair<FloorId, Passage>> found;
  for (FloorId id = 0; id < floors_.size() && !budget.isSpent(); ++id) {
    const Floor& floor = floors_[id];
    float range = floor.isPerch() ? floor.band : profile().stepHeight + kSeam;
    if (floor.onRelief) range = std::abs(course_.solids().terrain()->extent.z) + 2 * range;
    const Aabb around = floor.area.grown(kSeam).between(floor.height - range, floor.height + range);
    floorTree_.forEachTouching(around, [&](const KeyedBox& entry) {
      const Floor& other = floors_[entry.key];
      budget.spend(1);
      // Each pair is looked at once; from the relief's side, since that looks further.
      const bool mine = floor.onRelief == other.onRelief ? id < entry.key : floor.onRelief;
      if (!mine || floor.isPerch() != other.isPerch()) return;
      const Vec2 shared = common(floor.area, other.area).size();
      if (std::max(shared.x, shared.y) < kLeastSharedEdge) return;
      const bool overlap = std::min(shared.x, shared.y) > kSeam;
      const bool isOptional = floor.onQuantum || other.onQuantum;
      if (overlap && !floor.isPerch() && !floor.onRelief && !isOptional) return;
      const bool canGo = canPass(floor, other);
      const bool canCome = canPass(other, floor);
      if (!canGo && !canCome) return;
      budget.spend(kWorkPerPassage);
      found.push_back({id, {entry.key, canGo, canCome}});
    });
  }
  firstPassage_.assign(floors_.size() + 1, 0);
  for (const auto& [from, passage] : found) {
    ++firstPassage_[from];
    ++firstPassage_[passage.to];
  }
  std::partial_sum(firstPassage_.begin(), firstPassage_.end(), firstPassage_.begin());
  passages_.resize(2 * found.size());
  for (const auto& [from, passage] : found) {
    passages_[--firstPassage_[from]] = passage;
    passages_[--firstPassage_[passage.to]] = {from, passage.canCome, passage.canGo};
  }
}

std::span<const Passage> FloorMap::passages(FloorId from) const {
  return std::span{passages_}.subspan(firstPassage_[from],
                                      firstPassage_[from + 1] - firstPassage_[from]);
}

float FloorMap::heightAt(const Floor& floor, Vec2 point) const {
  return floor.onRelief ? course_.solids().terrain()->heightAt(point) : floor.height;
}

std::optional<FloorId> FloorMap::floorAt(Vec3 feet, float slack) const {
  std::optional<FloorId> best;
  float least = INFINITY;
  const std::optional<Terrain>& terrain = course_.solids().terrain();
  const float range = profile().stepHeight + (terrain ? std::abs(terrain->extent.z) : 0);
  floorTree_.forEachTouching(boxAround(feet, {slack, slack, range}), [&](const KeyedBox& entry) {
    const Floor& floor = floors_[entry.key];
    const float rise = std::abs(heightAt(floor, feet) - feet.z);
    if (rise > std::max(floor.band, profile().stepHeight)) return;
    const float distance = rise + 2 * glm::distance(floor.area.nearest(feet), Vec2{feet}) +
                           (floor.onQuantum ? kSeam : 0);
    if (distance >= least) return;
    least = distance;
    best = entry.key;
  });
  return best;
}

Aabb FloorMap::landing(const Floor& floor) const {
  if (!floor.isPerch()) {
    return floor.area.between(floor.height - profile().stepHeight,
                              floor.height + profile().groundSnap);
  }
  const Aabb& zone = floor.zone->box;
  return floor.area.between(std::max(floor.height - floor.band, zone.min.z - profile().bodyHeight),
                            std::min(floor.height + floor.band, zone.max.z));
}

}  // namespace oz::nav
