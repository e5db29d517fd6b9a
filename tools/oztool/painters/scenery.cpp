// Textures that are made for one kind of brush. The game casts no shadows, so theirs are painted
// in.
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
using paint::imageOf;
using paint::roughNoise;
using paint::signedChance;
using paint::texelShownAs;
using paint::warped;

struct CragColours {
  Vec3 stone;
  Vec3 band;
  Vec3 cover;  // moss or snow, on the ledges and over the brow
  Vec3 shade;
};

// Beds of rock, split into blocks. Each bed overhangs the next and shades it.
Image paintCrag(const CragColours& colours) {
  constexpr float kBeds = 7;
  Canvas canvas{
      256, [&](Vec2 place) {
        const Vec2 bent = warped(place, 9, 0.008F, 81);
        const Cell buttress = cellAt(bent, {6, 1}, 82);
        const float level = kBeds * bent.y + 0.5F * roughNoise(bent, {2, 4}, 3, 83) +
                            0.3F * signedChance(buttress.id, 4) + 2;
        const auto bed = static_cast<std::uint32_t>(level);
        const float down = glm::fract(level);
        const Cell block =
            cellAt({glm::fract(bent.x + hashedFraction(bed, 84)), bent.y}, {11, 5}, 85);
        const float jut = ease(-0.5F, 0.5F, roughNoise(place, {4, 7}, 2, 86));
        const float grain = roughNoise(bent, {5, 40}, 3, 87, 0.65F);
        const float grit = roughNoise(place, {24, 24}, 3, 88, 0.7F);

        Vec3 colour = glm::mix(colours.stone, colours.band, hashedFraction(bed, 89));
        colour *= 1 + 0.09F * signedChance(block.id, 4) + 0.07F * signedChance(buttress.id, 5) +
                  0.05F * grain + 0.04F * grit + 0.07F * roughNoise(place, {20, 2}, 2, 90);
        const float shadow = 0.75F * jut * ease(0.55F, 0.97F, down) +
                             0.5F * ease(0.09F, 0, block.border) * (1 - jut) +
                             0.3F * ease(0.06F, 0, buttress.border) + 0.6F * ease(0.6F, 1, place.y);
        colour *= glm::mix(Vec3{1}, colours.shade, std::min(shadow, 1.1F));
        const float ledge = ease(0.05F, -0.03F, down + 0.09F * grit + 0.16F - 0.33F * jut);
        const float brow =
            ease(0.075F, 0.055F, place.y + 0.045F * roughNoise(place, {9, 2}, 4, 91, 0.75F));
        const Vec3 cover = colours.cover * (1 + 0.07F * grit - 0.25F * place.y);
        const float tilt = glm::dot(block.offset, Vec2{signedChance(block.id, 6), 0.4F});
        return Canvas::Dab{
            glm::mix(colour, cover, std::max(0.85F * ledge, brow)),
            4 * tilt + 3 * ease(0, 0.5F, buttress.border) + 0.5F * grain + 0.3F * grit};
      }};
  canvas.emboss(0.2F);
  return canvas.image();
}

Image paintMossyCrag() {
  return paintCrag({hex(0x716F6E), hex(0x917C62), hex(0x4E6332), {0.45F, 0.48F, 0.54F}});
}

Image paintSnowyCrag() {
  return paintCrag({hex(0x636878), hex(0x7F7672), hex(0xC8D1E0), {0.45F, 0.48F, 0.6F}});
}

