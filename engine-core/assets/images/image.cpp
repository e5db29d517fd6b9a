#include "assets/images/image.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oz {
namespace {

Image halved(const Image& image) {
  Image half = blankImage(std::max(1, image.width / 2), std::max(1, image.height / 2));
  for (int y = 0; y < half.height; ++y) {
    const int below = std::min(2 * y + 1, image.height - 1);
    for (int x = 0; x < half.width; ++x) {
      const int right = std::min(2 * x + 1, image.width - 1);
      for (const auto channel : {&Texel::r, &Texel::g, &Texel::b, &Texel::a}) {
        const int sum = image.at(2 * x, 2 * y).*channel + image.at(right, 2 * y).*channel +
                        image.at(2 * x, below).*channel + image.at(right, below).*channel;
        half.at(x, y).*channel = static_cast<std::uint8_t>((sum + 2) / 4);
      }
    }
  }
  return half;
}

}  // namespace

Image blankImage(int width, int height, Texel fill) {
  return {width, height, std::vector<Texel>(static_cast<std::size_t>(width) * height, fill)};
}

bool isImageName(std::string_view name) {
  const std::string lower = lowerCase(name);
  return lower.ends_with(".png") || lower.ends_with(".bmp") || lower.ends_with(".gif") ||
         lower.ends_with(".qoi") || lower.ends_with(".dds");
}

Result<Image> readImage(const Assets& assets, const Path& file) {
  const Result<std::string> bytes = assets.read(file);
  if (!bytes) return bytes.error();
  return decodeImage(*bytes, pathText(file.filename()));
}

std::uint8_t greyOf(Texel texel) {
  return static_cast<std::uint8_t>((299 * texel.r + 587 * texel.g + 114 * texel.b) / 1000);
}

Image shrunk(Image image, int longestSide) {
  while (std::max(image.width, image.height) > std::max(longestSide, 1)) image = halved(image);
  return image;
}

}  // namespace oz
