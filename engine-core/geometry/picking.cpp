#include "geometry/picking.hpp"

#include <algorithm>
#include <cmath>

#include "format/ozone/flags.hpp"
#include "geometry/faces.hpp"
#include "geometry/terrain.hpp"
#include "world/distant.hpp"
#include "world/scripting/sound_loop.hpp"
#include "world/terrain_parts.hpp"

namespace oz {
namespace {

constexpr float kVolumeMarkerHalf = 0.5F;
constexpr std::size_t kVerticesPerRun = 48;

Hit hitAt(const Item& item, const Ray& ray, float distance, Vec3 normal) {
  return {.item = item.id(), .distance = distance, .point = ray.at(distance), .normal = normal};
}

std::optional<SurfaceHit> nearestTriangle(const Ray& ray, std::span<const Vertex> vertices,
                                          bool twoSided) {
  std::optional<SurfaceHit> nearest;
  for (std::size_t first = 0; first + 2 < vertices.size(); first += 3) {
    const auto hit = hitTriangle(ray, vertices[first].position, vertices[first + 1].position,
                                 vertices[first + 2].position);
    if (!hit || (hit->fromBehind && !twoSided)) continue;
    if (!nearest || hit->distance < nearest->distance) nearest = hit;
  }
  return nearest;
}

std::optional<Hit> pickBrush(const Item& item, const Brush& brush, const Ray& ray,
                             const Profile& profile) {
  std::optional<Hit> nearest;
  for (const FaceMesh& mesh : brushFaces(brush, profile)) {
    // A plane's outline shows from behind, so it can be taken from there.
    const bool twoSided =
        brush.shape == Kind::Pln || brush.surfaceOf(mesh.face).has(flag::kTwoSided);
    const auto hit = nearestTriangle(ray, mesh.vertices, twoSided);
    if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
    nearest = hitAt(item, ray, hit->distance, hit->normal);
    nearest->face = mesh.face;
    nearest->onSurface = true;
    // Exactly in the face's plane, so that what is built on it gets clean numbers.
    for (int axis = 0; axis < 3; ++axis) {
      const float level = mesh.vertices.front().position[axis];
      const auto inPlane = [&](const Vertex& vertex) { return vertex.position[axis] == level; };
      if (std::ranges::all_of(mesh.vertices, inPlane)) nearest->point[axis] = level;
    }
  }
  return nearest;
}

// A marker that holds the eye is not in the picture.
std::optional<Hit> pickMarker(const Item& item, const Aabb& box, const Ray& ray) {
  const std::optional<float> distance = entryDistance(ray, box);
  if (!distance || *distance == 0) return {};
  const Vec3 outward = (ray.at(*distance) - box.centre()) / glm::max(box.size(), kLengthTolerance);
  return hitAt(item, ray, *distance, faceNormal(faceToward(outward)));
}

std::optional<Hit> pickOutline(const Item& item, std::span<const Segment> edges, const Ray& ray,
                               const PickSlack& slack) {
  std::optional<Hit> nearest;
  const auto across = [&](Vec3 v) { return v - ray.direction * glm::dot(v, ray.direction); };
  for (const Segment& edge : edges) {
    const Vec3 start = across(edge.from - ray.origin);
    const Vec3 along = across(edge.to - edge.from);
    const float square = glm::dot(along, along);
    const float part = square > 0 ? std::clamp(-glm::dot(start, along) / square, 0.0F, 1.0F) : 0;
    const float distance = glm::dot(glm::mix(edge.from, edge.to, part) - ray.origin, ray.direction);
    const float miss = glm::length(start + along * part);
    if (distance <= 0 || miss > slack.fixed + slack.perDistance * distance) continue;
    if (!nearest || distance < nearest->distance)
      nearest = hitAt(item, ray, distance, -ray.direction);
  }
  return nearest;
}

std::optional<Hit> pickVolume(const Item& item, const Ray& ray, const PickSlack& slack) {
  const Aabb marker = boxAround(item.bounds->centre(), Vec3{kVolumeMarkerHalf});
  if (auto hit = pickMarker(item, marker, ray)) return hit;
  return pickOutline(item, boxEdges(*item.bounds), ray, slack);
}

// Round each run of a part's triangles, by its first vertex.
const std::vector<BoxTree>& runsOfModel(const Assets& assets, const Path& file) {
  return assets.remember<std::vector<BoxTree>>("runs:" + pathText(file), [&] {
    std::vector<BoxTree> trees;
    for (const ModelPart& part : loadModel(assets, file)->parts) {
      std::vector<KeyedBox> runs;
      for (std::uint32_t at = 0; at < part.vertices.size(); ++at) {
        const Aabb point = boxAround(part.vertices[at].position, Vec3{kLengthTolerance});
        if (at % kVerticesPerRun == 0) runs.push_back({at, point});
        runs.back().box = merged(runs.back().box, point);
      }
      trees.emplace_back(std::move(runs));
    }
    return trees;
  });
}

std::optional<Hit> pickModel(const Assets& assets, const Item& item, const Prop& prop,
                             const Ray& ray) {
  const Model* model = modelOf(prop, assets);
  if (!model || !(prop.scale > 0) || !entryDistance(ray, placedBounds(prop, model->bounds)))
    return {};
  const Ray local{turned(ray.origin - prop.position, -prop.yaw) / prop.scale,
                  turned(ray.direction, -prop.yaw)};
  const std::vector<BoxTree>& runs =
      runsOfModel(assets, *assets.resolve(prop.model, PathUse::Prop));
  std::optional<SurfaceHit> nearest;
  for (std::size_t part = 0; part < runs.size(); ++part) {
    const auto tryRun = [&](const KeyedBox& run) {
      const auto rest = std::span{model->parts[part].vertices}.subspan(run.key);
      const auto hit =
          nearestTriangle(local, rest.first(std::min(rest.size(), kVerticesPerRun)), true);
      if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    };
    runs[part].search([&](const Aabb& box) { return entryDistance(local, box).has_value(); },
                      tryRun);
  }
  if (!nearest) return {};
  return hitAt(item, ray, nearest->distance * prop.scale, turned(nearest->normal, prop.yaw));
}

std::optional<Hit> pickItem(const World& world, const Item& item, const Ray& ray,
                            const PickSlack& slack) {
  if (const auto* brush = item.as<Brush>()) {
    if (auto hit = pickBrush(item, *brush, ray, world.profile())) return hit;
    const bool hasNoMesh = brush->shape == Kind::Sph && brush->slices < 3;
    return hasNoMesh ? pickOutline(item, brushEdges(*brush), ray, slack) : std::nullopt;
  }
  if (const auto* heightmap = item.as<Heightmap>()) {
    const HeightGrid* grid = loadHeightGrid(world.assets(), heightmap->image);
    if (grid == nullptr || &item != world.heightmap()) return pickVolume(item, ray, slack);
    const auto surface = hitTerrain(ray, *heightmap, *grid);
    if (!surface) return {};
    Hit hit = hitAt(item, ray, surface->distance, surface->normal);
    hit.onSurface = true;
    return hit;
  }
  return isVolume(item) ? pickVolume(item, ray, slack) : pickMarker(item, *item.bounds, ray);
}

}  // namespace

std::vector<Hit> pick(const World& world, const Ray& ray, const PickSlack& slack) {
  std::vector<Hit> hits;
  const auto isClose = [&](const Aabb& box) {
    const float farthest = glm::distance(ray.origin, box.centre()) + glm::length(box.size());
    const float margin = kVolumeMarkerHalf + slack.fixed + slack.perDistance * farthest;
    return entryDistance(ray, grown(box, Vec3{margin})).has_value();
  };
  world.index().search(isClose, [&](const KeyedBox& entry) {
    const Item& item = *world.find(ItemId{entry.key});
    if (item.as<Prop>() != nullptr || isDistantScenery(item)) return;
    if (isSoundLoop(item) && world.groupOf(item.id())) return;
    // A terrain is hit where it is drawn.
    if (isTerrainPart(world, item.id())) return;
    if (const auto hit = pickItem(world, item, ray, slack)) hits.push_back(*hit);
  });
  // The index knows only a prop's marker, and its model may be far larger.
  for (const Kind kind : {Kind::MeshStatic, Kind::MeshSkeletal}) {
    world.forEach<Prop>(kind, [&](const Item& item, const Prop& prop) {
      std::optional<Hit> hit = pickModel(world.assets(), item, prop, ray);
      if (hit) hit->onSurface = isTerrainPart(world, item.id());
      if (!hit && item.bounds) hit = pickMarker(item, *item.bounds, ray);
      if (hit) hits.push_back(*hit);
    });
  }
  std::ranges::sort(hits, [&](const Hit& a, const Hit& b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    return world.lineNumber(a.item) > world.lineNumber(b.item);
  });
  return hits;
}

float clearDistance(const World& world, const Ray& ray, float most) {
  for (const Item* item : world.itemsTouching(boxBetween(ray.origin, ray.at(most)))) {
    if ((!item->as<Brush>() && !item->as<Heightmap>()) || isDistantScenery(*item)) continue;
    const std::optional<Hit> hit = pickItem(world, *item, ray, {});
    if (hit && hit->onSurface) most = std::min(most, hit->distance);
  }
  return most;
}

bool isVolume(const Item& item) {
  return item.as<Zone>() != nullptr || item.as<Portal>() != nullptr ||
         item.as<Trigger>() != nullptr || item.as<WindZone>() != nullptr ||
         item.as<Skybox>() != nullptr;
}

const Model* modelOf(const Prop& prop, const Assets& assets) {
  const std::optional<Path> file = assets.resolve(prop.model, PathUse::Prop);
  if (!file) return nullptr;
  const Result<Model>& model = loadModel(assets, *file);
  return model ? &*model : nullptr;
}

Aabb placedBounds(const Prop& prop, const Aabb& modelBounds) {
  const Vec3 half = modelBounds.size() * (prop.scale / 2);
  const Vec3 a = glm::abs(turned(half, prop.yaw));
  const Vec3 b = glm::abs(turned(Vec3{-half.x, half.y, half.z}, prop.yaw));
  return boxAround(prop.position + turned(modelBounds.centre() * prop.scale, prop.yaw),
                   glm::max(a, b));
}

}  // namespace oz
