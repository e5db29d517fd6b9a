#include "render/passes/overlay_mesh.hpp"

#include <cstddef>

#include "geometry/faces.hpp"

namespace oz::render {
namespace {

constexpr float kHiddenOpacity = 0.3F;
constexpr float kHiddenOpacityInDrawing = 0.8F;

// The vertex shader widens a line on the screen, so each corner knows both ends.
struct OverlayVertex {
  Vec3 position;
  Vec3 otherEnd;
  Vec2 line;  // the width, 0 for a fill and negative at the second end; the side, -1 or 1
  glm::vec<4, std::uint8_t> colour;
};

class OverlayVertices {
 public:
  void addLine(Vec3 from, Vec3 to, Colour colour, float width) {
    if (colour.a <= 0 || width <= 0) return;
    const auto start = [&](float side) {
      return OverlayVertex{from, to, {width, side}, pack(colour)};
    };
    const auto end = [&](float side) {
      return OverlayVertex{to, from, {-width, side}, pack(colour)};
    };
    all.insert(all.end(), {start(-1), end(1), end(-1), start(-1), start(1), end(1)});
  }

  // Seen from the side that cross(b - a, c - a) points to.
  void addFill(Vec3 a, Vec3 b, Vec3 c, Colour colour) {
    for (const Vec3 corner : {a, b, c}) all.push_back({corner, corner, Vec2{0}, pack(colour)});
  }

  void addBoxFill(const Aabb& box, Colour colour) {
    if (colour.a <= 0) return;
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 u{0};
      Vec3 v{0};
      u[(axis + 1) % 3] = box.size()[(axis + 1) % 3];
      v[(axis + 2) % 3] = box.size()[(axis + 2) % 3];
      if (u == Vec3{0} || v == Vec3{0}) continue;
      addFill(box.min, box.min + v, box.min + u + v, colour);
      addFill(box.min, box.min + u + v, box.min + u, colour);
      addFill(box.max, box.max - u, box.max - u - v, colour);
      addFill(box.max, box.max - u - v, box.max - v, colour);
    }
  }

  void addBoxEdges(const OverlayBox& box) {
    if (box.edge.a <= 0) return;
    const std::vector<Segment> edges = boxEdges(box.box);
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
      const auto same = [&](const Segment& s) { return s.from == edge->from && s.to == edge->to; };
      if (edge->from == edge->to || std::any_of(edges.begin(), edge, same)) continue;
      addLine(edge->from, edge->to, box.edge, box.width);
    }
  }

  // Fills first, so that lines lie over them.
  void add(const Overlay& overlay, Depth depth) {
    for (const OverlayTriangle& triangle : overlay.triangles) {
      if (triangle.depth != depth) continue;
      addFill(triangle.a, triangle.b, triangle.c, triangle.colour);
      addFill(triangle.a, triangle.c, triangle.b, triangle.colour);
    }
    for (const OverlayBox& box : overlay.boxes) {
      if (box.depth == depth) addBoxFill(box.box, box.fill);
    }
    for (const OverlayBox& box : overlay.boxes) {
      if (box.depth == depth) addBoxEdges(box);
    }
    for (const OverlayLine& line : overlay.lines) {
      if (line.depth == depth) addLine(line.from, line.to, line.colour, line.width);
    }
  }

  std::vector<OverlayVertex> all;

 private:
  static glm::vec<4, std::uint8_t> pack(Colour colour) {
    return glm::clamp(colour, 0.0F, 1.0F) * 255.0F + 0.5F;
  }
};

}  // namespace

OverlayMesh::OverlayMesh()
    : buffer_{sizeof(OverlayVertex),
              {{3, GL_FLOAT, offsetof(OverlayVertex, position)},
               {3, GL_FLOAT, offsetof(OverlayVertex, otherEnd)},
               {2, GL_FLOAT, offsetof(OverlayVertex, line)},
               {4, GL_UNSIGNED_BYTE, offsetof(OverlayVertex, colour)}}} {}

void OverlayMesh::assign(const Overlay& overlay) {
  OverlayVertices vertices;
  vertices.add(overlay, Depth::Tested);
  tested_ = static_cast<GLsizei>(vertices.all.size());
  vertices.add(overlay, Depth::SeeThrough);
  seeThrough_ = static_cast<GLsizei>(vertices.all.size()) - tested_;
  buffer_.assign(vertices.all.data(), vertices.all.size());
}

void OverlayMesh::draw(View& view, float clearance) {
  if (tested_ + seeThrough_ == 0) return;
  Program* program = view.use({"overlay.vert", "overlay.frag", ""});
  if (program == nullptr) return;
  program->set("uClearance", view.frame.camera.isOrthographic() ? 0 : clearance);
  buffer_.bind();
  // A drawing shows everything, or a roof would hide the rooms under it.
  const bool drawing = view.frame.camera.isOrthographic();
  apply({.blend = Blend::Alpha, .writesDepth = false, .depthTest = GL_GREATER});
  program->set("uOpacity", kHiddenOpacity);
  if (drawing) {
    glDrawArrays(GL_TRIANGLES, 0, tested_);
    program->set("uOpacity", kHiddenOpacityInDrawing);
  }
  glDrawArrays(GL_TRIANGLES, tested_, seeThrough_);
  apply({.blend = Blend::Alpha, .writesDepth = false});
  program->set("uOpacity", 1.0F);
  glDrawArrays(GL_TRIANGLES, 0, tested_ + seeThrough_);
}

}  // namespace oz::render
