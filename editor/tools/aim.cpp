#include "tools/aim.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "edit/operations/operations.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "state/view/depth.hpp"
#include "tools/snapping.hpp"
#include "world/terrain_parts.hpp"

namespace oz::editor {
namespace {

constexpr float kPickPoints = 5;
// A point farther than this many times the drag's own distance is the horizon's doing.
constexpr double kFarthestReach = 25;

// From afar an entity is smaller than its badge, and the badge is what one aims at.
void addBadgeHits(const World& world, const Pointer& pointer, std::vector<Hit>& hits) {
  constexpr float kBadgeRadius = 10;
  const Ray ray = pointer.ray();
  const std::size_t before = hits.size();
  for (auto kind = static_cast<std::size_t>(Kind::PlayerStart); kind < kKindCount; ++kind) {
    for (const ItemId id : world.ids(static_cast<Kind>(kind))) {
      const std::optional<Aabb>& bounds = world.find(id)->bounds;
      const auto pixel =
          bounds ? project(pointer.view.camera, pointer.view.size, bounds->centre()) : std::nullopt;
      if (!pixel || glm::distance(*pixel, pointer.pixel) > kBadgeRadius || isTerrainPart(world, id))
        continue;
      if (std::any_of(hits.begin(), hits.end(), [&](const Hit& hit) { return hit.item == id; }))
        continue;
      const float distance = glm::dot(bounds->centre() - ray.origin, ray.direction);
      const float radius =
          kBadgeRadius * unitsPerPixel(pointer.view.camera, pointer.view.size, bounds->centre());
      hits.push_back({.item = id, .distance = distance - radius, .point = ray.at(distance)});
    }
  }
  if (hits.size() > before)
    std::stable_sort(hits.begin(), hits.end(),
                     [](const Hit& a, const Hit& b) { return a.distance < b.distance; });
}

// As they are drawn: a brush that meets the range is whole, and a mesh is cut at its ends.
void keepToDepth(const World& world, const Pointer& pointer, std::vector<Hit>& hits) {
  if (!pointer.view.depthRange) return;
  const DepthRange& range = *pointer.view.depthRange;
  const auto isMesh = [&](const Hit& hit) {
    const Item& item = *world.find(hit.item);
    return item.as<Prop>() || item.as<Heightmap>();
  };
  std::erase_if(hits, [&](const Hit& hit) {
    return isMesh(hit) || !range.meets(world.find(hit.item)->bounds.value_or(Aabb{}));
  });
  const Ray ray = pointer.ray();
  const float nearEnd = ray.direction[range.axis] > 0 ? range.least : range.most;
  const float skipped =
      (nearEnd - ray.origin[range.axis]) / ray.direction[range.axis] - kLengthTolerance;
  for (Hit hit : pick(world, {ray.at(skipped), ray.direction})) {
    hit.distance += skipped;
    if (isMesh(hit) && range.holds(hit.point)) hits.push_back(hit);
  }
  std::stable_sort(hits.begin(), hits.end(),
                   [](const Hit& a, const Hit& b) { return a.distance < b.distance; });
}

// Mostly holes, and nothing can stand on it.
bool isFoliage(const Item& item) {
  const Brush* brush = item.as<Brush>();
  return brush && brush->surface.has(flag::kMasked) && brush->surface.has(flag::kNoBspCuts);
}

Spot spotOnHit(const World& world, const Hit& hit) {
  if (isTerrainPart(world, hit.item))
    return {{hit.point.x, hit.point.y, roundedTo(hit.point.z, 2)}, 2, 1, hit.item};
  const int axis = dominantAxis(hit.normal);
  Spot spot{DVec3{hit.point}, axis, hit.normal[axis] < 0 ? -1 : 1, hit.item};
  const Extents bounds = exactBounds(*world.find(hit.item));
  const double face = spot.side > 0 ? bounds.max[axis] : bounds.min[axis];
  // A ray's hit is a float's width off the face that was written.
  constexpr double kOnFace = 0.02;
  spot.point[axis] =
      std::abs(face - spot.point[axis]) < kOnFace ? face : roundedTo(spot.point[axis], 2);
  return spot;
}

}  // namespace

int dominantAxis(Vec3 direction) {
  const Vec3 size = glm::abs(direction);
  if (size.z >= size.x && size.z >= size.y) return 2;
  return size.x >= size.y ? 0 : 1;
}

DVec3 unitAlong(int axis) {
  DVec3 unit{0};
  unit[axis] = 1;
  return unit;
}

std::vector<Hit> hitsUnder(const Editor& editor, const World& world, const Pointer& pointer) {
  const View& view = pointer.view;
  const float slack =
      kPickPoints * unitsPerPixel(view.camera, view.size, view.camera.eye + forwardOf(view.camera));
  std::vector<Hit> hits =
      pick(world, pointer.ray(),
           view.camera.isOrthographic() ? PickSlack{slack, 0} : PickSlack{0, slack});
  addBadgeHits(world, pointer, hits);
  keepToDepth(world, pointer, hits);
  std::erase_if(hits, [&](const Hit& hit) {
    const bool unseen = !hit.onSurface && !editor.settings.showEntities;
    return unseen || editor.workspace.hidden.contains(hit.item);
  });
  // One aims at what one sees, not at an unseen wall before it.
  std::stable_partition(hits.begin(), hits.end(), [&](const Hit& hit) {
    const Brush* brush = world.find(hit.item)->as<Brush>();
    return !brush || !brush->surface.has(flag::kCollisionProxy) ||
           standsInForModel(world, hit.item);
  });
  return hits;
}

std::vector<Hit> pickableUnder(const Editor& editor, const Pointer& pointer) {
  std::vector<Hit> hits = hitsUnder(editor, editor.world(), pointer);
  std::erase_if(hits, [&](const Hit& hit) { return !editor.workspace.isPickable(hit.item); });
  return hits;
}

Spot spotUnder(const Editor& editor, const Pointer& pointer) {
  constexpr float kAhead = 30;
  const World& world = editor.workspace.settledWorld();
  const Camera& camera = pointer.view.camera;
  const int viewAxis = dominantAxis(forwardOf(camera));
  if (!camera.isOrthographic() || viewAxis == 2) {
    for (const Hit& hit : hitsUnder(editor, world, pointer)) {
      if (!isInDepth(pointer.view, {hit.point, hit.point})) continue;
      if (hit.onSurface && !isFoliage(*world.find(hit.item))) return spotOnHit(world, hit);
    }
  }
  if (camera.isOrthographic()) {
    Spot spot{DVec3{pointer.ray().origin}, viewAxis};
    const std::optional<Extents> selection = edit::boundsOf(world, editor.selected());
    spot.point[viewAxis] = selection ? selection->min[viewAxis] : 0;
    if (const std::optional<DepthRange>& range = pointer.view.depthRange) {
      spot.point[viewAxis] =
          std::clamp(spot.point[viewAxis], decimal(range->least), decimal(range->most));
    }
    return spot;
  }
  if (std::optional<DVec3> ground = onPlane(pointer, {camera.eye.x, camera.eye.y, 0}, unitAlong(2)))
    return {{ground->x, ground->y, 0}};
  const DVec3 ahead{pointer.ray().at(kAhead)};
  return {{ahead.x, ahead.y, onGrid(ahead.z, editor.settings.grid)}};
}

Spot gridSpotUnder(const Editor& editor, const Pointer& pointer) {
  Spot spot = spotUnder(editor, pointer);
  const Snapper snapper{editor, {}};
  for (int axis = 0; axis < 3; ++axis) {
    if (axis != spot.axis) spot.point[axis] = snapper.point(axis, spot.point, pointer).value;
  }
  const World& world = editor.workspace.settledWorld();
  const auto ground =
      isTerrainPart(world, spot.item) ? terrain::drawnGroundAt(world, spot.point) : std::nullopt;
  if (ground) spot.point.z = ground->height;
  return spot;
}

std::optional<DVec3> onPlane(const Pointer& pointer, DVec3 origin, DVec3 normal) {
  const Ray ray = pointer.ray();
  const DVec3 from{ray.origin};
  const DVec3 direction{ray.direction};
  const double distance = glm::dot(origin - from, normal) / glm::dot(direction, normal);
  const bool inFront = distance > 0 || pointer.view.camera.isOrthographic();
  if (!std::isfinite(distance) || !inFront ||
      std::abs(distance) > kFarthestReach * glm::distance(origin, from))
    return std::nullopt;
  return from + direction * distance;
}

std::optional<double> alongLine(const Pointer& pointer, DVec3 origin, DVec3 direction) {
  constexpr double kEndOn = 0.05;
  const Camera& camera = pointer.view.camera;
  const DVec3 sight = camera.isOrthographic() ? DVec3{forwardOf(camera)}
                                              : glm::normalize(origin - DVec3{camera.eye});
  // The plane that holds the line and faces the eye as well as it can.
  const DVec3 normal = sight - direction * glm::dot(sight, direction);
  if (!(glm::length(normal) > kEndOn)) return std::nullopt;
  const std::optional<DVec3> point = onPlane(pointer, origin, glm::normalize(normal));
  if (!point) return std::nullopt;
  return glm::dot(*point - origin, direction);
}

std::vector<double> typedNumbers(std::string_view typed) {
  const std::string text = replaceAll(typed, ",", ".");
  std::vector<double> numbers;
  for (const std::string_view word : splitAtSpaces(text)) {
    if (const std::optional<double> number = exactNumber(word)) numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace oz::editor
