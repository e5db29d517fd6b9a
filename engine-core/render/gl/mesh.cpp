#include "render/gl/mesh.hpp"

#include <cmath>
#include <cstddef>

namespace oz::render {
namespace {

constexpr int kQuadCorners = 4;
constexpr std::array kQuadTriangles{0, 1, 2, 0, 2, 3};

}  // namespace

MeshVertex packVertex(const Vertex& vertex, Vec2 across) {
  const glm::vec<3, std::int8_t> normal{glm::round(vertex.normal * 127.0F)};
  // Two digits in base 3, as a share of the largest such number.
  const float digits = glm::dot(glm::round(across * 2.0F), Vec2{1, 3}) / 8;
  return {vertex.position,
          vertex.uv,
          {normal.x, normal.y, normal.z},
          static_cast<std::int8_t>(std::lround(digits * 127))};
}

VertexBuffer meshBuffer() {
  return {sizeof(MeshVertex),
          {{3, GL_FLOAT, offsetof(MeshVertex, position)},
           {2, GL_FLOAT, offsetof(MeshVertex, uv)},
           {4, GL_BYTE, offsetof(MeshVertex, normal)}}};
}

void appendAsQuads(std::vector<MeshVertex>& quads, std::span<const MeshVertex> triangles) {
  while (!triangles.empty()) {
    const MeshVertex* at = triangles.data();
    const bool sharesCorner = triangles.size() >= 6 && at[3] == at[0];
    std::size_t used = 6;
    if (sharesCorner && at[4] == at[2]) {
      quads.insert(quads.end(), {at[0], at[1], at[2], at[5]});
    } else if (sharesCorner && at[5] == at[1]) {
      quads.insert(quads.end(), {at[0], at[4], at[1], at[2]});
    } else {
      quads.insert(quads.end(), {at[0], at[1], at[2], at[2]});
      used = 3;
    }
    triangles = triangles.subspan(used);
  }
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

void RangeList::add(const RangeList& more) {
  if (more.empty()) return;
  add(VertexRange{more.firsts_.front(), more.counts_.front()});
  firsts_.insert(firsts_.end(), more.firsts_.begin() + 1, more.firsts_.end());
  counts_.insert(counts_.end(), more.counts_.begin() + 1, more.counts_.end());
}

void RangeList::drawLines() const {
  if (empty()) return;
  glMultiDrawArrays(GL_LINES, firsts_.data(), counts_.data(), static_cast<GLsizei>(firsts_.size()));
}

void RangeList::drawQuads() const {
  if (empty()) return;
  std::vector<GLsizei> indexCounts = counts_;
  for (GLsizei& count : indexCounts) count = count / kQuadCorners * GLsizei{kQuadTriangles.size()};
  const std::vector<const void*> offsets(firsts_.size());
  glMultiDrawElementsBaseVertex(GL_TRIANGLES, indexCounts.data(), GL_UNSIGNED_SHORT, offsets.data(),
                                static_cast<GLsizei>(firsts_.size()), firsts_.data());
}

void QuadIndices::bind() {
  const bool isNew = !buffer_.exists();
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_.get());
  if (!isNew) return;
  std::vector<GLushort> indices;
  for (int first = 0; first < RangeList::kLongest; first += kQuadCorners) {
    for (const int corner : kQuadTriangles)
      indices.push_back(static_cast<GLushort>(first + corner));
  }
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span{indices}.size_bytes()),
               indices.data(), GL_STATIC_DRAW);
}

}  // namespace oz::render
