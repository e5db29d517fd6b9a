#include "render/stores/brush_store.hpp"

#include <algorithm>
#include <cmath>

#include "format/ozone/flags.hpp"
#include "geometry/faces.hpp"
#include "world/distant.hpp"

namespace oz::render {
namespace {

// Past this, round brushes are stored as their bounds, so that no world exhausts memory.
constexpr std::size_t kMostStoredVertices = 8'000'000;
constexpr std::size_t kMostUnusedVertices = 2'000'000;
constexpr std::size_t kSpareBoxes = 2000;
constexpr std::size_t kMostPendingVertices = 100'000;

// From 0 to 1 across the face, reaching an end only on the brush's edges.
Vec2 acrossFace(const Brush& brush, const Vertex& vertex, Face face, float factor) {
  const Vec2 uv = vertex.uv / factor;
  if (brush.shape == Kind::Sph) return Vec2{0.5F};
  if (brush.shape == Kind::Cyl) {
    const bool onCap = vertex.normal.x == 0 && vertex.normal.y == 0;
    return onCap ? Vec2{uv == Vec2{0.5F} ? 0.5F : 0, 0.5F} : Vec2{0.5F, uv.y};
  }
  if (brush.shape == Kind::Pyr && face != Face::Ny) {
    return uv.y == 0 ? Vec2{0, 0.5F} : Vec2{uv.x / 2, 0};
  }
  return glm::clamp(uv, 0.0F, 1.0F);
}

Brush affordable(Brush brush, std::size_t storedVertices) {
  if (storedVertices <= kMostStoredVertices || brush.shape == Kind::Box) return brush;
  const Aabb bounds = drawnBounds(brush);
  brush.shape = Kind::Box;
  brush.position = bounds.centre();
  brush.size = bounds.size();
  brush.yaw = 0;
  return brush;
}

float finiteOrZero(float value) {
  return std::isfinite(value) ? value : 0;
}

}  // namespace

template <typename T>
VertexRange VertexArena<T>::store(std::span<const T> vertices) {
  VertexRange range{static_cast<GLint>(size_), static_cast<GLsizei>(vertices.size())};
  if (std::vector<GLint>& free = freeByCount_[range.count]; !free.empty()) {
    range.first = free.back();
    free.pop_back();
    unused_ -= vertices.size();
  } else {
    size_ += vertices.size();
  }
  const auto first = static_cast<std::size_t>(range.first);
  if (first != pendingFirst_ + pending_.size() || pending_.size() > kMostPendingVertices) flush();
  if (pending_.empty()) pendingFirst_ = first;
  pending_.insert(pending_.end(), vertices.begin(), vertices.end());
  return range;
}

template <typename T>
void VertexArena<T>::release(VertexRange range) {
  freeByCount_[range.count].push_back(range.first);
  unused_ += range.count;
}

template <typename T>
void VertexArena<T>::flush() {
  if (pending_.empty()) return;
  if (const std::size_t room = std::exchange(expected_, 0); room > buffer_.capacity())
    buffer_.assign(nullptr, room);
  buffer_.write(pendingFirst_, pending_.data(), pending_.size());
  pending_.clear();
}

template <typename T>
void VertexArena<T>::clear(std::size_t expected) {
  expected_ = expected;
  pending_.clear();
  size_ = 0;
  unused_ = 0;
  freeByCount_.clear();
}

BrushStore::BrushStore()
    : quads_{meshBuffer()}, edges_{VertexBuffer{sizeof(Vec3), {{3, GL_FLOAT, 0}}}} {}

BrushStore::Change BrushStore::follow(const World& world) {
  std::vector<ItemId> changed;
  if (world_) changed = world.changedSince(*world_);
  // Starting afresh also puts the vertices back in file order, where their ranges join up.
  const bool afresh = !world_ || world_->profile() != world.profile() ||
                      changed.size() > std::max<std::size_t>(world.ids().size() / 2, 64) ||
                      quads_.unused() > kMostUnusedVertices;
  if (afresh) {
    clear(world.ids().size() + kSpareBoxes);
    changed.assign(world.ids().begin(), world.ids().end());
  }
  ++revision_;
  const bool hasSameGroups = afresh || (world.groups().data() == world_->groups().data() &&
                                        world.containers().data() == world_->containers().data());
  if (!hasSameGroups) {
    touchUnseenInGroups(*world_, world);
    touchUnseenInGroups(world, *world_);
  }
  Change change{.entities = afresh};
  for (const ItemId id : changed) {
    touch(id);
    const Item* item = world.find(id);
    for (const Item* state : {item, world_ ? world_->find(id) : nullptr}) {
      if (state != nullptr && !isBrush(state->kind())) change.entities = true;
    }
    const StoredBrush* stored = find(id);
    if (stored != nullptr && item != nullptr && stored->line == item->line) continue;
    remove(id);
    if (item == nullptr) continue;
    if (std::optional<Brush> brush = drawnBrush(*item, world.profile())) {
      add(*item, affordable(std::move(*brush), quads_.size()), world.profile());
      ++change.uploaded;
    }
  }
  quads_.flush();
  world_ = world;
  return change;
}

void BrushStore::touch(ItemId id) {
  if (indexOf(id) >= changedAt_.size()) changedAt_.resize(indexOf(id) + 1);
  changedAt_[indexOf(id)] = revision_;
}

// Of those that the other world does not have as they are.
void BrushStore::touchUnseenInGroups(const World& world, const World& other) {
  for (const std::span<const Group> groups : {world.groups(), world.containers()}) {
    for (const Group& group : groups) {
      const Group* twin = other.groupHeadedBy(group.heading);
      const bool isSame =
          twin != nullptr && twin->items == group.items &&
          other.document().find(group.heading) == world.document().find(group.heading);
      for (const ItemId id : isSame ? std::span<const ItemId>{} : std::span{group.items}) {
        if (const StoredBrush* stored = find(id); stored != nullptr && stored->isUnseen) touch(id);
      }
    }
  }
}

bool BrushStore::changedSince(std::span<const ItemId> ids, std::uint32_t earlier) const {
  return std::ranges::any_of(ids, [&](ItemId id) { return changedAt_[indexOf(id)] > earlier; });
}

void BrushStore::clear(std::size_t expectedBoxes) {
  constexpr std::size_t kBoxQuadVertices = 24;
  constexpr std::size_t kBoxEdgeVertices = 24;
  brushes_.clear();
  brushes_.reserve(expectedBoxes);
  occluders_.clear();
  materialIndex_.clear();
  materials_.clear();
  quads_.clear(expectedBoxes * kBoxQuadVertices);
  edges_.clear(expectedBoxes * kBoxEdgeVertices);
}

void BrushStore::remove(ItemId id) {
  StoredBrush* stored = find(id);
  if (stored == nullptr) return;
  quads_.release(stored->quads);
  if (stored->edges) edges_.release(*stored->edges);
  std::erase(occluders_, id);
  *stored = {};
}

void BrushStore::add(const Item& item, const Brush& brush, const Profile& profile) {
  StoredBrush stored{.line = item.line, .bounds = drawnBounds(brush)};
  stored.isSkybox = item.as<Skybox>() != nullptr;
  stored.isDistant = isDistantScenery(item);
  const float factor = uvFactor(brush, profile);
  std::vector<MeshVertex> vertices;
  std::vector<MeshVertex> triangles;
  for (const FaceMesh& mesh : brushFaces(brush, profile)) {
    const Surface& surface = brush.surfaceOf(mesh.face);
    triangles.clear();
    for (const Vertex& vertex : mesh.vertices) {
      MeshVertex& packed =
          triangles.emplace_back(packVertex(vertex, acrossFace(brush, vertex, mesh.face, factor)));
      packed.uv = vertex.uv * surface.scale + surface.offset;
    }
    const auto first = static_cast<GLint>(vertices.size());
    appendAsQuads(vertices, triangles);
    const bool likeTheFirst = stored.faceCount > 0 && brush.faces.empty();
    stored.allFaces[stored.faceCount] = {
        {first, static_cast<GLsizei>(vertices.size()) - first},
        likeTheFirst ? stored.allFaces[0].material : materialFor(brush, mesh.face),
        mesh.face};
    ++stored.faceCount;
    stored.isQuantum = stored.isQuantum || surface.has(flag::kQuantum);
  }
  stored.isUnseen = stored.faceCount == 0 || !material(stored.allFaces[0].material).drawn ||
                    brush.surface.has(flag::kCollisionProxy);
  stored.quads = quads_.store(vertices);
  for (StoredFace& face : stored.faces()) face.range.first += stored.quads.first;

  if (brush.surface.has(flag::kOccluder)) occluders_.push_back(item.id());
  if (brushes_.size() <= indexOf(item.id())) brushes_.resize(indexOf(item.id()) + 1);
  brushes_[indexOf(item.id())] = std::move(stored);
}

VertexRange BrushStore::edgesOf(StoredBrush& stored) {
  if (stored.edges) return *stored.edges;
  const Brush brush = affordable(
      drawnBrush(*world_->find(stored.line->id), world_->profile()).value(), edges_.size());
  std::vector<Vec3> ends;
  for (const Segment& edge : brushEdges(brush)) ends.insert(ends.end(), {edge.from, edge.to});
  return stored.edges.emplace(edges_.store(ends));
}

void BrushStore::drawFaces(const RangeList& ranges) {
  quads_.bind();
  quadIndices_.bind();
  ranges.drawQuads();
}

void BrushStore::drawEdges(const RangeList& ranges) {
  edges_.flush();
  edges_.bind();
  ranges.drawLines();
}

std::uint32_t BrushStore::materialFor(const Brush& brush, Face face) {
  constexpr std::uint32_t kNotOfTheLook = flag::kOccluder | flag::kQuantum | flag::kNoBspCuts;
  const Surface& surface = brush.surfaceOf(face);
  const Vec2 pan = activePan(surface);
  const Vec3 glow = surface.has(flag::kGlow) ? surface.glow * surface.glowScale : Vec3{0};
  Material material{.texture = textureRequest(brush, face),
                    .flags = surface.flags & ~kNotOfTheLook,
                    .plain = isPlain(brush),
                    .drawn = isDrawn(brush, face),
                    .cuts = brush.cuts() || brush.op == Op::Intersect,
                    .alpha = finiteOrZero(surface.alpha),
                    .cutoff = surface.has(flag::kMasked) ? finiteOrZero(surface.cutoff) : 0,
                    .pan = {finiteOrZero(pan.x), finiteOrZero(pan.y)},
                    .glow = {finiteOrZero(glow.r), finiteOrZero(glow.g), finiteOrZero(glow.b)}};
  const auto [entry, isNew] = materialIndex_.try_emplace(std::move(material), materials_.size());
  if (isNew) materials_.push_back(&entry->first);
  return entry->second;
}

}  // namespace oz::render
