#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/math.hpp"

// What is drawn over the world, as plain values. Nothing here needs OpenGL.
namespace oz::render {

using Colour = Vec4;  // as shown, from 0 to 1, with opacity

// 0xRRGGBB.
constexpr Colour rgb(std::uint32_t hex, float opacity = 1) {
  return {static_cast<float>(hex >> 16U) / 255, static_cast<float>((hex >> 8U) & 0xFFU) / 255,
          static_cast<float>(hex & 0xFFU) / 255, opacity};
}

constexpr Colour faded(Colour colour, float opacity) {
  return {colour.r, colour.g, colour.b, opacity};
}

enum class Depth : std::uint8_t {
  Tested,      // the world hides it; what lies in a face's plane still shows
  SeeThrough,  // fainter where the world is in front
};

// Widths are in points: the frame's pixelScale makes them pixels.
struct OverlayLine {
  Vec3 from{0};
  Vec3 to{0};
  Colour colour{1};
  float width = 1.5F;
  Depth depth = Depth::Tested;
};

// Seen from both sides.
struct OverlayTriangle {
  Vec3 a{0};
  Vec3 b{0};
  Vec3 c{0};
  Colour colour{1};
  Depth depth = Depth::Tested;
};

// A clear fill or edge is left out. A box with no height is a rectangle.
struct OverlayBox {
  Aabb box;
  Colour fill{0};
  Colour edge{1};
  float width = 1.5F;
  Depth depth = Depth::Tested;
};

// A badge of fixed size on screen. Where labels would overlap, the nearer one is shown.
struct OverlayIcon {
  Vec3 position{0};
  char32_t icon = 0;  // a Fork Awesome code point; 0 for a label alone
  std::string label;
  Colour colour{1};
  Depth depth = Depth::Tested;
  float labelRange = 40;  // from farther away, only the badge shows
  float range = 1e9F;     // from farther away, nothing does
};

struct Overlay {
  std::vector<OverlayLine> lines;
  std::vector<OverlayTriangle> triangles;
  std::vector<OverlayBox> boxes;
  std::vector<OverlayIcon> icons;
};

void addArrow(Overlay& overlay, const OverlayLine& shaft, float headLength = 0.5F);
// Round the axis through the centre. `style` gives the colour, width and depth.
void addCircle(Overlay& overlay, Vec3 centre, Vec3 axis, float radius, const OverlayLine& style);

}  // namespace oz::render
