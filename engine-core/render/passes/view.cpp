#include "render/passes/view.hpp"

#include <cmath>

#include "geometry/picking.hpp"

namespace oz::render {
namespace {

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
