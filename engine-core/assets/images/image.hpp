#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "assets/assets.hpp"

namespace oz {

struct Texel {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Texel&) const = default;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Texel> texels;  // the top row first

  Texel& at(int x, int y) { return texels[static_cast<std::size_t>(y) * width + x]; }
  const Texel& at(int x, int y) const { return texels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

// Beside limits::kImageSide: what one decoded image may take, 256 MiB.
inline constexpr std::size_t kMostImageTexels = std::size_t{1} << 26U;

Image blankImage(int width, int height, Texel fill = {});

// It ends in .png, .bmp, .gif, .qoi or .dds, in any letter case.
bool isImageName(std::string_view name);

// PNG, BMP, GIF, QOI and DDS. As in the game, the name's extension chooses the decoder. A message
// gives the cause alone: the caller knows how the user spelled the path.
Result<Image> decodeImage(std::string_view bytes, std::string_view name);

// For heights: a PNG keeps its 16 bits.
struct Greys {
  int width = 0;
  int height = 0;
  std::vector<std::uint16_t> levels;
};
Result<Greys> decodeGreys(std::string_view bytes, std::string_view name);

// Without an alpha channel when every texel is opaque.
std::string encodePng(const Image& image);

// Decodes afresh, for a caller that needs the texels once.
Result<Image> readImage(const Assets& assets, const Path& file);

// The game's conversion, for height images.
std::uint8_t greyOf(Texel texel);

// Averaged down by powers of two until no side is longer than this.
Image shrunk(Image image, int longestSide);

}  // namespace oz
