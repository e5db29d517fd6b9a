#include "geometry/mesh_moire.hpp"

#include <cmath>

namespace oz {

PartTiling tilingOf(const ModelPart& part) {
  // From the nearest view of the smallest face that is judged, fewer are never busy.
  constexpr float kFewRepeats = 30;
  PartTiling tiling{.isTextured = part.texture != nullptr};
  if (part.vertices.empty()) return tiling;
  double area = 0;
  double repeats = 0;
  Aabb bounds{part.vertices.front().position, part.vertices.front().position};
  for (std::size_t first = 0; first + 2 < part.vertices.size(); first += 3) {
    const Vertex* corners = &part.vertices[first];
    area += glm::length(glm::cross(corners[1].position - corners[0].position,
                                   corners[2].position - corners[0].position)) /
            2;
    const Vec2 u = corners[1].uv - corners[0].uv;
    const Vec2 v = corners[2].uv - corners[0].uv;
    repeats += std::abs(u.x * v.y - u.y * v.x) / 2;
    for (const Vertex& corner : std::span{corners, 3})
      bounds = merged(bounds, {corner.position, corner.position});
  }
  if (!(area > 0) || !std::isfinite(repeats)) return tiling;
  // Many leaves have a large area, and are seen from no farther than their tree.
  const Vec3 size = bounds.size();
  tiling.side = std::min(static_cast<float>(std::sqrt(area)), std::max({size.x, size.y, size.z}));
  tiling.repeats = tiling.side * static_cast<float>(std::sqrt(repeats / area));
  if (part.texture && tiling.repeats > kFewRepeats) tiling.texture = measureTexture(*part.texture);
  return tiling;
}

std::optional<FaceMoire> measurePart(const PartTiling& tiling, float scale,
                                     const TextureStats* replacement) {
  if (!(tiling.side * scale > 0) || (!tiling.isTextured && !replacement)) return std::nullopt;
  const TextureStats* own = tiling.texture ? &*tiling.texture : nullptr;
  return measureTiling(Vec2{tiling.side * scale}, 1, Vec2{tiling.repeats},
                       replacement ? replacement : own);
}

}  // namespace oz
