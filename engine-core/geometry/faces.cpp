#include "geometry/faces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "format/ozone/flags.hpp"

namespace oz {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kPlaneSide = 10;
constexpr int kDefaultSlices = 16;
// Finer spheres look the same, and their triangles grow as the square.
constexpr int kMostSphereSegments = 64;

using Quad = std::array<Vertex, 4>;

// Sorts a brush's triangles into faces, and places them in the world.
class FaceSorter {
 public:
  explicit FaceSorter(const Brush& brush)
      : origin_{brush.position},
        xAxis_{turned(Vec3{1, 0, 0}, brush.yaw)},
        yAxis_{turned(Vec3{0, 1, 0}, brush.yaw)} {}

  void add(Face face, const Vertex& a, const Vertex& b, const Vertex& c) {
    std::vector<Vertex>& vertices = byFace_[static_cast<std::size_t>(face)];
    if (vertices.empty()) vertices.reserve(6);
    for (const Vertex& vertex : {a, b, c}) {
      vertices.push_back({origin_ + turn(vertex.position), turn(vertex.normal), vertex.uv});
    }
  }

  // A triangle with no area is left out.
  void add(const Vertex& a, const Vertex& b, const Vertex& c) {
    const Vec3 across = glm::cross(b.position - a.position, c.position - a.position);
    if (across != Vec3{0}) add(faceToward(across), a, b, c);
  }

  void add(Face face, const Quad& quad) {
    add(face, quad[0], quad[1], quad[2]);
    add(face, quad[0], quad[2], quad[3]);
  }

  std::vector<FaceMesh> take() {
    std::vector<FaceMesh> faces;
    faces.reserve(kFaces.size());
    for (const Face face : kFaces) {
      std::vector<Vertex>& vertices = byFace_[static_cast<std::size_t>(face)];
      if (!vertices.empty()) faces.push_back({face, std::move(vertices)});
    }
    return faces;
  }

 private:
  Vec3 turn(Vec3 local) const { return xAxis_ * local.x + yAxis_ * local.y + Vec3{0, 0, local.z}; }

