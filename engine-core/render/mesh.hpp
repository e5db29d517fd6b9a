#pragma once

#include <span>

#include "assets/model.hpp"
#include "render/gl.hpp"

namespace oz::render {

// The vertex of surface.vert.
struct MeshVertex {
  Vec3 position{0};
  Vec2 uv{0};
  std::array<std::int8_t, 4> normal{};
  // Across the face, from 0 to 255. The Work view draws an edge where either reaches an end.
  std::array<std::uint8_t, 4> across{128, 128, 0, 0};
};

MeshVertex packVertex(const Vertex& vertex);
VertexBuffer meshBuffer();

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
  void add(VertexRange range) {
    if (!firsts_.empty() && firsts_.back() + counts_.back() == range.first) {
      counts_.back() += range.count;
    } else if (range.count > 0) {
      firsts_.push_back(range.first);
      counts_.push_back(range.count);
    }
  }
  bool empty() const { return firsts_.empty(); }
  void draw(GLenum primitive = GL_TRIANGLES) const;

 private:
  std::vector<GLint> firsts_;
  std::vector<GLsizei> counts_;
};

}  // namespace oz::render