// For one MASKED cone of a pine: three whorls of feathered boughs, each shading the one below.
Image paintTier(Vec3 green, float snow) {
  constexpr std::uint32_t kBoughs = 5;
  return imageOf(256, 256, [&](Vec2 place) {
    const float needles = roughNoise(place, {64, 64}, 2, 102, 0.7F);
    Vec3 colour = green * 0.4F;
    float cover = 0;
    for (std::uint32_t whorl = 0; whorl < 3; ++whorl) {
      const auto row = static_cast<float>(whorl);
      const float round = kBoughs * glm::fract(place.x + 0.5F * row / kBoughs +
                                               0.02F * paint::noise(place, {5, 3}, 103));
      const std::uint32_t bough = whorl * kBoughs + static_cast<std::uint32_t>(round);
      const float aside = std::abs(2 * glm::fract(round) - 1);
      const float toTip = 0.98F - 0.19F * row - 0.14F * hashedFraction(bough, 104) - place.y;
      const float twig = glm::fract(17 * place.y - 2.2F * aside + hashedFraction(bough, 105) + 3);
      const float inside = 3.1F * toTip * (0.6F + 0.6F * twig) + 0.16F * needles - aside;
      colour *= 1 - 0.45F * ease(-0.5F, 0, inside);
      if (inside < 0 || toTip < 0) continue;
      cover = 1;
      colour = green * (0.5F + 0.5F * ease(0.45F, 0, toTip) + 0.16F * needles + 0.16F * twig) *
               (1 - 0.07F * row);
      colour =
          glm::mix(colour, hex(0xBCC6D8) * (0.95F - 0.6F * toTip + 0.05F * needles),
                   snow * ease(0.12F, 0.3F, inside) * ease(0.7F, 0.45F, aside + 0.3F * needles));
    }
    return texelShownAs(colour, cover);
  });
}

Image paintBoughs() {
  return paintTier(hex(0x466A38), 0);
}

Image paintSnowyBoughs() {
  return paintTier(hex(0x34584C), 1);
}

// A row of pines on a clear ground, for MASKED brushes.
Image paintPineRow(Vec3 green, Vec3 tips) {
  constexpr std::uint32_t kPines = 11;
  return imageOf(512, 256, [&](Vec2 place) {
    const float needles = roughNoise(place, {96, 48}, 2, 111, 0.7F);
    Texel texel = texelShownAs(green * 0.5F, 0);
    for (std::uint32_t pine = 0; pine < kPines; ++pine) {
      const float nearness = static_cast<float>(pine) / kPines;
      const float root =
          (static_cast<float>(pine * 4 % kPines) + 0.7F * hashedFraction(pine, 112)) / kPines;
      const float across = 2 * (glm::fract(place.x - root + 1.5F) - 0.5F);
      const float down = place.y - 0.02F - 0.42F * hashedFraction(pine, 113);
      // The last row stays clear, or it would wrap round to show as a line above the tops.
      if (down < 0 || place.y > 0.995F) continue;
      const float whorl = glm::fract(15 * std::sqrt(down + 0.03F) - 9 * std::abs(across) +
                                     (across < 0 ? 0.4F : 0) + 0.16F * needles + 20);
      const float reach = 0.003F + down * (0.09F + 0.14F * whorl + 0.035F * needles);
      if (std::abs(across) > reach) continue;
      const float light =
          ease(-1.2F, 1.2F, -across / reach) * ease(0.95F, 0.3F, whorl + 0.3F * needles);
      texel = texelShownAs(glm::mix(green * (0.6F + 0.3F * nearness), tips, light) *
                           (1 - 0.35F * place.y));
    }
    return texel;
  });
}

Image paintTreeline() {
  return paintPineRow(hex(0x2C4A30), hex(0x55803F));
}

Image paintSnowyTreeline() {
  return paintPineRow(hex(0x26403E), hex(0x9FAEC4));
}

// Patches go on the cap of a flat cylinder, and fade out before its rim.
float patchRadius(Vec2 place, float raggedness) {
  const float radius = 2 * glm::length(place - 0.5F);
  return radius * (1 + raggedness * (1 + roughNoise(place, {7, 7}, 4, 121, 0.7F)));
}

Image paintShadow() {
  return imageOf(128, 128, [](Vec2 place) {
    return texelShownAs(hex(0x0A1218), 0.6F * ease(0.98F, 0.55F, patchRadius(place, 0.2F)));
  });
}

Image paintTrail() {
  return imageOf(128, 128, [](Vec2 place) {
    const Cell stone = cellAt(warped(place, 9, 0.01F, 122), {9, 9}, 123);
    const float grit = roughNoise(place, {20, 20}, 3, 124, 0.7F);
    const float paved = hashedFraction(stone.id, 4) < 0.5F ? ease(0.14F, 0.26F, stone.border) : 0;
    const Vec3 flag =
        hex(0x8E8878) * (1 + 0.12F * signedChance(stone.id, 5) - 0.15F * stone.offset.y);
    return texelShownAs(glm::mix(hex(0x6E5B40), flag, paved) * (1 + 0.07F * grit),
                        ease(0.98F, 0.7F, patchRadius(place, 0.18F)));
  });
}

