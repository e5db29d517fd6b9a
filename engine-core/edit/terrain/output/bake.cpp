// A chunk's own images. Colours are texels from 0 to 255, which the game's gamma brightens.

#include <cmath>

#include "edit/terrain/output/cover.hpp"
#include "edit/terrain/output/patterns.hpp"
#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

struct Palette {
  Vec3 lush;
  Vec3 dry;
  Vec3 dirt;
  Vec3 sand;
  Vec3 darkRock;
  Vec3 lightRock;
};

constexpr std::array<Palette, 3> kPalettes{{
    {{27, 58, 15}, {82, 94, 27}, {92, 70, 42}, {124, 106, 70}, {58, 54, 49}, {126, 113, 92}},
    {{74, 72, 22}, {168, 112, 52}, {128, 70, 34}, {190, 142, 82}, {106, 42, 21}, {182, 104, 54}},
    {{176, 192, 218}, {214, 222, 234}, {92, 82, 76}, {100, 104, 112}, {40, 43, 52}, {86, 88, 96}},
}};
constexpr Vec3 kSnow{232, 238, 250};
constexpr Vec3 kWallStone{112, 102, 82};
constexpr Vec3 kInShadow{0.3F, 0.35F, 0.47F};
constexpr Vec3 kShallows{24, 66, 66};
constexpr Vec3 kFoam{228, 242, 255};

Texel bakedTexel(Vec3 colour, float opacity = 1) {
  const auto byte = [](float level) {
    return static_cast<std::uint8_t>(std::min(level + 0.5F, 255.0F));
  };
  return {byte(colour.r), byte(colour.g), byte(colour.b), byte(255 * opacity)};
}

// What is blended between the points.
struct Mix {
  Vec4 shares{0};  // dirt, sand, rock, snow
  Vec4 turf{0};    // its colour, and the share of a wall's stone
  Vec4 light{0};   // its colour, and churn
  Vec4 place{0};   // the height, the same for the rock's beds, and the rock's tone
};

Mix between(const Mix& a, const Mix& b, float part) {
  return {a.shares + (b.shares - a.shares) * part, a.turf + (b.turf - a.turf) * part,
          a.light + (b.light - a.light) * part, a.place + (b.place - a.place) * part};
}

class Baker {
 public:
  Baker(const ChunkCover& cover, int texelsPerUnit)
      : cover_{cover},
        palette_{kPalettes[static_cast<std::size_t>(cover.climate)]},
        perUnit_{texelsPerUnit},
        mixes_{cover.points.size()} {
    forEachIn(mixes_.all(), [&](Cell at) { mixes_[at] = mixAt(at); });
    const Cell size = cover.cells.size() * perUnit_;
    baked_.ground = blankImage(size.x, size.y);
    if (cover.hasWater) baked_.water = blankImage(size.x, size.y, {0, 0, 0, 0});
  }

  Baked run() && {
    forEachIn({Cell{0}, cover_.cells.size()}, [&](Cell cell) { bakeCell(cell); });
    return std::move(baked_);
  }

 private:
  Mix mixAt(Cell at) const {
    const Cover& cover = cover_.points[at];
    const Vec2 place{cover_.cells.begin + at};
    const float broad = noise(place / 34.0F, cover_.seed + 40);
    const float patchy = noise(place / 9.0F + 0.5F, cover_.seed + 41);
    const float dryness = (cover_.climate == Climate::Desert ? 0.9F : 0.45F) + 0.42F * broad +
                          0.25F * patchy - 0.9F * cover.hollow - 0.5F * cover.sand;
    const Vec3 turf = glm::mix(palette_.lush, palette_.dry, std::clamp(dryness, 0.0F, 1.0F));
    const Vec3 light = glm::mix(Vec3{1}, kInShadow, cover.shadow * (1 - 0.8F * cover.stone)) *
                       (1 - 0.5F * cover.hollow) * cover.facing;
    return {{cover.dirt, cover.sand, cover.rock, cover.snow},
            {turf, cover.stone},
            {light, cover.churn},
            {cover.height, cover.height + 2.5F * broad + 0.5F * patchy, patchy, 0}};
  }

  float speckle(int x, int y) const {
    return speckles_[{x & (kSpeckleSide - 1), y & (kSpeckleSide - 1)}];
  }

