#include "collision/engine_solids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "collision/csg.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr std::size_t kListedPieces = 500'000;
constexpr int kMerges = 10;
constexpr float kMergeGap = 0.001F;

bool mergeEqual(float a, float b) {
  return std::abs(a - b) < kMergeGap;
}

// The game tries only the first axis on which the two meet.
std::optional<int> mergeAxis(const Aabb& a, const Aabb& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!mergeEqual(a.max[axis], b.min[axis]) && !mergeEqual(b.max[axis], a.min[axis])) continue;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
      if (!mergeEqual(a.min[other], b.min[other]) || !mergeEqual(a.max[other], b.max[other])) {
        return std::nullopt;
      }
    }
    return axis;
  }
  return std::nullopt;
}

// Merges the pair that the game's scan from the end meets first. A partner begins where a box
// ends, so only the low corners are searched.
bool mergeOnce(std::vector<Aabb>& boxes) {
  std::vector<KeyedBox> corners;
  for (std::uint32_t place = 0; place < boxes.size(); ++place) {
    corners.push_back({place, {boxes[place].min, boxes[place].min}});
  }
  const BoxTree tree{std::move(corners)};
  using Pair = std::pair<std::uint32_t, std::uint32_t>;
  Pair best{0, 0};
  for (std::uint32_t place = 0; place < boxes.size(); ++place) {
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 corner = boxes[place].min;
      corner[axis] = boxes[place].max[axis];
      tree.forEachTouching(boxAround(corner, Vec3{2 * kMergeGap}), [&](const KeyedBox& other) {
        const Pair pair{std::max(place, other.key), std::min(place, other.key)};
        if (other.key != place && pair > best && mergeAxis(boxes[place], boxes[other.key])) {
          best = pair;
        }
      });
    }
  }
  if (best.first == 0) return false;
  Aabb& gone = boxes[best.first];
  Aabb& kept = boxes[best.second];
  const int axis = mergeAxis(gone, kept).value_or(0);
  kept.min[axis] = std::min(kept.min[axis], gone.min[axis]);
  kept.max[axis] = std::max(kept.max[axis], gone.max[axis]);
  gone = boxes.back();
  boxes.pop_back();
  return true;
}

std::string boxesJson(const std::vector<Aabb>& boxes) {
  std::vector<std::string> parts;
  parts.reserve(boxes.size());
  for (const Aabb& box : boxes) {
    parts.push_back(fmt::format("\n[{},{},{},{},{},{}]", formatNumber(box.min.x),
                                formatNumber(box.min.y), formatNumber(box.min.z),
                                formatNumber(box.max.x), formatNumber(box.max.y),
                                formatNumber(box.max.z)));
  }
  return join(parts, ",");
}

}  // namespace

Result<EngineSolids> engineSolids(const World& world) {
  const std::optional<Terrain> terrain = terrainOf(world, std::make_shared<HeightPixels>());
  const std::vector<CollisionShape> shapes = collisionShapes(world, terrain);
  const CsgResult cut = applyShapes(shapes, Splitting::AsTheGame, kListedPieces);
  if (cut.firstCutLeftOut) {
    return Error{fmt::format(
        "the cuts are over the limit: the game would break the solids into more than {} pieces, "
        "or take minutes to do it",
        kListedPieces)};
  }
  EngineSolids list;
  for (const Solid& solid : cut.solids) list.solids.push_back(solid.box);
  for (int merge = 0; merge < kMerges; ++merge) {
    if (!mergeOnce(list.solids)) break;
  }
  for (std::size_t place = 0; terrain && place < list.solids.size(); ++place) {
    if (isTerrainBox(*terrain, list.solids[place])) list.terrain.push_back(place);
  }
  for (const CollisionShape& shape : shapes) {
    if (shape.role == ShapeRole::Quantum) list.quantum.push_back(shape.box);
  }
  return list;
}

std::string toJson(const EngineSolids& list) {
  std::vector<std::string> terrain;
  terrain.reserve(list.terrain.size());
  for (const std::size_t place : list.terrain) terrain.push_back(std::to_string(place));
  return fmt::format("{{\"solids\":[{}],\n\"terrain\":[{}],\n\"quantum\":[{}]}}\n",
                     boxesJson(list.solids), join(terrain, ","), boxesJson(list.quantum));
}

}  // namespace oz
