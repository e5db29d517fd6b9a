#pragma once

#include <optional>
#include <vector>

#include "assets/models/model.hpp"
#include "world/item.hpp"

// A heightmap as the game draws it, which is not where the player feels it.
namespace oz {

// A height image's greys from 0 to 1. A very large image is thinned out.
struct HeightGrid {
  int columns = 0;
  int rows = 0;
  std::vector<float> heights;
};

// None when the image is missing or does not decode. Remembered.
const HeightGrid* loadHeightGrid(const Assets& assets, const std::string& writtenPath);

// Triangles in the world, with flat normals and the UVs that the game samples.
std::vector<Vertex> terrainVertices(const Heightmap& heightmap, const HeightGrid& grid);

struct SurfaceHit {
  float distance = 0;
  Vec3 normal{0, 0, 1};  // towards the ray's origin
  bool fromBehind = false;
};

std::optional<SurfaceHit> hitTriangle(const Ray& ray, Vec3 a, Vec3 b, Vec3 c);
std::optional<SurfaceHit> hitTerrain(const Ray& ray, const Heightmap& heightmap,
                                     const HeightGrid& grid);

}  // namespace oz