  // A ragged edge, where a plain blend would be a smear.
  static float ragged(float share, float grain) {
    return ease(0.3F, 0.7F, share + 1.3F * grain * share * (1 - share));
  }

  Vec3 colourOf(const Mix& mix, float grain, float fleck) const {
    Vec3 colour = Vec3{mix.turf} * (1 + 0.2F * grain);
    const auto lay = [&](Vec3 material, float share) { colour += (material - colour) * share; };
    if (mix.shares[0] > 0) lay(palette_.dirt * (1 + 0.16F * fleck), ragged(mix.shares[0], grain));
    if (mix.shares[1] > 0) lay(palette_.sand * (1 + 0.08F * grain), ragged(mix.shares[1], fleck));
    if (mix.shares[2] > 0) {
      const float bed = speckle(static_cast<int>((mix.place[1] + kMostHeight) * 5), 0);
      const float tone = std::clamp(0.5F + 0.5F * bed + 0.25F * mix.place[2], 0.0F, 1.0F);
      lay(glm::mix(palette_.darkRock, palette_.lightRock, tone), ragged(mix.shares[2], fleck));
    }
    if (mix.shares[3] > 0) lay(kSnow, ragged(mix.shares[3], grain));
    if (mix.turf.w > 0) lay(kWallStone, ease(0.3F, 0.6F, mix.turf.w));
    return colour;
  }

  static Texel waterOver(Vec3 bed, const Mix& mix, float depth, float grain) {
    constexpr float kClearDepth = 1.7F;
    // In patches: an unbroken line would be a kerb.
    const float shore =
        ease(0.24F, 0.02F, depth + 0.2F * grain) * 0.5F * ease(-0.3F, 0.5F, mix.place[2] - grain);
    const float foam = std::max(shore, ease(0.4F, 1.15F, mix.light.w * (0.85F + 0.9F * grain)));
    const Vec3 seen = glm::mix(bed * 0.5F, kShallows, ease(-0.45F, 0.9F, depth));
    const float opacity = std::max(ease(kClearDepth, -0.1F, depth), foam);
    if (opacity == 0) return {0, 0, 0, 0};
    return bakedTexel(glm::mix(seen * Vec3{mix.light}, kFoam, foam), opacity);
  }

  void bakeCell(Cell cell) {
    // The speckles have this many points to a unit, at any size of image.
    constexpr int kSpecklesPerUnit = 6;
    float level = kMostHeight * 2;
    for (const Cell corner : kCorners) level = std::min(level, cover_.points[cell + corner].water);
    const float share = 1 / static_cast<float>(perUnit_);
    for (int row = 0; row < perUnit_; ++row) {
      const float down = (static_cast<float>(row) + 0.5F) * share;
      const Mix left = between(mixes_[cell], mixes_[cell + Cell{0, 1}], down);
      const Mix right = between(mixes_[cell + Cell{1, 0}], mixes_[cell + 1], down);
      for (int column = 0; column < perUnit_; ++column) {
        const Mix mix = between(left, right, (static_cast<float>(column) + 0.5F) * share);
        const Cell texel = cell * perUnit_ + Cell{column, row};
        const Cell at = (cover_.cells.begin + cell) * kSpecklesPerUnit +
                        Cell{column, row} * (kSpecklesPerUnit / perUnit_);
        const float grain = speckle(at.x, at.y);
        Vec3 colour = colourOf(mix, grain, speckle(at.y + 90, at.x + 37));
        const float depth = level - mix.place[0];
        if (cover_.hasWater && depth > -1)
          baked_.water.at(texel.x, texel.y) = waterOver(colour, mix, depth, grain);
        if (depth > -1) colour *= 1 - 0.45F * ease(-0.22F, -0.02F, depth);
        baked_.ground.at(texel.x, texel.y) = bakedTexel(colour * Vec3{mix.light});
      }
    }
  }

  const ChunkCover& cover_;
  const Palette& palette_;
  const Field& speckles_ = speckles();
  int perUnit_;
  Grid<Mix> mixes_;
  Baked baked_;
};

}  // namespace

Baked bake(const ChunkCover& cover, int texelsPerUnit) {
  return Baker{cover, texelsPerUnit}.run();
}

}  // namespace oz::terrain
