#include "geometry/terrain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace oz {
namespace {

constexpr int kMostGridSide = 513;
constexpr float kTerrainRepeatUnits = 8;

HeightGrid gridOf(const Image& image) {
  HeightGrid grid{std::min(image.width, kMostGridSide), std::min(image.height, kMostGridSide), {}};
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const Texel texel = image.at(column * (image.width - 1) / (grid.columns - 1),
                                   row * (image.height - 1) / (grid.rows - 1));
      grid.heights.push_back(static_cast<float>(greyOf(texel)) / 255);
    }
  }
  return grid;
}

Vec3 terrainPoint(const Heightmap& map, const HeightGrid& grid, int column, int row) {
  const Vec2 part = Vec2{column, row} / Vec2{grid.columns - 1, grid.rows - 1};
  const float height = grid.heights[static_cast<std::size_t>(row) * grid.columns + column];
  return map.position + Vec3{part - 0.5F, height} * map.size * map.scale;
}

using TerrainTriangle = std::array<Vec3, 3>;

std::array<TerrainTriangle, 2> cellTriangles(const Heightmap& map, const HeightGrid& grid,
                                             int column, int row) {
  const Vec3 first = terrainPoint(map, grid, column, row);
  const Vec3 last = terrainPoint(map, grid, column + 1, row + 1);
  return {{{first, terrainPoint(map, grid, column + 1, row), last},
           {first, last, terrainPoint(map, grid, column, row + 1)}}};
}

// The columns of one row's cells over which the ray passes. Positions are in cells.
std::pair<int, int> columnsCrossed(Vec2 origin, Vec2 direction, int row, int cells) {
  const auto low = static_cast<float>(row);
  if (std::abs(direction.y) < 1e-9F) {
    return origin.y >= low && origin.y <= low + 1 ? std::pair{0, cells} : std::pair{0, 0};
  }
  const float a = origin.x + direction.x * (low - origin.y) / direction.y;
  const float b = origin.x + direction.x * (low + 1 - origin.y) / direction.y;
  const auto cell = [&](float x) {
    return static_cast<int>(std::clamp(x, 0.0F, static_cast<float>(cells)));
  };
  return {cell(std::min(a, b) - 1), cell(std::max(a, b) + 2)};
}

}  // namespace

const HeightGrid* loadHeightGrid(const Assets& assets, const std::string& writtenPath) {
  const auto& grid = assets.remember<HeightGrid>("height grid:" + writtenPath, [&] {
    const std::optional<Path> file = assets.resolve(writtenPath, PathUse::Heights);
    if (!file) return HeightGrid{};
    const Result<Image> image = readImage(assets, *file);
    return image && image->width > 1 && image->height > 1 ? gridOf(*image) : HeightGrid{};
  });
  return grid.heights.empty() ? nullptr : &grid;
}

std::vector<Vertex> terrainVertices(const Heightmap& heightmap, const HeightGrid& grid) {
  std::vector<Vertex> vertices;
  vertices.reserve(6 * grid.heights.size());
  const Vec2 corner{terrainPoint(heightmap, grid, 0, 0)};
  for (int row = 0; row + 1 < grid.rows; ++row) {
    for (int column = 0; column + 1 < grid.columns; ++column) {
      for (const TerrainTriangle& points : cellTriangles(heightmap, grid, column, row)) {
        const Vec3 across = glm::cross(points[1] - points[0], points[2] - points[0]);
        if (!std::isnormal(glm::length(across))) continue;
        for (const Vec3 point : points) {
          const Vec2 uv = (Vec2{point} - corner) / (kTerrainRepeatUnits * heightmap.scale);
          vertices.push_back({point, glm::normalize(across), uv});
        }
      }
    }
  }
  return vertices;
}

std::optional<SurfaceHit> hitTriangle(const Ray& ray, Vec3 a, Vec3 b, Vec3 c) {
  // In doubles and with a little slack, so that no ray slips between two triangles.
  constexpr double kSlack = 1e-7;
  const DVec3 first = DVec3{b} - DVec3{a};
  const DVec3 second = DVec3{c} - DVec3{a};
  const DVec3 across = glm::cross(first, second);
  const double facing = -glm::dot(DVec3{ray.direction}, across);
  if (facing == 0) return {};
  const DVec3 offset = DVec3{ray.origin} - DVec3{a};
  const DVec3 moment = glm::cross(offset, DVec3{ray.direction});
  const double u = glm::dot(second, moment) / facing;
  const double v = -glm::dot(first, moment) / facing;
  const double distance = glm::dot(offset, across) / facing;
  if (!(u >= -kSlack && v >= -kSlack && u + v <= 1 + kSlack && distance >= 0)) return {};
  return SurfaceHit{static_cast<float>(distance), glm::normalize(facing > 0 ? across : -across),
                    facing < 0};
}

std::optional<SurfaceHit> hitTerrain(const Ray& ray, const Heightmap& heightmap,
                                     const HeightGrid& grid) {
  const Vec2 cell = Vec2{heightmap.size} * heightmap.scale / Vec2{grid.columns - 1, grid.rows - 1};
  if (!std::isnormal(cell.x) || !std::isnormal(cell.y)) return {};
  const Vec2 origin = Vec2{ray.origin - terrainPoint(heightmap, grid, 0, 0)} / cell;
  std::optional<SurfaceHit> nearest;
  for (int row = 0; row + 1 < grid.rows; ++row) {
    const auto [first, end] =
        columnsCrossed(origin, Vec2{ray.direction} / cell, row, grid.columns - 1);
    for (int column = first; column < end; ++column) {
      for (const TerrainTriangle& points : cellTriangles(heightmap, grid, column, row)) {
        const auto hit = hitTriangle(ray, points[0], points[1], points[2]);
        if (hit && !hit->fromBehind && (!nearest || hit->distance < nearest->distance)) {
          nearest = hit;
        }
      }
    }
  }
  return nearest;
}

}  // namespace oz
