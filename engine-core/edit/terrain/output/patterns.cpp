#include "edit/terrain/output/patterns.hpp"

#include <cmath>

#include "base/noise.hpp"
#include "edit/terrain/output/encoding.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

float tiled(Vec2 place, Cell features, int octaves, std::uint32_t seed, float gain = 0.5F) {
  return roughNoise(place * Vec2{features}, octaves, seed, gain, features);
}

float chance(std::uint32_t id, std::uint32_t which) {
  return 2 * hashedFraction(id, which) - 1;
}

// Places run from 0 to 1.
template <typename Paint>
auto tileOf(int side, const Paint& paint) {
  Grid<decltype(paint(Vec2{}))> tile{Cell{side}};
  forEachIn(tile.all(),
            [&](Cell at) { tile[at] = paint((Vec2{at} + 0.5F) / static_cast<float>(side)); });
  return tile;
}

float& wrappedAt(Field& tile, Vec2 texel) {
  return tile[(cellAt(texel) % tile.size() + tile.size()) % tile.size()];
}

// The nearest of scattered points, one to a cell.
struct Stone {
  std::uint32_t id = 0;
  Vec2 offset{0};
  float border = 0;
};

Stone stoneAt(Vec2 place, Cell cells, std::uint32_t seed) {
  const Vec2 scaled = place * Vec2{cells};
  Stone nearest;
  Span distances{9, 9};
  forEachIn({cellAt(scaled) - 1, cellAt(scaled) + 2}, [&](Cell cell) {
    const Cell own = (cell % cells + cells) % cells;
    const std::uint32_t id = hashed(own.x + hashed(own.y + hashed(seed)));
    const Vec2 offset = scaled - Vec2{cell} - Vec2{hashedFraction(id, 1), hashedFraction(id, 2)};
    const float distance = glm::length(offset);
    if (distance < distances.low) nearest = {id, offset};
    distances = {std::min(distance, distances.low),
                 std::min(std::max(distance, distances.low), distances.high)};
  });
  nearest.border = distances.length();
  return nearest;
}

Field grassGrain() {
  constexpr std::uint32_t kBlades = 9000;
  Field tile = tileOf(kGrainTexels, [](Vec2 place) { return tiled(place, Cell{20}, 2, 1) - 0.7F; });
  for (std::uint32_t blade = 0; blade < kBlades; ++blade) {
    const Vec2 root{hashedFraction(blade, 1), hashedFraction(blade, 2)};
    const Vec2 way = glm::normalize(Vec2{chance(blade, 3), chance(blade, 4)} + 0.01F);
    const float tone = 0.6F * chance(blade, 5) + 0.8F * tiled(root, Cell{14}, 2, 2);
    for (const float along : {0.0F, 1.0F, 2.0F, 3.0F})
      wrappedAt(tile, root * static_cast<float>(kGrainTexels) + way * along) =
          tone + 0.35F * along - 0.4F;
  }
  return tile;
}

float gritGrain(Vec2 place) {
  const Stone stone = stoneAt(place, Cell{34}, 3);
  const float size = 0.75F * hashedFraction(stone.id, 3) - 0.42F;
  const float distance = glm::length(stone.offset);
  if (distance < size) return 1.3F - 3 * stone.offset.y;
  const float shadow = size > 0 && distance < size + 0.14F ? 1.1F : 0;
  return 0.5F * tiled(place, Cell{12}, 4, 4, 1.05F) - shadow;
}

float smoothGrain(Vec2 place) {
  return tiled(place, {5, 18}, 2, 5) + tiled(place, Cell{96}, 1, 6);
}

// Beds that run level and jut out, broken by joints and into facets.
float rockGrain(Vec2 place) {
  constexpr int kBeds = 7;
  const Stone facet = stoneAt(place + 0.012F * tiled(place, Cell{12}, 2, 7), {6, 4}, 9);
  const Stone chip = stoneAt(place, {13, 22}, 10);
  const float height =
      kBeds * place.y + 0.42F * tiled(place, {2, kBeds}, 3, 8, 0.35F) + 0.16F * chance(facet.id, 6);
  const auto bed =
      static_cast<std::uint32_t>((static_cast<int>(std::floor(height)) + kBeds) % kBeds);
  const float part = height - std::floor(height);
  const float juts = ease(-0.45F, 0.45F, tiled(place, {3, 5}, 1, 11));
  const float tilt = glm::dot(facet.offset, Vec2{chance(facet.id, 7), chance(facet.id, 8)});
  const float joint = ease(0.05F, 0, facet.border) * ease(0, 0.5F, tiled(place, Cell{5}, 1, 16));
  return 0.22F * chance(bed, 4) +
         juts * (0.5F * ease(0, 0.2F, part) - 1.2F * ease(0.78F, 1, part)) +
         0.3F * chance(facet.id, 4) + 0.6F * tilt + 0.24F * chance(chip.id, 4) +
         0.3F * chip.offset.y + 0.25F * tiled(place, {20, 3}, 2, 12) +
         0.26F * tiled(place, Cell{32}, 2, 13, 0.9F) - 1.1F * joint;
}

