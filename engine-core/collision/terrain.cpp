#include "collision/terrain.hpp"

#include <cmath>

#include "assets/images/image.hpp"

namespace oz {
namespace {

constexpr float kTerrainMatch = 0.01F;

HeightPixelsPtr loadHeightPixels(const Assets& assets, const std::string& written) {
  return assets.remember<HeightPixelsPtr>("heights " + written, [&]() -> HeightPixelsPtr {
    const std::optional<Path> file = assets.resolve(written, PathUse::Heights);
    if (!file) return nullptr;
    const Result<Image> image = readImage(assets, *file);
    if (!image) return nullptr;
    HeightPixels pixels{image->width, image->height};
    pixels.grey.reserve(image->texels.size());
    for (const Texel texel : image->texels) pixels.grey.push_back(greyOf(texel));
    return std::make_shared<HeightPixels>(std::move(pixels));
  });
}

}  // namespace

float Terrain::heightAt(Vec2 point) const {
  const auto lastColumn = static_cast<float>(pixels->columns - 1);
  const auto lastRow = static_cast<float>(pixels->rows - 1);
  const float u = (point.x - origin.x) / extent.x * lastColumn;
  const float v = (point.y - origin.y) / extent.y * lastRow;
  // The game truncates toward zero, so the first cell reaches back to -1.
  const bool inside = u > -1 && u < lastColumn && v > -1 && v < lastRow;
  if (!inside || pixels->columns < 2 || pixels->rows < 2) return origin.z;

  const float across = u - std::trunc(u);
  const float down = v - std::trunc(v);
  const auto width = static_cast<std::size_t>(pixels->columns);
  const std::size_t first = static_cast<int>(v) * width + static_cast<int>(u);
  const auto blendAt = [&](std::size_t at) {
    return glm::mix<float>(pixels->grey[at], pixels->grey[at + 1], across);
  };
  return origin.z + extent.z * glm::mix(blendAt(first), blendAt(first + width), down) / 255;
}

std::optional<Terrain> terrainOf(const World& world, const HeightPixelsPtr& pixels) {
  const std::span<const ItemId> ids = world.ids(Kind::Heightmap);
  for (std::size_t place = ids.size(); place-- > 0;) {
    const auto* map = world.find(ids[place])->as<Heightmap>();
    if (!map) continue;
    HeightPixelsPtr image = pixels ? pixels : loadHeightPixels(world.assets(), map->image);
    if (!image) continue;
    const Vec3 extent = map->size * map->scale;
    const Vec3 half{extent.x / 2, extent.y / 2, 0};
    return Terrain{
        .item = ids[place],
        .box = boxBetween(map->position - half, map->position + half + Vec3{0, 0, extent.z}),
        .origin = map->position,
        .extent = extent,
        .pixels = std::move(image)};
  }
  return std::nullopt;
}

bool isTerrainBox(const Terrain& terrain, const Aabb& box) {
  return contains(boxAround(terrain.box.min, Vec3{kTerrainMatch}), box.min) &&
         contains(boxAround(terrain.box.max, Vec3{kTerrainMatch}), box.max);
}

}  // namespace oz