// A whole fall from side to side, so its edges are ragged. It is darker than plain streaks, which
// the game's bloom turns to flat white.
Image paintCascade() {
  return imageOf(128, 256, [](Vec2 place) {
    const float ropes = roughNoise(place, {12, 2}, 3, 125, 0.75F);
    const float spume = roughNoise(place, {28, 10}, 3, 126, 0.7F);
    const float body = 0.6F * ropes + 0.5F * spume;
    const float edge = ease(0.98F, 0.6F, std::abs(2 * place.x - 1));
    return texelShownAs(glm::mix(hex(0x5F8AAA), hex(0xE2ECF4), ease(-0.45F, 0.55F, body)),
                        ease(-0.6F, 0.1F, body - 1.7F * (1 - edge)));
  });
}

// Rings of foam that thin out from where a fall lands.
Image paintChurn() {
  return imageOf(256, 256, [](Vec2 place) {
    const float radius = patchRadius(place, 0.06F);
    const float lace = ease(0.45F, 0, cellAt(warped(place, 14, 0.02F, 127), {22, 22}, 128).border);
    const float froth = 1.25F - 1.7F * radius + 0.35F * lace + 0.14F * paint::wave(6 * radius) +
                        0.2F * roughNoise(place, {24, 24}, 3, 129, 0.7F);
    return texelShownAs(hex(0xD2E0EA), ease(0.1F, 0.95F, froth) * ease(0.98F, 0.8F, radius));
  });
}

// A whirl for a gate, brightest at its heart and along its frame.
Image paintWhirl() {
  return imageOf(128, 128, [](Vec2 place) {
    const Vec2 offset = 2.0F * place - 1.0F;
    const float radius = glm::length(offset);
    const Vec2 turn{paint::wave(0.55F * radius + 0.25F), paint::wave(0.55F * radius)};
    const Vec2 twisted =
        Vec2{glm::dot(offset, turn), offset.y * turn.x - offset.x * turn.y} / (0.25F + radius);
    const float arms = roughNoise(0.5F + 0.45F * twisted, {5, 5}, 3, 132, 0.6F);
    const float frame = ease(0.75F, 1, std::max(std::abs(offset.x), std::abs(offset.y)));
    const float light = glm::mix(1.05F - radius + 0.35F * arms, 0.6F, frame);
    const Vec3 deep = glm::mix(hex(0x142C60), hex(0x36A0C8), ease(0, 0.7F, light));
    return texelShownAs(glm::mix(deep, hex(0xE4FAFF), ease(0.6F, 1.05F, light)));
  });
}

// One puff, for particles.
Image paintMist() {
  return imageOf(64, 64, [](Vec2 place) {
    return texelShownAs(Vec3{1}, 0.3F * ease(0.98F, 0, patchRadius(place, 0.1F)));
  });
}

// Plates of crust, with the melt between them.
Image paintLava() {
  return imageOf(128, 128, [](Vec2 place) {
    const Cell plate = cellAt(warped(place, 6, 0.03F, 141), {5, 5}, 142);
    const float heat = ease(0.5F, 0.02F, plate.border + 0.18F * roughNoise(place, {8, 8}, 3, 143));
    const Vec3 glowing = glm::mix(hex(0x4A140A), hex(0xE8480C), ease(0, 0.65F, heat));
    return texelShownAs(glm::mix(glowing, hex(0xFFC23A), ease(0.7F, 1, heat)));
  });
}

Image paintAcid() {
  return imageOf(128, 128, [](Vec2 place) {
    const float scum = roughNoise(warped(place, 4, 0.08F, 144), {5, 5}, 3, 145);
    const float bubble = ease(0.24F, 0.14F, glm::length(cellAt(place, {9, 9}, 146).offset));
    const Vec3 liquid = glm::mix(hex(0x1F6A14), hex(0x7CC81E), ease(-0.5F, 0.6F, scum));
    return texelShownAs(glm::mix(liquid, hex(0xC8F060), 0.7F * bubble));
  });
}

