#pragma once

#include "geometry/culling.hpp"
#include "render/gl/shaders.hpp"
#include "render/stores/asset_cache.hpp"
#include "render/stores/brush_store.hpp"

namespace oz::render {

class BrushLists;

class IdSet {
 public:
  explicit IdSet(std::span<const ItemId> ids);
  bool has(ItemId id) const { return indexOf(id) < members_.size() && members_[indexOf(id)]; }

 private:
  std::vector<bool> members_;
};

// Where a static mesh stands. Brushes are stored in place.
struct Placement {
  Vec3 position{0};
  float yaw = 0;
  float scale = 1;
};

// What every pass of one picture shares.
struct View {
  const World& world;
  const Frame& frame;
  Shaders& shaders;
  Samplers& samplers;
  AssetCache& assets;
  BrushStore& brushes;
  BrushLists& lists;
  GLuint noVertices;  // an empty vertex array
  Vec2 size;
  glm::mat4 viewProjection;
  Frustum frustum{viewProjection};
  IdSet hidden{frame.hidden};
  std::optional<DepthRange> depthRange{frame.depthRange};  // of the pass that is being drawn
  Vec2 depthShade{0};  // in a filled drawing, the nearest and the farthest depth of its contents
  FrameStats stats;

  bool isGame() const { return frame.mode == ViewMode::Game && !frame.camera.isOrthographic(); }

  // The program, in use, with the uniforms of view.glsl set and nothing placed or panned.
  Program* use(const ShaderKey& key);
  // One triangle over the whole picture, at the far plane.
  void fillScreen() const;
  // Sets the program's pan for this time.
  void pan(Program& program, const Material& material);
};

void place(Program& program, const Placement& placement);

// The terrain or a part of a prop.
struct MeshDraw {
  StaticMesh* mesh = nullptr;
  Placement placement;
  Aabb bounds;
  Texture* texture = nullptr;
  Vec4 colour{1};
  bool isTerrain = false;
  ItemId item = ItemId::None;
  const PartTiling* tiling = nullptr;
  bool shines = false;  // unlit
  float cutoff = 0;     // of a billboard

  // No texel of a model is cut out: a clear one is blended, and still hides what is drawn later.
  bool blends() const { return !isTerrain && texture != nullptr && !texture->isOpaque(); }
};

std::vector<MeshDraw> listMeshes(View& view);
// NPCs and pickups: their own model or image, or else a figure of ours.
void addActors(View& view, std::vector<MeshDraw>& draws);

}  // namespace oz::render