float masonryGrain(Vec2 place) {
  constexpr Cell kBlocks{6, 12};
  Vec2 scaled = (place + 0.004F * tiled(place, Cell{16}, 2, 14)) * Vec2{kBlocks};
  const int course = (cellAt(scaled).y + kBlocks.y) % kBlocks.y;
  scaled.x += static_cast<float>(course % 2) / 2 + 0.2F * chance(course, 6);
  const Vec2 part = glm::fract(scaled);
  const Vec2 inside = glm::min(part, 1.0F - part) * Vec2{2, 1};
  const std::uint32_t id = (cellAt(scaled).x + kBlocks.x) % kBlocks.x + course * kBlocks.x;
  return 0.5F * chance(id, 7) + 0.6F * part.y + 0.35F * tiled(place, Cell{24}, 3, 15, 0.8F) -
         2 * ease(0.11F, 0.02F, std::min(inside.x, inside.y));
}

std::string paintGrains() {
  constexpr int kShades = 16;
  constexpr int kAlphaStep = 10;
  const std::array<std::pair<Field, float>, kGrainCount> grains{
      {{grassGrain(), 0.075F},
       {tileOf(kGrainTexels, gritGrain), 0.055F},
       {tileOf(kGrainTexels, smoothGrain), 0.025F},
       {tileOf(kGrainTexels, rockGrain), 0.105F},
       {tileOf(kGrainTexels, masonryGrain), 0.12F}}};
  Grid<std::uint8_t> shades{{kGrainCount * kGrainTexels, kGrainTexels}};
  int left = 0;
  for (const auto& grain : grains) {
    const Field& tile = grain.first;
    const auto count = static_cast<float>(tile.values().size());
    float mean = 0;
    float square = 0;
    for (const float value : tile.values()) {
      mean += value / count;
      square += value * value / count;
    }
    const float gain = grain.second / std::sqrt(square - mean * mean);
    forEachIn(tile.all(), [&](Cell at) {
      const float alpha = 255 * (kGrainDarkness - gain * (tile[at] - mean));
      shades[{left + at.x, at.y}] =
          static_cast<std::uint8_t>(std::clamp(alpha / kAlphaStep + 0.5F, 0.0F, kShades - 1.0F));
    });
    left += kGrainTexels;
  }
  std::vector<Texel> palette;
  palette.reserve(kShades);
  for (int shade = 0; shade < kShades; ++shade)
    palette.push_back({0, 0, 0, static_cast<std::uint8_t>(shade * kAlphaStep)});
  return palettePng(shades.size().x, shades.values(), palette);
}

Texel waterTexel(Vec3 levels, bool isThere = true) {
  const glm::vec<3, std::uint8_t> bytes{glm::clamp(levels, 0.0F, 255.0F)};
  return {bytes.r, bytes.g, bytes.b, static_cast<std::uint8_t>(isThere ? 255 : 0)};
}

Texel deepWater(Vec2 place) {
  const Vec2 bent = place + 0.04F * tiled(place, Cell{4}, 2, 20);
  return waterTexel(
      glm::mix(Vec3{9, 27, 37}, Vec3{19, 44, 60}, 0.5F + 0.5F * tiled(bent, Cell{6}, 3, 21)));
}

Texel ripples(Vec2 place) {
  const Vec2 bent =
      place + 0.015F * Vec2{tiled(place, Cell{9}, 2, 22), tiled(place, Cell{9}, 2, 23)};
  const float crest = ease(0.1F, 0.95F, tiled(bent, Cell{19}, 2, 24, 0.6F));
  return waterTexel(glm::mix(Vec3{15, 37, 51}, Vec3{36, 66, 86}, crest), crest > 0.08F);
}

Texel fallingWater(Vec2 place) {
  const Vec2 bent{place.x + 0.008F * tiled(place, {6, 5}, 2, 26), place.y};
  const float white = tiled(bent, {14, 2}, 3, 27, 0.75F);
  return waterTexel(glm::mix(Vec3{30, 66, 90}, Vec3{190, 214, 226}, ease(-0.6F, 0.7F, white)),
                    white > -0.42F);
}

std::string waterPng(Texel (*paint)(Vec2), bool withAlpha) {
  constexpr int kSide = 128;
  const Grid<Texel> tile = tileOf(kSide, paint);
  return quickPng({kSide, kSide, {tile.values().begin(), tile.values().end()}}, withAlpha);
}

}  // namespace

const std::string& grainPng() {
  static const std::string png = paintGrains();
  return png;
}

const std::array<std::string, 3>& waterPngs() {
  static const std::array pngs{waterPng(deepWater, false), waterPng(ripples, true),
                               waterPng(fallingWater, true)};
  return pngs;
}

const Field& speckles() {
  static const Field tile =
      tileOf(kSpeckleSide, [](Vec2 place) { return tiled(place, Cell{16}, 3, 30, 0.7F); });
  return tile;
}

}  // namespace oz::terrain
