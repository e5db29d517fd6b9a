#include "nav/slabs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oz::nav {
namespace {

constexpr float kGroundMargin = 30;
constexpr float kSmallestPatch = 0.75F;
constexpr float kPatchesPerSide = 256;
constexpr float kOpenUnevenness = 1.0F;
constexpr float kCloseUnevenness = 0.25F;  // beside a solid, where a step is a matter of tenths
constexpr int kMostSamplesPerSide = 16;

// Where the ground is not level. Its first cell reaches one cell back from the origin.
Rect reliefArea(const Terrain& terrain) {
  const Vec2 cells{std::max(terrain.pixels->columns - 1, 1), std::max(terrain.pixels->rows - 1, 1)};
  const Vec3 firstCell{Vec2{terrain.extent} / cells, 0};
  return footprint(boxBetween(terrain.origin - firstCell, terrain.origin + terrain.extent));
}

class ReliefCutter {
 public:
  ReliefCutter(const Solids& solids, const Terrain& terrain, std::vector<Slab>& slabs)
      : solids_{solids}, terrain_{terrain}, slabs_{slabs} {
    const Vec2 size = reliefArea(terrain).size();
    pixel_ = size / Vec2{terrain.pixels->columns, terrain.pixels->rows};
    smallest_ = std::max(kSmallestPatch, std::max(size.x, size.y) / kPatchesPerSide);
  }

  void cut(const Rect& patch) {
    const int axis = patch.size().x >= patch.size().y ? 0 : 1;
    if (patch.size()[axis] <= smallest_ || isEven(patch)) {
      const float height = terrain_.heightAt(patch.centre());
      float unevenness = 0;
      const Rect inner = patch.inset(kLengthTolerance);
      for (const Vec2 corner :
           {inner.min, inner.max, Vec2{inner.min.x, inner.max.y}, Vec2{inner.max.x, inner.min.y}}) {
        unevenness = std::max(unevenness, std::abs(terrain_.heightAt(corner) - height));
      }
      slabs_.push_back({patch.between(height, height), terrain_.item, SlabKind::Relief,
                        std::min(unevenness, kOpenUnevenness)});
      return;
    }
    Rect low = patch;
    Rect high = patch;
    low.max[axis] = patch.centre()[axis];
    high.min[axis] = patch.centre()[axis];
    cut(low);
    cut(high);
  }

 private:
  bool isEven(const Rect& patch) const {
    const Vec2 pixels = glm::ceil(patch.size() / pixel_);
    const Vec2 steps = glm::clamp(pixels, 1.0F, Vec2::value_type{kMostSamplesPerSide});
    if (pixels != steps && std::max(patch.size().x, patch.size().y) > kMostSamplesPerSide) {
      return false;
    }
    const Rect inner = patch.inset(kLengthTolerance);
    float low = INFINITY;
    float high = -INFINITY;
    for (int row = 0; row <= static_cast<int>(steps.y); ++row) {
      for (int column = 0; column <= static_cast<int>(steps.x); ++column) {
        const float height =
            terrain_.heightAt(inner.min + inner.size() * Vec2{column, row} / steps);
        low = std::min(low, height);
        high = std::max(high, height);
        if (high - low > kOpenUnevenness) return false;
      }
    }
    return high - low <= kCloseUnevenness || !isNearAnEdge(patch, low, high);
  }

  // Of a solid's top or bottom, at a height where it matters how high the ground is.
  bool isNearAnEdge(const Rect& patch, float low, float high) const {
    const Profile& profile = solids_.world().profile();
    const Aabb around = patch.grown(profile.bodyWidth)
                            .between(low - profile.stepHeight, high + 2 * profile.bodyHeight);
    bool found = false;
    solids_.forEachTouching(around, [&](const Solid& solid) {
      found = found || solid.top() <= around.max.z || solid.box.min.z > high;
    });
    return found;
  }

  const Solids& solids_;
  const Terrain& terrain_;
  std::vector<Slab>& slabs_;
  Vec2 pixel_{1};
  float smallest_ = 1;
};

void addTerrain(const Solids& solids, const Terrain& terrain, std::vector<Slab>& slabs,
                Budget& budget) {
  Aabb bounds = merged(worldBounds(solids.world()).value_or(terrain.box), terrain.box);
  for (const Kind kind :
       {Kind::PlayerStart, Kind::Pickup, Kind::Npc, Kind::Portal, Kind::Trigger}) {
    for (const ItemId id : solids.world().ids(kind)) {
      bounds = merged(bounds, solids.world().find(id)->bounds.value_or(bounds));
    }
  }
  std::vector<Rect> holes;
  const Rect relief = reliefArea(terrain);
  if (relief.area() > 0 && std::isfinite(relief.area())) {
    ReliefCutter{solids, terrain, slabs}.cut(relief);
    holes.push_back(relief);
    bounds = merged(bounds, relief.between(0, 0));
  }
  const float level = terrain.origin.z;
  for (const Rect& part : carve(footprint(bounds).grown(kGroundMargin), holes, budget)) {
    slabs.push_back({part.between(level, level), terrain.item, SlabKind::Ground});
  }
  if (!terrain.hasLid) return;
  const float lid = terrain.box.max.z;
  slabs.push_back({footprint(terrain.box).between(lid, lid), terrain.item, SlabKind::Ground});
}

// Of equal boxes only the last is ever stood on, and a heap of them would cost its square.
std::vector<Solid> withoutCopies(std::vector<Solid> solids) {
  std::vector<std::uint32_t> order(solids.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return comesBefore(solids[a].box, solids[b].box);
  });
  for (std::size_t at = 1; at < order.size(); ++at) {
    Solid& earlier = solids[order[at - 1]];
    if (earlier.box == solids[order[at]].box) earlier.item = ItemId::None;
  }
  std::erase_if(solids, [](const Solid& solid) { return solid.item == ItemId::None; });
  return solids;
}

}  // namespace

std::vector<Slab> slabsOf(const Solids& solids, Budget& budget) {
  std::vector<Slab> slabs;
  if (solids.terrain()) addTerrain(solids, *solids.terrain(), slabs, budget);
  const Rect range = Rect{}.grown(kCollisionRange);
  for (const Solid& solid : withoutCopies(solids.all())) {
    if (!range.overlaps(footprint(solid.box))) continue;
    slabs.push_back(
        {common(range, footprint(solid.box)).between(solid.box.min.z, solid.top()), solid.item});
  }
  for (const Solid& solid : solids.quantum()) {
    slabs.push_back({solid.box, solid.item, SlabKind::Quantum});
  }
  return slabs;
}

}  // namespace oz::nav
