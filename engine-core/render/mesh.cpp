#include "render/mesh.hpp"

#include <cstddef>

namespace oz::render {

MeshVertex packVertex(const Vertex& vertex) {
  const glm::vec<3, std::int8_t> normal{glm::round(vertex.normal * 127.0F)};
  return {vertex.position, vertex.uv, {normal.x, normal.y, normal.z, 0}};
}

VertexBuffer meshBuffer() {
  return {sizeof(MeshVertex),
          {{3, GL_FLOAT, offsetof(MeshVertex, position)},
           {2, GL_FLOAT, offsetof(MeshVertex, uv)},
           {4, GL_BYTE, offsetof(MeshVertex, normal)},
           {4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, across)}}};
}

StaticMesh::StaticMesh(std::span<const Vertex> vertices) {
  waiting_.reserve(vertices.size());
  for (const Vertex& vertex : vertices) waiting_.push_back(packVertex(vertex));
}

void StaticMesh::draw() {
  if (!waiting_.empty()) {
    buffer_.assign(waiting_.data(), waiting_.size());
    waiting_ = std::vector<MeshVertex>{};
  }
  buffer_.bind();
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(buffer_.capacity()));
}

void RangeList::draw(GLenum primitive) const {
  if (empty()) return;
  glMultiDrawArrays(primitive, firsts_.data(), counts_.data(),
                    static_cast<GLsizei>(firsts_.size()));
}

}  // namespace oz::render
