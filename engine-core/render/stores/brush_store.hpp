#pragma once

#include <map>

#include "geometry/moire.hpp"
#include "geometry/surfaces.hpp"
#include "render/gl/mesh.hpp"
#include "world/world.hpp"

namespace oz::render {

// All that faces must share to go into one draw call. Scale and offset are in the vertices.
struct Material {
  TextureRequest texture;
  std::uint32_t flags = 0;
  bool plain = true;
  bool drawn = true;
  bool cuts = false;
  float alpha = 1;
  float cutoff = 0;
  std::array<float, 2> pan{};
  std::array<float, 3> glow{};

  bool has(std::uint32_t anyOfFlags) const { return (flags & anyOfFlags) != 0; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  auto operator<=>(const Material&) const = default;
};

struct StoredFace {
  VertexRange range;
  std::uint32_t material = 0;
  Face face = Face::Px;
  std::optional<MoireGrade> grade;
};

struct StoredBrush {
  LinePtr line;  // null where the id has no brush
  Aabb bounds;
  VertexRange quads;
  std::optional<VertexRange> edges;  // once they have been asked for
  std::uint8_t faceCount = 0;
  bool isQuantum = false;
  bool isSkybox = false;
  bool isDistant = false;
  bool isUnseen = false;       // how it is shown then depends on its group
  std::uint64_t gradedAt = 0;  // the asset cache's version
  std::array<StoredFace, kFaces.size()> allFaces;

  std::span<StoredFace> faces() { return {allFaces.data(), faceCount}; }
};

// Ranges of one growing buffer. Writes to neighbouring ranges are sent as one.
template <typename T>
class VertexArena {
 public:
  explicit VertexArena(VertexBuffer buffer) : buffer_{std::move(buffer)} {}

  VertexRange store(std::span<const T> vertices);
  void release(VertexRange range);
  void flush();
  // The first write makes all this room: while a buffer grows, the driver keeps every smaller one.
  void clear(std::size_t expected);
  std::size_t size() const { return size_; }
  std::size_t unused() const { return unused_; }
  void bind() { buffer_.bind(); }

 private:
  VertexBuffer buffer_;
  std::size_t expected_ = 0;
  std::size_t size_ = 0;
  std::size_t unused_ = 0;
  std::map<GLsizei, std::vector<GLint>> freeByCount_;
  std::size_t pendingFirst_ = 0;
  std::vector<T> pending_;
};

// Every brush of a world, on the GPU.
class BrushStore {
 public:
  BrushStore();

  struct Change {
    int uploaded = 0;
    bool entities = false;  // an item other than a brush came, went or changed
  };
  Change follow(const World& world);

  StoredBrush* find(ItemId id) {
    return indexOf(id) < brushes_.size() && brushes_[indexOf(id)].line ? &brushes_[indexOf(id)]
                                                                       : nullptr;
  }
  // It grows with each world that is followed.
  std::uint32_t revision() const { return revision_; }
  // Whether any of them may have to be drawn otherwise than at that revision.
  bool changedSince(std::span<const ItemId> ids, std::uint32_t earlier) const;

  const Material& material(std::uint32_t index) const { return *materials_[index]; }
  std::size_t materialCount() const { return materials_.size(); }
  const std::vector<ItemId>& occluders() const { return occluders_; }

  // Only line drawings and large selections show them, so they are stored on first use.
  VertexRange edgesOf(StoredBrush& stored);

  void drawFaces(const RangeList& ranges);
  void drawEdges(const RangeList& ranges);

 private:
  void clear(std::size_t expectedBoxes);
  void touch(ItemId id);
  void touchUnseenInGroups(const World& world, const World& other);
  void remove(ItemId id);
  void add(const Item& item, const Brush& brush, const Profile& profile);
  std::uint32_t materialFor(const Brush& brush, Face face);

  std::optional<World> world_;
  std::vector<StoredBrush> brushes_;      // by id
  std::vector<std::uint32_t> changedAt_;  // by id
  std::uint32_t revision_ = 0;
  std::vector<ItemId> occluders_;
  std::map<Material, std::uint32_t> materialIndex_;
  std::vector<const Material*> materials_;
  VertexArena<MeshVertex> quads_;
  QuadIndices quadIndices_;
  VertexArena<Vec3> edges_;
};

}  // namespace oz::render
