#pragma once

#include <functional>

#include "assets/images/image.hpp"
#include "base/math.hpp"

// Tools for textures that tile. They use only the arithmetic that IEEE 754 rounds exactly, and no
// sine or power from the C library, so that every platform paints the same bytes.
// Places run from 0 to 1 across the tile.
namespace oz::paint {

// 0 up to `from`, 1 from `to`, and smooth between. `to` may be the lower.
float ease(float from, float to, float value);
// Close to a sine, with a period of 1.
float wave(float turns);

// From about -1 to 1, with this many features along each side.
float noise(Vec2 place, glm::ivec2 cells, std::uint32_t seed);
// Octaves of it, each twice as fine and `gain` as strong.
float roughNoise(Vec2 place, glm::ivec2 cells, int octaves, std::uint32_t seed, float gain = 0.5F);
// The place, pushed about by noise.
Vec2 warped(Vec2 place, int cells, float amount, std::uint32_t seed);

// The nearest of scattered points, one to a cell. Lengths are in cells.
struct Cell {
  std::uint32_t id = 0;
  Vec2 offset{0};    // from its point
  float border = 0;  // about twice the distance to the next cell
};
Cell cellAt(Vec2 place, glm::ivec2 cells, std::uint32_t seed);

// Colours as they should look in the game, from 0 to 1, over a relief in texels.
class Canvas {
 public:
  struct Dab {
    Vec3 colour{0};
    float height = 0;
  };

  Canvas(int side, const std::function<Dab(Vec2 place)>& ground);

  // In texels, and wrapping round.
  Dab& at(int x, int y);
  void stroke(Vec2 from, Vec2 to, Vec3 startColour, Vec3 endColour);
  // Lights the relief from the top left. What faces away takes on the shade's colour.
  void emboss(float strength, Vec3 shade = Vec3{1});
  // Darkened by the gamma that the game will apply.
  Image image() const;

 private:
  int side_;
  std::vector<Dab> dabs_;
};

// 0xRRGGBB.
Vec3 hex(std::uint32_t colour);
// From 0 to 255, rounded and clamped.
Texel texelOf(Vec3 levels, float alpha = 255);
// The texel that the game's gamma shows as this colour. Both arguments run from 0 to 1.
Texel texelShownAs(Vec3 colour, float cover = 1);

Vec2 placeOf(const Image& image, int x, int y);
Image imageOf(int width, int height, const std::function<Texel(Vec2 place)>& texelAt);

// From -1 to just under 1.
float signedChance(std::uint32_t id, std::uint32_t which);

}  // namespace oz::paint
