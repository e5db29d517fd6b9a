#include "check/rules/surfaces/drawn.hpp"

#include <algorithm>
#include <cmath>

#include "format/ozone/flags.hpp"
#include "geometry/faces.hpp"
#include "geometry/surfaces.hpp"

namespace oz::check {
namespace {

constexpr int kCapCorners = 12;

FlatFace boxFace(const Brush& brush, Face face, Vec3 centre) {
  const Vec3 normal = faceNormal(face);
  const Vec3 half = glm::abs(brush.size) / 2.0F;
  const Vec3 across = Vec3{normal.y, normal.z, normal.x} * half;
  const Vec3 along = Vec3{normal.z, normal.x, normal.y} * half;
  FlatFace flat{face, turned(normal, brush.yaw)};
  for (const Vec3 corner : {across + along, across - along, -across - along, along - across}) {
    flat.corners.push_back(centre + turned(normal * half + corner, brush.yaw));
  }
  return flat;
}

FlatFace capFace(const Brush& brush, Face face) {
  const bool top = face == Face::Py;
  const int count = brush.slices < 3 ? kCapCorners : std::min(brush.slices, kCapCorners);
  const Vec3 rim{top ? brush.radiusTop : brush.radiusBottom, 0, top ? 0 : -brush.size.z};
  FlatFace flat{face, faceNormal(face)};
  for (int at = 0; at < count; ++at) {
    flat.corners.push_back(
        brush.position +
        turned(rim, brush.yaw + 360.0F * static_cast<float>(at) / static_cast<float>(count)));
  }
  return flat;
}

std::optional<FlatFace> planeFace(const Brush& brush) {
  const std::vector<FaceMesh> meshes = brushFaces(brush, Profile{});
  if (meshes.empty()) return std::nullopt;
  FlatFace flat{meshes[0].face, brush.normal};
  for (const Vertex& vertex : meshes[0].vertices) {
    if (std::find(flat.corners.begin(), flat.corners.end(), vertex.position) ==
        flat.corners.end()) {
      flat.corners.push_back(vertex.position);
    }
  }
  if (flat.corners.size() != 4) return std::nullopt;
  // The corner farthest from the first is its opposite.
  const Vec3 first = flat.corners[0];
  std::iter_swap(flat.corners.begin() + 2,
                 std::max_element(flat.corners.begin(), flat.corners.end(), [&](Vec3 a, Vec3 b) {
                   return glm::distance(a, first) < glm::distance(b, first);
                 }));
  return flat;
}

}  // namespace

std::vector<FlatFace> flatFaces(const Brush& brush) {
  std::vector<FlatFace> faces;
  if (brush.shape == Kind::Box) {
    for (const Face face : kFaces) faces.push_back(boxFace(brush, face, brush.position));
  } else if (brush.shape == Kind::Pyr) {
    faces.push_back(boxFace(brush, Face::Ny, brush.position - Vec3{0, 0, brush.size.z / 2}));
  } else if (brush.shape == Kind::Cyl) {
    if (brush.radiusTop > 0) faces.push_back(capFace(brush, Face::Py));
    if (brush.radiusBottom > 0) faces.push_back(capFace(brush, Face::Ny));
  } else if (auto plane = brush.shape == Kind::Pln ? planeFace(brush) : std::nullopt) {
    faces.push_back(std::move(*plane));
  }
  // A backdrop writes no depth, so nothing fights with it.
  std::erase_if(faces, [&](const FlatFace& flat) {
    const Surface& surface = brush.surfaceOf(flat.face);
    const bool isMaskedAway = surface.has(flag::kMasked) && surface.cutoff > 1;
    return !isDrawn(brush, flat.face) || isMaskedAway || surface.has(flag::kFakeBackdrop);
  });
  return faces;
}

bool hidesWhatIsInside(const Brush& brush) {
  constexpr std::uint32_t kOpen = flag::kBlends | flag::kMasked | flag::kFakeBackdrop;
  return !brush.surface.has(kOpen) && (isDrawn(brush, Face::Py) || isDrawn(brush, Face::Px));
}

bool isInsideDrawn(const Brush& brush, Vec3 point) {
  const Vec3 local = turned(point - brush.position, -brush.yaw);
  const Vec3 half = glm::abs(brush.size) / 2.0F;
  if (brush.shape == Kind::Box) return contains(boxAround(Vec3{0}, half), local);
  if (brush.shape == Kind::Sph) return glm::length(local) <= brush.radiusTop;
  if (brush.shape == Kind::Pln || local.z > 0 || -local.z > brush.size.z || brush.size.z <= 0)
    return false;
  const float down = -local.z / brush.size.z;
  if (brush.shape == Kind::Pyr)
    return std::abs(local.x) <= half.x * down && std::abs(local.y) <= half.y * down;
  return glm::length(Vec2{local}) <= glm::mix(brush.radiusTop, brush.radiusBottom, down);
}

}  // namespace oz::check
