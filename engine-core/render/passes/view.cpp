#include "render/passes/view.hpp"

#include <cmath>

#include "format/ozone/flags.hpp"
#include "geometry/picking.hpp"
#include "world/distant.hpp"
#include "world/terrain_parts.hpp"

namespace oz::render {
namespace {

std::vector<Occluder> occludersOf(View& view) {
  std::vector<Occluder> occluders;
  for (const ItemId id : view.brushes.occluders()) {
    if (!view.hidden.has(id)) occluders.push_back(occluderOf(*view.world.find(id)->as<Brush>()));
  }
  return occluders;
}

// Clouds that the eye is above, and mountains that it is outside, would cover the map.
void dropSceneryInTheWay(const View& view, std::vector<StoredBrush*>& brushes) {
  const auto isDistant = [&](const StoredBrush* brush) {
    return isDistantScenery(*view.world.find(brush->line->id));
  };
  if (std::ranges::none_of(brushes, isDistant)) return;
  const Item* start = view.world.playerStart();
  const Vec3 ground = start ? start->as<PlayerStart>()->feet : Vec3{0};
  const Vec3 eye = view.frame.camera.eye;
  std::erase_if(brushes, [&](const StoredBrush* brush) {
    if (!isDistant(brush)) return false;
    const Aabb& box = brush->bounds;
    if (box.min.z > ground.z) return eye.z > box.min.z;
    return box.max.z > ground.z && !contains(box, Vec3{Vec2{eye}, box.min.z});
  });
}

std::vector<StoredBrush*> brushesInView(View& view) {
  const bool game = view.isGame();
  const std::vector<Occluder> occluders = game ? occludersOf(view) : std::vector<Occluder>{};
  const auto isOccluded = [&](const StoredBrush& brush) {
    return std::ranges::any_of(occluders, [&](const Occluder& occluder) {
      return occluder.hides(brush.bounds, view.frame.camera.eye);
    });
  };
  const bool showsDistance =
      game || (view.frame.mode == ViewMode::Work && !view.frame.camera.isOrthographic());
  const bool showsSolids =
      view.frame.mode == ViewMode::Collision || view.frame.mode == ViewMode::Reach;
  std::vector<StoredBrush*> brushes;
  for (const ItemId id : view.world.ids()) {
    StoredBrush* brush = view.brushes.find(id);
    if (brush == nullptr || view.hidden.has(id) || !view.frustum.sees(brush->bounds)) continue;
    if (game ? brush->isQuantum || isOccluded(*brush) : brush->isSkybox) continue;
    if (view.depthRange && !view.depthRange->meets(brush->bounds)) continue;
    if (!showsDistance && isDistantScenery(*view.world.find(id))) continue;
    if (!game && standsInForModel(view.world, id)) continue;
    if (showsSolids && isCutOutScenery(*view.world.find(id))) continue;
    brushes.push_back(brush);
  }
  if (showsDistance && (!game || view.frame.seesPastScenery)) dropSceneryInTheWay(view, brushes);
  return brushes;
}

// The editor's views show what the game does not draw as a ghost, which is blended too.
bool isSorted(const Material& material, bool game) {
  if (!material.drawn) return true;
  if (game && material.has(flag::kFakeBackdrop | flag::kPortal)) return false;
  return material.has(flag::kBlends);
}

struct SortedFace {
  float distance;
  const StoredBrush* brush;
  const StoredFace* face;
};

std::vector<Batch> farToNear(std::vector<SortedFace> faces) {
  std::stable_sort(faces.begin(), faces.end(), [](const SortedFace& a, const SortedFace& b) {
    return a.distance > b.distance;
  });
  std::vector<Batch> batches;
  for (const SortedFace& sorted : faces) {
    if (batches.empty() || batches.back().material != sorted.face->material) {
      batches.push_back({sorted.face->material, sorted.brush->bounds, {}});
    }
    batches.back().bounds = merged(batches.back().bounds, sorted.brush->bounds);
    batches.back().ranges.add(sorted.face->range);
  }
  return batches;
}

void addProp(View& view, const Item& item, const Prop& prop, std::vector<MeshDraw>& draws) {
  const auto* model = view.hidden.has(item.id()) ? nullptr : view.assets.model(prop.model);
  if (model == nullptr || !*model) return;
  const Aabb bounds = placedBounds(prop, (*model)->bounds);
  if (!view.frustum.sees(bounds)) return;
  Texture* own = view.assets.image(prop.texture, PathUse::Prop);
  if (!prop.material.empty()) {
    const LoadedSurface* surface = view.assets.surface({.material = prop.material});
    if (surface != nullptr && surface->texture) own = surface->texture.get();
  }
  for (LoadedModel::Part& part : (*model)->parts) {
    draws.push_back({.mesh = &part.mesh,
                     .placement = {prop.position, prop.yaw, prop.scale},
                     .bounds = bounds,
                     .texture = own != nullptr ? own : part.texture.get(),
                     .colour = part.colour,
                     .item = item.id(),
                     .tiling = &part.tiling});
  }
}

}  // namespace

bool isCutOutScenery(const Item& item) {
  const Brush* brush = item.as<Brush>();
  return brush != nullptr && brush->surface.has(flag::kNoBspCuts) &&
         brush->surface.has(flag::kMasked);
}

IdSet::IdSet(std::span<const ItemId> ids) {
  for (const ItemId id : ids) {
    if (indexOf(id) >= members_.size()) members_.resize(indexOf(id) + 1);
    members_[indexOf(id)] = true;
  }
}

Program* View::use(const ShaderKey& key) {
  Program* program = shaders.use(key);
  if (program == nullptr) return nullptr;
  const Camera& camera = frame.camera;
  const float halfHeight = camera.isOrthographic() ? camera.orthoHeight / 2
                                                   : std::tan(glm::radians(camera.fieldOfView) / 2);
  program->set("uViewProjection", viewProjection);
  program->set("uEye", camera.eye);
  program->set("uForward", forwardOf(camera));
  program->set("uRight", rightOf(camera) * (halfHeight * size.x / size.y));
  program->set("uUp", upOf(camera) * halfHeight);
  program->set("uScreen", Vec3{size, frame.pixelScale});
  Vec3 depthAxis{0};
  if (depthRange) depthAxis[depthRange->axis] = 1;
  const DepthRange range = depthRange.value_or(DepthRange{});
  program->set("uDepthAxis", depthAxis);
  program->set("uDepthRange", Vec2{range.least - kLengthTolerance, range.most + kLengthTolerance});
  program->set("uPan", Vec2{0});
  place(*program, {});
  return program;
}

void View::fillScreen() const {
  glBindVertexArray(noVertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void View::pan(Program& program, const Material& material) {
  const DVec2 rate{material.pan[0], material.pan[1]};
  if (rate != DVec2{0}) stats.animated = true;
  // Whole repeats are dropped in doubles, so that hours of running cost no precision.
  program.set("uPan", Vec2{glm::fract(rate * frame.seconds)});
}

void place(Program& program, const Placement& placement) {
  program.set("uPlace", Vec4{placement.position, placement.scale});
  program.set("uTurn", Vec2{turned(Vec3{1, 0, 0}, placement.yaw)});
}

DrawList listBrushes(View& view) {
  constexpr int kUnseen = -1;
  constexpr int kSorted = -2;
  const bool game = view.isGame();
  DrawList list{.brushes = brushesInView(view)};
  std::vector<int> batchOf(view.brushes.materialCount(), kUnseen);
  std::vector<SortedFace> sorted;
  for (StoredBrush* brush : list.brushes) {
    int grownBatch = kUnseen;
    for (const StoredFace& face : brush->faces()) {
      int& batch = batchOf[face.material];
      if (batch == kUnseen) {
        const bool blends = isSorted(view.brushes.material(face.material), game);
        batch = blends ? kSorted : static_cast<int>(list.solid.size());
        if (!blends) list.solid.push_back({face.material, brush->bounds, {}});
      }
      if (batch == kSorted) {
        if (game && !view.brushes.material(face.material).drawn) continue;
        sorted.push_back(
            {glm::distance(brush->bounds.centre(), view.frame.camera.eye), brush, &face});
        continue;
      }
      Batch& solid = list.solid[batch];
      solid.ranges.add(face.range);
      if (std::exchange(grownBatch, batch) != batch)
        solid.bounds = merged(solid.bounds, brush->bounds);
    }
  }
  list.blended = farToNear(std::move(sorted));
  view.stats.brushesDrawn = static_cast<int>(list.brushes.size());
  return list;
}

std::vector<MeshDraw> listMeshes(View& view) {
  std::vector<MeshDraw> draws;
  const Item* item = view.world.heightmap();
  if (item != nullptr && !view.hidden.has(item->id()) && view.frustum.sees(*item->bounds)) {
    const Heightmap& heightmap = *item->as<Heightmap>();
    if (StaticMesh* mesh = view.assets.terrain(heightmap)) {
      draws.push_back({.mesh = mesh,
                       .placement = {heightmap.position},
                       .bounds = *item->bounds,
                       .texture = view.assets.image(heightmap.texture, PathUse::Surface),
                       .isTerrain = true,
                       .item = item->id()});
    }
  }
  for (const Kind kind : {Kind::MeshStatic, Kind::MeshSkeletal}) {
    view.world.forEach<Prop>(
        kind, [&](const Item& owner, const Prop& prop) { addProp(view, owner, prop, draws); });
  }
  const bool showsMarkers = view.frame.markers && view.frame.mode == ViewMode::Work &&
                            !view.frame.camera.isOrthographic();
  if (view.isGame() || showsMarkers || view.frame.actors) addActors(view, draws);
  return draws;
}

}  // namespace oz::render
