#include "edit/terrain/ground/ground.hpp"

#include <cmath>

#include "edit/terrain/ground/features.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

// Only where no foot comes, so the floors stay true to the picture.
void roughenRock(Ground& ground, std::uint32_t seed) {
  constexpr float kCragSize = 3.5F;
  constexpr float kStratum = 4.5F;
  const Field smooth = ground.heights;
  forEachIn(smooth.all().grown(-1), [&](Cell point) {
    const auto isDryWall = [&](Cell corner) {
      return ground.footing[point - corner] == Footing::Wall && !ground.isWet(point - corner);
    };
    if (!std::ranges::all_of(kCorners, isDryWall)) return;
    const float steep = ease(0.7F, 2.2F, glm::length(slopeAt(smooth, point)));
    if (steep == 0) return;
    const float crag = noise(Vec2{point} / kCragSize, seed);
    const float shelf = noise({smooth[point] / kStratum * 2, 0.5F}, seed + 1);
    ground.heights[point] += steep * (0.9F * crag + 0.8F * shelf);
  });
}

void drainHighCells(Ground& ground) {
  forEachIn(ground.water.all(), [&](Cell cell) {
    float& level = ground.water[cell];
    if (level > kDry && spanOfCell(ground.heights, cell).low >= level) level = kDry;
  });
}

Ground dryGround(const Source& source) {
  const Cell cells = source.cells();
  Ground ground{.heights = source.heights,
                .trail = Field{cells + 1},
                .footing = Grid<Footing>{cells},
                .water = Field{cells, kDry},
                .flow = Grid<Vec2>{cells, Vec2{0}}};
  for (const Curve& curve : source.curves) {
    if (curve.kind == CurveKind::Cliff) raiseCliff(ground, curve, source.seed);
    if (curve.kind == CurveKind::Wall) ground.walls.push_back({courseOf(curve), curve.size});
  }
  fileDown(ground);
  return ground;
}

}  // namespace

Field basinHeights(const Source& source) {
  return dryGround(source).heights;
}

Ground groundOf(const Source& source) {
  Ground ground = dryGround(source);
  if (source.sea) fillSea(ground, *source.sea);
  for (const Lake& lake : source.lakes) fillLake(ground, lake);
  const Field uncut = ground.heights;
  carveRivers(ground, source);
  for (const Curve& curve : source.curves) {
    if (curve.kind == CurveKind::Trail) gradeTrail(ground, curve);
  }
  if (ground.heights != uncut) fileCuttings(ground, uncut);
  drainHighCells(ground);
  findFooting(ground, source);
  roughenRock(ground, source.seed);
  return ground;
}

bool isSplitForward(const Field& heights, Cell cell) {
  // Along the more level diagonal, so that a slanting cliff has no teeth.
  return std::abs(heights[cell] - heights[cell + 1]) <=
         std::abs(heights[cell + Cell{1, 0}] - heights[cell + Cell{0, 1}]);
}

float drawnHeight(const Field& heights, Vec2 place) {
  place = glm::clamp(place, Vec2{0}, Vec2{heights.size() - 1});
  const Cell cell = glm::min(cellAt(place), heights.size() - 2);
  Vec2 part = place - Vec2{cell};
  std::array<float, 4> corners{};
  for (std::size_t at = 0; at < corners.size(); ++at) corners[at] = heights[cell + kCorners[at]];
  if (!isSplitForward(heights, cell)) {
    part.x = 1 - part.x;
    corners = {corners[1], corners[0], corners[3], corners[2]};
  }
  const float between = part.x > part.y ? corners[1] : corners[2];
  return corners[0] + (between - corners[0]) * std::max(part.x, part.y) +
         (corners[3] - between) * std::min(part.x, part.y);
}

std::optional<Vec3> hitHeights(const Field& heights, const Ray& ray) {
  constexpr float kStride = 0.4F;
  constexpr int kHalvings = 12;
  const Aabb bounds{{0, 0, -2 * kMostHeight}, {Vec2{heights.size() - 1}, 2 * kMostHeight}};
  const std::optional<float> entry = entryDistance(ray, bounds);
  if (!entry) return std::nullopt;
  // From the box on, so that a far origin costs no precision.
  const Ray inside{ray.at(*entry), ray.direction};
  const auto isUnder = [&](float distance) {
    return inside.at(distance).z <= drawnHeight(heights, inside.at(distance));
  };
  bool wasUnder = isUnder(0);
  for (float end = kStride; contains(grown(bounds, Vec3{kStride}), inside.at(end));
       end += kStride) {
    if (std::exchange(wasUnder, isUnder(end)) || !wasUnder) continue;
    Span between{end - kStride, end};
    for (int halving = 0; halving < kHalvings; ++halving) {
      const float middle = (between.low + between.high) / 2;
      (isUnder(middle) ? between.high : between.low) = middle;
    }
    return inside.at(between.high);
  }
  return std::nullopt;
}

}  // namespace oz::terrain