  Vec3 origin_;
  Vec3 xAxis_;
  Vec3 yAxis_;
  std::array<std::vector<Vertex>, kFaces.size()> byFace_;
};

// A flat rectangle whose u and v grow along two full-length sides.
Quad rectangle(Vec3 centre, Vec3 alongU, Vec3 alongV, Vec3 normal, float repeats) {
  const auto corner = [&](float u, float v) {
    return Vertex{centre + alongU * (u - 0.5F) + alongV * (v - 0.5F), normal, Vec2{u, v} * repeats};
  };
  Quad quad{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
  if (glm::dot(glm::cross(alongU, alongV), normal) < 0) std::swap(quad[1], quad[3]);
  return quad;
}

struct UvAxes {
  Vec3 u;
  Vec3 v;
};

UvAxes boxUvAxes(Face face, WallV wallV) {
  // A pattern moves against its pan, so a negative panV flows the way that v grows.
  const Vec3 wall{0, 0, wallV == WallV::Down ? -1 : 1};
  const std::array<UvAxes, 6> axes{{{{0, -1, 0}, wall},
                                    {{0, 1, 0}, wall},
                                    {{1, 0, 0}, {0, -1, 0}},
                                    {{-1, 0, 0}, {0, -1, 0}},
                                    {{1, 0, 0}, wall},
                                    {{-1, 0, 0}, wall}}};
  return axes[static_cast<std::size_t>(face)];
}

// A negative size mirrors the box, and so turns it inside out, as in the game.
void addBoxFaces(FaceSorter& sorter, const Brush& box, const Profile& profile) {
  for (const Face face : kFaces) {
    const UvAxes axes = boxUvAxes(face, profile.boxWallV);
    const Vec3 normal = faceNormal(face);
    Quad quad = rectangle(normal / 2.0F, axes.u, axes.v, normal, uvFactor(box, profile));
    for (Vertex& vertex : quad) vertex.position *= box.size;
    sorter.add(face, quad);
  }
}

int cylinderSlices(const Brush& cylinder) {
  return cylinder.slices < 3 ? kDefaultSlices : cylinder.slices;
}

Vec3 roundDirection(int step, int steps) {
  const float angle = 2 * kPi * static_cast<float>(step % steps) / static_cast<float>(steps);
  return {std::cos(angle), std::sin(angle), 0};
}

void addCylinderFaces(FaceSorter& sorter, const Brush& cylinder) {
  const int slices = cylinderSlices(cylinder);
  const float height = cylinder.size.z;
  const auto side = [&](int slice, float v) {
    const Vec3 out = roundDirection(slice, slices);
    const Vec3 slope = out * height + Vec3{0, 0, cylinder.radiusBottom - cylinder.radiusTop};
    const float radius = v == 0 ? cylinder.radiusTop : cylinder.radiusBottom;
    return Vertex{out * radius - Vec3{0, 0, height * v},
                  glm::length(slope) > 0 ? glm::normalize(slope) : out,
                  {static_cast<float>(slice) / static_cast<float>(slices), v}};
  };
  const auto cap = [&](Vec3 out, float v) {
    const float radius = v == 0 ? cylinder.radiusTop : cylinder.radiusBottom;
    return Vertex{
        out * radius - Vec3{0, 0, height * v}, {0, 0, 1 - 2 * v}, Vec2{out} / 2.0F + 0.5F};
  };
  for (int slice = 0; slice < slices; ++slice) {
    sorter.add(side(slice, 0), side(slice, 1), side(slice + 1, 1));
    sorter.add(side(slice, 0), side(slice + 1, 1), side(slice + 1, 0));
    const Vec3 from = roundDirection(slice, slices);
    const Vec3 to = roundDirection(slice + 1, slices);
    sorter.add(cap(Vec3{0}, 0), cap(from, 0), cap(to, 0));
    sorter.add(cap(Vec3{0}, 1), cap(to, 1), cap(from, 1));
  }
}

// Seen from outside, each corner lies to the right of the next.
std::array<Vec3, 4> pyramidBase(const Brush& pyramid) {
  const Vec3 half = pyramid.size / 2.0F;
  const float z = -pyramid.size.z;
  return {{{-half.x, -half.y, z}, {half.x, -half.y, z}, {half.x, half.y, z}, {-half.x, half.y, z}}};
}

void addPyramidFaces(FaceSorter& sorter, const Brush& pyramid) {
  const std::array<Vec3, 4> base = pyramidBase(pyramid);
  for (std::size_t index = 0; index < base.size(); ++index) {
    const Vec3 right = base[index];
    const Vec3 left = base[(index + 1) % base.size()];
    const Vec3 across = glm::cross(right, left);
    if (!(glm::length(across) > 0)) continue;
    const Vec3 normal = glm::normalize(across);
    sorter.add({Vec3{0}, normal, {0.5F, 0}}, {right, normal, {1, 1}}, {left, normal, {0, 1}});
  }
  sorter.add(Face::Ny, rectangle({0, 0, -pyramid.size.z}, {pyramid.size.x, 0, 0},
                                 {0, -pyramid.size.y, 0}, {0, 0, -1}, 1));
}

void addSphereFaces(FaceSorter& sorter, const Brush& sphere) {
  if (sphere.slices < 3) return;
  const int segments = std::min(sphere.slices, kMostSphereSegments);
  const auto point = [&](int ring, int slice) {
    const Vec3 fromPole = ring == segments ? Vec3{-1, 0, 0} : roundDirection(ring, 2 * segments);
    const Vec3 round = roundDirection(slice, segments);
    const Vec3 normal{fromPole.y * round.x, fromPole.x, fromPole.y * round.y};
    return Vertex{normal * sphere.radiusTop, normal,
                  Vec2{ring, slice} / static_cast<float>(segments)};
  };
  for (int ring = 0; ring < segments; ++ring) {
    for (int slice = 0; slice < segments; ++slice) {
      sorter.add(point(ring, slice), point(ring + 1, slice + 1), point(ring + 1, slice));
      sorter.add(point(ring, slice), point(ring, slice + 1), point(ring + 1, slice + 1));
    }
  }
}

Quad planeQuad(const Brush& plane) {
  constexpr float kLevel = 0.99F;
  const Vec3 normal = plane.normal;
  const Vec3 up = std::abs(normal.z) > kLevel ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  const Vec3 right = glm::normalize(glm::cross(normal, up));
  const Vec3 down = glm::cross(normal, right);
  return rectangle(normal * plane.distance, right * kPlaneSide, down * kPlaneSide, normal, 1);
}

std::optional<Vec2> pyramidSpan(const Brush& pyramid, Face face) {
  const Vec3 size = glm::abs(pyramid.size);
  if (face == Face::Ny) return Vec2{size};
  std::optional<Vec2> largest;
  const std::array<Vec3, 4> base = pyramidBase(pyramid);
  for (std::size_t index = 0; index < base.size(); ++index) {
    const Vec3 right = base[index];
    const Vec3 left = base[(index + 1) % base.size()];
    if (faceToward(glm::cross(right, left)) != face) continue;
    const Vec2 span{glm::distance(left, right), glm::length(left + right) / 2};
    if (!largest || span.x * span.y > largest->x * largest->y) largest = span;
  }
  return largest;
}

std::optional<Vec2> cylinderSpan(const Brush& cylinder, Face face) {
  const float top = std::abs(cylinder.radiusTop);
  const float bottom = std::abs(cylinder.radiusBottom);
  const float height = std::abs(cylinder.size.z);
  // The side of a flat cone faces up or down, and shares that face with a cap.
  const bool flat = std::abs(top - bottom) > height;
  const bool isCap = face == Face::Py || face == Face::Ny;
  if (flat ? face == (top < bottom ? Face::Py : Face::Ny) : !isCap) {
    return Vec2{kPi * (top + bottom), std::hypot(height, top - bottom)};
  }
  const float radius = face == Face::Py ? top : bottom;
  if (!isCap || radius == 0) return {};
  return Vec2{2 * radius};
}

void addLoop(std::vector<Segment>& edges, std::span<const Vec3> corners) {
  for (std::size_t index = 0; index < corners.size(); ++index) {
    edges.push_back({corners[index], corners[(index + 1) % corners.size()]});
  }
}

std::vector<Segment> cylinderEdges(const Brush& cylinder) {
  constexpr int kMostRimSegments = 64;
  constexpr int kAllCornersUpTo = 8;
  const int slices = std::min(cylinderSlices(cylinder), kMostRimSegments);
  const Vec3 down{0, 0, -cylinder.size.z};
  std::vector<Segment> edges;
  for (int slice = 0; slice < slices; ++slice) {
    const Vec3 from = roundDirection(slice, slices);
    const Vec3 to = roundDirection(slice + 1, slices);
    edges.push_back({from * cylinder.radiusTop, to * cylinder.radiusTop});
    edges.push_back({from * cylinder.radiusBottom + down, to * cylinder.radiusBottom + down});
    if (slices <= kAllCornersUpTo || slice * 4 % slices < 4) {
      edges.push_back({from * cylinder.radiusTop, from * cylinder.radiusBottom + down});
    }
  }
  return edges;
}

std::vector<Segment> sphereEdges(const Brush& sphere) {
  const int steps = sphere.slices < 3 ? kDefaultSlices : std::min(sphere.slices, 32);
  std::vector<Segment> edges;
  for (int step = 0; step < steps; ++step) {
    const Vec3 a = roundDirection(step, steps) * sphere.radiusTop;
    const Vec3 b = roundDirection(step + 1, steps) * sphere.radiusTop;
    edges.push_back({a, b});
    edges.push_back({{a.x, 0, a.y}, {b.x, 0, b.y}});
    edges.push_back({{0, a.x, a.y}, {0, b.x, b.y}});
  }
  return edges;
}

std::vector<Segment> localEdges(const Brush& brush) {
  if (brush.shape == Kind::Box) return boxEdges(boxAround(Vec3{0}, brush.size / 2.0F));
  if (brush.shape == Kind::Cyl) return cylinderEdges(brush);
  if (brush.shape == Kind::Sph) return sphereEdges(brush);
  std::vector<Segment> edges;
  if (brush.shape == Kind::Pyr) {
    addLoop(edges, pyramidBase(brush));
    for (const Vec3 corner : pyramidBase(brush)) edges.push_back({Vec3{0}, corner});
    return edges;
  }
  const Quad quad = planeQuad(brush);
  addLoop(edges,
          std::array{quad[0].position, quad[1].position, quad[2].position, quad[3].position});
  return edges;
}

}  // namespace

std::vector<FaceMesh> brushFaces(const Brush& brush, const Profile& profile) {
  FaceSorter sorter{brush};
  if (brush.shape == Kind::Box) addBoxFaces(sorter, brush, profile);
  if (brush.shape == Kind::Cyl) addCylinderFaces(sorter, brush);
  if (brush.shape == Kind::Pyr) addPyramidFaces(sorter, brush);
  if (brush.shape == Kind::Sph) addSphereFaces(sorter, brush);
  if (brush.shape == Kind::Pln) sorter.add(faceToward(brush.normal), planeQuad(brush));
  return sorter.take();
}

std::vector<Segment> boxEdges(const Aabb& box) {
  const auto corner = [&](unsigned bits) {
    return glm::mix(box.min, box.max, glm::bvec3{bits & 1U, bits & 2U, bits & 4U});
  };
  std::vector<Segment> edges;
  edges.reserve(12);
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((bits & axis) == 0) edges.push_back({corner(bits), corner(bits | axis)});
    }
  }
  return edges;
}

