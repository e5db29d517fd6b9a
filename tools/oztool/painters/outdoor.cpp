// The game has no mipmaps, so these keep their contrast in broad shapes and their grain faint.
#include <algorithm>
#include <cmath>

#include "base/noise.hpp"
#include "painters/generated.hpp"
#include "painters/paint.hpp"

namespace oz {
namespace {

using paint::Canvas;
using paint::Cell;
using paint::cellAt;
using paint::ease;
using paint::hex;
using paint::roughNoise;
using paint::signedChance;
using paint::warped;

constexpr int kTileSide = 128;

Vec2 scatteredTexel(std::uint32_t index, std::uint32_t seed) {
  return Vec2{hashedFraction(index, 1, seed), hashedFraction(index, 2, seed)} * float{kTileSide};
}

Vec2 headingOf(float turns) {
  return glm::normalize(Vec2{paint::wave(turns + 0.25F), paint::wave(turns)});
}

// Tilted plates at two sizes, over strata.
Image paintRock() {
  Canvas canvas{
      kTileSide, [](Vec2 place) {
        const Vec2 bent = warped(place, 4, 0.022F, 1);
        const Cell plate = cellAt(bent, {3, 5}, 2);
        const Cell chip = cellAt(bent, {7, 13}, 3);
        const auto tilt = [](const Cell& cell) {
          return glm::dot(cell.offset, Vec2{signedChance(cell.id, 4), signedChance(cell.id, 5)});
        };
        const float open = ease(-0.45F, 0.35F, roughNoise(place, {4, 4}, 2, 6));
        const float crack = ease(0.11F, 0, plate.border) * open;
        const float strata = roughNoise(bent, {2, 14}, 3, 7, 0.6F);
        const float grit = roughNoise(place, {16, 16}, 3, 8, 0.7F);
        Vec3 colour = glm::mix(hex(0x6F6C68), hex(0x857766),
                               ease(-0.7F, 0.7F, roughNoise(bent, {2, 5}, 3, 9)));
        colour *= 1 + 0.06F * signedChance(plate.id, 6) + 0.04F * signedChance(chip.id, 6) +
                  0.05F * strata + 0.04F * grit;
        colour = glm::mix(colour, hex(0x66704A),
                          0.45F * ease(0.25F, 0.8F, roughNoise(place, {5, 5}, 4, 10, 0.7F)));
        return Canvas::Dab{colour * (1 - 0.42F * crack),
                           5 * tilt(plate) + 1.7F * tilt(chip) +
                               2.6F * ease(0, 0.35F, plate.border) * open + 0.7F * strata +
                               0.3F * grit};
      }};
  canvas.emboss(0.3F);
  return canvas.image();
}

Vec3 grassShade(Vec2 place) {
  const Vec3 lush =
      glm::mix(hex(0x456B2B), hex(0x587D31), ease(-0.8F, 0.8F, roughNoise(place, {5, 5}, 3, 11)));
  return glm::mix(lush, hex(0x7A8440),
                  0.5F * ease(0.1F, 0.9F, roughNoise(place, {4, 4}, 3, 12, 0.7F)));
}

Image paintGrass() {
  constexpr std::uint32_t kTufts = 900;
  Canvas canvas{kTileSide, [](Vec2 place) { return Canvas::Dab{grassShade(place) * 0.8F}; }};
  for (std::uint32_t tuft = 0; tuft < kTufts; ++tuft) {
    const Vec2 root = scatteredTexel(tuft, 13);
    const Vec2 place = root / float{kTileSide};
    const Vec3 colour = grassShade(place) * (1 + 0.1F * signedChance(tuft, 14));
    const float lean = 0.75F + 0.1F * paint::noise(place, {4, 4}, 15);
    for (std::uint32_t blade = 0; blade < 4; ++blade) {
      const std::uint32_t id = tuft * 4 + blade;
      const Vec2 tip =
          root + headingOf(lean + 0.13F * signedChance(id, 16)) * (5 + 2 * signedChance(id, 17));
      canvas.stroke(root, tip, colour * 0.8F, colour * Vec3{1.24F, 1.17F, 1.1F});
    }
  }
  return canvas.image();
}

// Trodden earth with pebbles.
Image paintDirt() {
  Canvas canvas{
      kTileSide, [](Vec2 place) {
        const float clods = roughNoise(place, {10, 10}, 4, 21, 0.62F);
        Canvas::Dab dab{glm::mix(hex(0x66503A), hex(0x7D6547),
                                 ease(-0.9F, 0.9F, roughNoise(place, {4, 4}, 4, 22, 0.65F))),
                        0.8F * clods};
        dab.colour *= 1 + 0.04F * clods;
        for (const int cells : {19, 8}) {
          const Cell pebble = cellAt(warped(place, 12, 0.008F, 23), {cells, cells}, 24);
          if (hashedFraction(pebble.id, 4) > 0.3F) continue;
          const float radius = 0.14F + 0.16F * hashedFraction(pebble.id, 5);
          const float inside = ease(radius + 0.05F, radius * 0.45F, glm::length(pebble.offset));
          const Vec3 stone = hex(0x857A6A) * (1 + 0.14F * signedChance(pebble.id, 6));
          dab.colour = glm::mix(dab.colour, stone, 0.8F * ease(0, 0.5F, inside));
          dab.height += inside * 22 / static_cast<float>(cells);
        }
        return dab;
      }};
  canvas.emboss(0.24F);
  return canvas.image();
}

// Wind-blown drifts with blue shadows. It stays under white, since the game's bloom begins at 0.78.
Image paintSnow() {
  Canvas canvas{kTileSide, [](Vec2 place) {
                  const Vec2 bent = warped(place, 3, 0.04F, 31);
                  const float ridges = 1 - std::abs(paint::noise(bent, {3, 7}, 32));
                  const float drifts = roughNoise(bent, {3, 4}, 2, 33);
                  const bool glints = paint::noise(place, {128, 128}, 34) > 0.72F;
                  const Vec3 colour =
                      glm::mix(hex(0xB9C5D8), hex(0xCBD3DF), ease(-0.9F, 0.9F, drifts));
                  return Canvas::Dab{glints ? colour * 1.06F : colour,
                                     1.8F * ridges + 2.2F * drifts +
                                         0.16F * roughNoise(place, {32, 32}, 2, 35, 0.8F)};
                }};
  canvas.emboss(0.13F, {1.15F, 0.95F, 0.6F});
  return canvas.image();
}

// Clear depths, white fractures and frost.
Image paintIce() {
  Canvas canvas{kTileSide, [](Vec2 place) {
                  const Vec2 bent = warped(place, 5, 0.012F, 41);
                  const Cell slab = cellAt(bent, {3, 3}, 42);
                  const Cell shard = cellAt(bent, {7, 6}, 43);
                  const float depth =
                      0.7F * roughNoise(place, {3, 3}, 4, 44) + 0.3F * signedChance(slab.id, 4) +
                      0.7F * glm::dot(slab.offset, Vec2{signedChance(slab.id, 5), 0.6F}) +
                      0.15F * signedChance(shard.id, 4);
                  Vec3 colour = glm::mix(hex(0x4F86A8), hex(0x8DB9CF), ease(-1.1F, 1.1F, depth));
                  const float broken = ease(-0.4F, 0.5F, roughNoise(place, {5, 5}, 2, 45));
                  const float white =
                      0.5F * ease(0.045F, 0, slab.border) * (0.4F + 0.6F * broken) +
                      0.2F * ease(0.25F, 0, slab.border) +
                      0.3F * ease(0.08F, 0, shard.border) * (1 - broken) +
                      0.25F * ease(0.2F, 1.1F,
                                   roughNoise({place.x + place.y, place.y}, {14, 3}, 3, 46, 0.7F));
                  colour = glm::mix(colour, hex(0xD5E8F0), std::min(white, 1.0F));
                  return Canvas::Dab{colour, ease(0, 0.12F, slab.border) +
                                                 0.2F * roughNoise(place, {16, 16}, 2, 47)};
                }};
  canvas.emboss(0.1F);
  return canvas.image();
}

struct Ashlar {
  std::uint32_t id = 0;
  float inset = 0;  // texels from the nearest joint
};

// Four courses, each of two or three blocks of uneven length.
Ashlar ashlarAt(Vec2 place) {
  const float rows = glm::fract(place.y) * 4;
  const auto course = static_cast<std::uint32_t>(rows) % 4;
  const std::uint32_t blocks = course % 2 == 0 ? 2 : 3;
  const float along = glm::fract(place.x + 0.29F * static_cast<float>(course * course) + 0.12F);
  const auto joint = [&](std::uint32_t index) {
    const float shift = index % blocks == 0 ? 0 : 0.2F * signedChance(course * 8 + index, 51);
    return (static_cast<float>(index) + shift) / static_cast<float>(blocks);
  };
  std::uint32_t block = 0;
  while (block + 1 < blocks && along >= joint(block + 1)) ++block;
  const Vec2 inset = Vec2{std::min(along - joint(block), joint(block + 1) - along),
                          (0.5F - std::abs(glm::fract(rows) - 0.5F)) / 4} *
                     float{kTileSide};
  constexpr float kCorner = 5;
  return {hashed(course * 8 + block + 52), kCorner - glm::length(glm::max(kCorner - inset, 0.0F))};
}

Image paintCourses(Vec3 warm, Vec3 cool, Vec3 growth) {
  Canvas canvas{
      kTileSide, [&](Vec2 place) {
        const Ashlar block = ashlarAt(warped(place, 8, 0.005F, 53));
        const Vec2 own = place + hashedFraction(block.id, 1);
        const float wear = roughNoise(own, {8, 8}, 4, 54, 0.62F);
        const float face = ease(0.4F, 1.9F, block.inset);
        Vec3 stone = glm::mix(warm, cool, hashedFraction(block.id, 2));
        stone *= 1 + 0.09F * signedChance(block.id, 3) + 0.055F * wear +
                 0.05F * roughNoise(place, {14, 2}, 2, 55);
        const float damp = ease(
            0.05F, 0.8F, roughNoise(place, {4, 4}, 4, 56, 0.7F) + 0.4F * ease(7, 0, block.inset));
        return Canvas::Dab{glm::mix(glm::mix(hex(0x48443B), stone, face), growth, 0.5F * damp),
                           2.6F * ease(0, 4.5F, block.inset + 1.2F * wear) + 0.55F * wear * face};
      }};
  canvas.emboss(0.28F);
  return canvas.image();
}

Image paintMasonry() {
  return paintCourses(hex(0x8C8574), hex(0x7C7D78), hex(0x55633C));
}

Image paintLimestone() {
  return paintCourses(hex(0xB5AB94), hex(0xA3A092), hex(0x6E7A4C));
}

Image paintFrostedMasonry() {
  return paintCourses(hex(0x8E8C92), hex(0x7A8494), hex(0xC4D0E2));
}

// A pine's long plates between dark furrows.
Image paintBark() {
  Canvas canvas{kTileSide, [](Vec2 place) {
                  const Vec2 bent = warped(place, 6, 0.016F, 61);
                  const Cell plate = cellAt(bent, {9, 2}, 62);
                  const Cell flake = cellAt(bent, {14, 9}, 63);
                  const float fibre = roughNoise(bent, {32, 4}, 3, 64, 0.6F);
                  const float raised = ease(0, 0.3F, plate.border + 0.06F * fibre);
                  Vec3 wood = glm::mix(hex(0x73513A), hex(0x6F5E4E), hashedFraction(plate.id, 4));
                  wood *= 1 + 0.08F * signedChance(flake.id, 4) + 0.08F * fibre;
                  return Canvas::Dab{glm::mix(hex(0x38281E), wood, 0.1F + 0.9F * raised),
                                     2.8F * raised + 0.6F * fibre + 0.7F * flake.offset.y};
                }};
  canvas.emboss(0.27F);
  return canvas.image();
}

// Hanging sprigs, the deeper ones darker. It is opaque, for the cones that make a pine.
Image paintNeedles() {
  constexpr std::uint32_t kSprigs = 190;
  constexpr int kPairs = 9;
  Canvas canvas{kTileSide, [](Vec2) { return Canvas::Dab{hex(0x1D3322)}; }};
  for (std::uint32_t sprig = 0; sprig < kSprigs; ++sprig) {
    const float light = 0.6F + 0.45F * static_cast<float>(sprig) / kSprigs;
    const Vec3 green = glm::mix(hex(0x35603F), hex(0x486F36), hashedFraction(sprig, 71)) * light;
    const float heading = 0.25F + 0.1F * signedChance(sprig, 72);
    const Vec2 root = scatteredTexel(sprig, 73);
    const Vec2 tip = root + headingOf(heading) * (19 + 4 * signedChance(sprig, 74));
    for (int pair = 0; pair <= kPairs; ++pair) {
      const float part = static_cast<float>(pair) / kPairs;
      const Vec2 from = glm::mix(root, tip, part);
      const Vec3 colour = green * (0.85F + 0.3F * part);
      for (const float side : {-1.0F, 1.0F}) {
        const Vec2 to = from + headingOf(heading + side * (0.125F - 0.05F * part)) * (8 - 3 * part);
        canvas.stroke(from, to, colour * 0.85F, colour * 1.2F);
      }
    }
    canvas.stroke(root, tip, hex(0x3A3524) * light, green);
  }
  return canvas.image();
}

}  // namespace

std::vector<GeneratedTexture> outdoorTextures() {
  return {{"Outdoor/rock.png", paintRock},
          {"Outdoor/grass.png", paintGrass},
          {"Outdoor/dirt.png", paintDirt},
          {"Outdoor/snow.png", paintSnow},
          {"Outdoor/ice.png", paintIce},
          {"Outdoor/masonry.png", paintMasonry},
          {"Outdoor/limestone.png", paintLimestone},
          {"Outdoor/masonry_frost.png", paintFrostedMasonry},
          {"Outdoor/bark.png", paintBark},
          {"Outdoor/needles.png", paintNeedles}};
}

}  // namespace oz