// A ring, a shank and two teeth.
Image paintKey() {
  return imageOf(64, 64, [](Vec2 place) {
    const auto outsideBar = [&](Vec2 middle, Vec2 half) {
      const Vec2 beyond = glm::abs(place - middle) - half;
      return std::max(beyond.x, beyond.y);
    };
    const float outside = std::min(
        {std::abs(glm::distance(place, Vec2{0.5F, 0.25F}) - 0.15F) - 0.055F,
         outsideBar({0.5F, 0.68F}, {0.05F, 0.27F}), outsideBar({0.62F, 0.74F}, {0.1F, 0.04F}),
         outsideBar({0.62F, 0.89F}, {0.1F, 0.04F})});
    return texelShownAs(glm::mix(hex(0x7A4E10), hex(0xFFD456), ease(0, -0.04F, outside)),
                        ease(0.015F, 0, outside));
  });
}

// A gold sun disc with a cut stone in it.
Image paintRelic() {
  return imageOf(64, 64, [](Vec2 place) {
    const Vec2 at = place - 0.5F;
    const Vec2 away = glm::abs(at);
    const float radius = glm::length(at);
    const float longRays = std::min(away.x * 4 + away.y, away.y * 4 + away.x) - 0.62F;
    const float slantedRays = 2.5F * std::abs(away.x - away.y) + 0.71F * (away.x + away.y) - 0.46F;
    const float outside =
        std::min({radius - 0.3F, std::max(longRays / 4, radius - 0.48F), slantedRays / 3});
    const float groove = ease(0.025F, 0.005F, std::abs(radius - 0.245F));
    const Vec3 gold = glm::mix(hex(0xB8791A), hex(0xFFE08A), ease(0.35F, -0.35F, at.x + at.y));
    const Vec3 metal =
        glm::mix(hex(0x5E3A0A), gold, ease(0, -0.022F, outside) * (1 - 0.6F * groove));
    const float stone = away.x + away.y - 0.2F;
    const float facet = stone < -0.11F ? 1 : 0.25F + (at.x < 0 ? 0.25F : 0) + (at.y < 0 ? 0.3F : 0);
    const Vec3 gem = glm::mix(hex(0x06485E), hex(0x8CF5FF), facet);
    return texelShownAs(glm::mix(metal, gem, ease(0.008F, -0.008F, stone)),
                        ease(0.015F, 0, outside));
  });
}

// Fluted drums, stained at the foot.
Image paintColumn() {
  Canvas canvas{
      128, [](Vec2 place) {
        const float flute = std::abs(2 * glm::fract(6 * place.x) - 1);
        const float wear = roughNoise(place, {4, 10}, 4, 131, 0.65F);
        const float joint =
            ease(0.045F, 0.01F, std::abs(glm::fract(4 * place.y + 0.5F) - 0.5F) + 0.02F * wear);
        const Vec3 stone =
            hex(0xA8A08C) * (0.82F + 0.2F * flute * flute + 0.06F * wear - 0.3F * joint);
        return Canvas::Dab{
            glm::mix(stone, hex(0x55603F), 0.7F * ease(0.55F, 1.15F, place.y + 0.25F * wear)),
            2 * flute * flute + 0.5F * wear};
      }};
  canvas.emboss(0.2F);
  return canvas.image();
}

}  // namespace

std::vector<GeneratedTexture> sceneryTextures() {
  return {{"Scenery/crag.png", paintMossyCrag, false},
          {"Scenery/crag_snow.png", paintSnowyCrag, false},
          {"Scenery/boughs.png", paintBoughs, false},
          {"Scenery/boughs_snow.png", paintSnowyBoughs, false},
          {"Scenery/treeline.png", paintTreeline, false},
          {"Scenery/treeline_snow.png", paintSnowyTreeline, false},
          {"Scenery/column.png", paintColumn, false},
          {"Scenery/cascade.png", paintCascade},
          {"Scenery/churn.png", paintChurn},
          {"Scenery/whirl.png", paintWhirl},
          {"Scenery/lava.png", paintLava},
          {"Scenery/acid.png", paintAcid},
          {"Scenery/key.png", paintKey},
          {"Scenery/relic.png", paintRelic},
          {"Scenery/mist.png", paintMist},
          {"Scenery/shadow.png", paintShadow},
          {"Scenery/trail.png", paintTrail}};
}

}  // namespace oz