std::vector<Segment> brushEdges(const Brush& brush) {
  const Vec3 xAxis = turned(Vec3{1, 0, 0}, brush.yaw);
  const Vec3 yAxis = turned(Vec3{0, 1, 0}, brush.yaw);
  const auto place = [&](Vec3 local) {
    return brush.position + (xAxis * local.x + yAxis * local.y + Vec3{0, 0, local.z});
  };
  std::vector<Segment> edges = localEdges(brush);
  for (Segment& edge : edges) edge = {place(edge.from), place(edge.to)};
  return edges;
}

float uvFactor(const Brush& brush, const Profile& profile) {
  if (brush.shape != Kind::Box) return 1;
  return brush.size.z < profile.thinBoxHeight ? profile.thinBoxUvFactor : profile.boxUvFactor;
}

std::optional<Vec2> faceSpan(const Brush& brush, Face face) {
  if (brush.shape == Kind::Cyl) return cylinderSpan(brush, face);
  if (brush.shape == Kind::Pyr) return pyramidSpan(brush, face);
  if (brush.shape == Kind::Sph) return Vec2{kPi, 2 * kPi} * std::abs(brush.radiusTop);
  if (brush.shape == Kind::Pln) {
    return face == faceToward(brush.normal) ? std::optional{Vec2{kPlaneSide}} : std::nullopt;
  }
  const UvAxes axes = boxUvAxes(face, WallV::Up);
  return glm::abs(Vec2{glm::dot(axes.u, brush.size), glm::dot(axes.v, brush.size)});
}

Vec2 activePan(const Surface& surface) {
  return {surface.has(flag::kPanU) ? surface.pan.x : 0,
          surface.has(flag::kPanV) ? surface.pan.y : 0};
}

Brush skyboxBrush(const Skybox& skybox, const Profile& profile) {
  Brush brush{.position = skybox.position, .size = Vec3{skybox.edge}};
  brush.surface.flags = flag::kUnlit | flag::kTwoSided | flag::kNoFog | flag::kNoBspCuts;
  brush.surface.tex = skybox.texture;
  brush.surface.scale = Vec2{1 / uvFactor(brush, profile)};
  return brush;
}

std::optional<Brush> drawnBrush(const Item& item, const Profile& profile) {
  if (const auto* brush = item.as<Brush>()) return *brush;
  if (const auto* skybox = item.as<Skybox>()) return skyboxBrush(*skybox, profile);
  if (item.as<Trigger>() == nullptr && item.as<Door>() == nullptr) return {};
  return Brush{.op = item.statement().op, .position = item.statement().point(0), .size = Vec3{1}};
}

}  // namespace oz
