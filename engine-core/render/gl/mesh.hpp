#pragma once

#include <cassert>
#include <span>

#include "assets/models/model.hpp"
#include "render/gl/gl.hpp"

namespace oz::render {

// The vertex of surface.vert.
struct MeshVertex {
  Vec3 position{0};
  Vec2 uv{0};
  std::array<std::int8_t, 3> normal{};
  std::int8_t across = 0;  // read as the normal's fourth part

  bool operator==(const MeshVertex&) const = default;
};

// `across` is the place on the face: 0, a half or 1 on each axis. The Work view draws an edge where
// either reaches an end.
MeshVertex packVertex(const Vertex& vertex, Vec2 across = Vec2{0.5F});
VertexBuffer meshBuffer();

// Adds the triangles as quads: four vertices for two triangles that share an edge, or for a lone
// one.
void appendAsQuads(std::vector<MeshVertex>& quads, std::span<const MeshVertex> triangles);

// Triangles that never change. It may be made on any thread, and uploads when first drawn.
class StaticMesh {
 public:
  explicit StaticMesh(std::span<const Vertex> vertices);
  void draw();

 private:
  std::vector<MeshVertex> waiting_;
  VertexBuffer buffer_ = meshBuffer();
};

struct VertexRange {
  GLint first = 0;
  GLsizei count = 0;
};

// Ranges of one buffer that go to the driver in one call.
class RangeList {
 public:
  // As many as 16-bit indices reach. No brush has more.
  static constexpr GLsizei kLongest = 1 << 16;

  void add(VertexRange range) {
    assert(range.count <= kLongest);
    if (!firsts_.empty() && firsts_.back() + counts_.back() == range.first &&
        counts_.back() + range.count <= kLongest) {
      counts_.back() += range.count;
    } else if (range.count > 0) {
      firsts_.push_back(range.first);
      counts_.push_back(range.count);
    }
  }
  void add(const RangeList& more);
  bool empty() const { return firsts_.empty(); }
  void drawLines() const;
  // The vertex array must have QuadIndices bound.
  void drawQuads() const;

 private:
  std::vector<GLint> firsts_;
  std::vector<GLsizei> counts_;
};

// The triangles of the longest range of quads. Every range uses these, from its own first vertex.
class QuadIndices {
 public:
  void bind();

 private:
  GlName<GlKind::Buffer> buffer_;
};

}  // namespace oz::render
