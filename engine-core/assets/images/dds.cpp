#include "assets/images/dds.hpp"

#include <array>
#include <bit>

#include "base/bytes.hpp"

namespace oz {
namespace {

constexpr std::size_t kDdsHeaderBytes = 128;
constexpr std::uint32_t kDdsHasAlpha = 0x1;
constexpr std::uint32_t kDdsCompressed = 0x4;
constexpr std::uint32_t kDdsRgb = 0x40;

std::uint32_t ddsWord(std::string_view bytes, std::size_t at) {
  return static_cast<std::uint32_t>(littleEndianAt(bytes, at, 4));
}

std::uint8_t maskedChannel(std::uint64_t value, std::uint32_t mask) {
  if (mask == 0) return 0;
  const int shift = std::countr_zero(mask);
  const std::uint64_t most = mask >> shift;
  return static_cast<std::uint8_t>((((value & mask) >> shift) * 255 + most / 2) / most);
}

Texel fromRgb565(std::uint64_t value) {
  return {maskedChannel(value, 0xF800), maskedChannel(value, 0x07E0), maskedChannel(value, 0x001F)};
}

std::uint8_t weighted(int a, int aParts, int b, int bParts) {
  return static_cast<std::uint8_t>((a * aParts + b * bParts) / (aParts + bParts));
}

Texel weighted(Texel a, int aParts, Texel b, int bParts) {
  return {weighted(a.r, aParts, b.r, bParts), weighted(a.g, aParts, b.g, bParts),
          weighted(a.b, aParts, b.b, bParts)};
}

using DxtBlock = std::array<Texel, 16>;

DxtBlock dxtColours(std::string_view block, bool mayBeClear) {
  const std::uint64_t first = littleEndianAt(block, 0, 2);
  const std::uint64_t second = littleEndianAt(block, 2, 2);
  const Texel a = fromRgb565(first);
  const Texel b = fromRgb565(second);
  std::array palette{a, b, weighted(a, 2, b, 1), weighted(a, 1, b, 2)};
  if (mayBeClear && first <= second) palette = {a, b, weighted(a, 1, b, 1), Texel{0, 0, 0, 0}};
  const std::uint64_t choices = littleEndianAt(block, 4, 4);
  DxtBlock texels;
  for (std::size_t index = 0; index < texels.size(); ++index) {
    texels[index] = palette[(choices >> (2 * index)) & 3U];
  }
  return texels;
}

std::uint8_t dxt5Alpha(std::uint64_t bits, std::size_t index) {
  const int a = static_cast<int>(bits & 0xFFU);
  const int b = static_cast<int>((bits >> 8U) & 0xFFU);
  const int choice = static_cast<int>((bits >> (16 + 3 * index)) & 7U);
  if (choice < 2) return static_cast<std::uint8_t>(choice == 0 ? a : b);
  if (a > b) return weighted(a, 8 - choice, b, choice - 1);
  if (choice >= 6) return choice == 6 ? 0 : 255;
  return weighted(a, 6 - choice, b, choice - 1);
}

DxtBlock dxtBlock(std::string_view block, char version) {
  if (version == '1') return dxtColours(block, true);
  DxtBlock texels = dxtColours(block.substr(8), false);
  const std::uint64_t bits = littleEndianAt(block, 0, 8);
  for (std::size_t index = 0; index < texels.size(); ++index) {
    texels[index].a =
        version == '3' ? maskedChannel(bits >> (4 * index), 0xF) : dxt5Alpha(bits, index);
  }
  return texels;
}

Result<Image> decodeDxt(std::string_view data, std::string_view code, int width, int height) {
  if (code != "DXT1" && code != "DXT3" && code != "DXT5") {
    return Error{"the game reads only DXT1, DXT3, DXT5 and uncompressed DDS"};
  }
  const std::size_t blockBytes = code == "DXT1" ? 8 : 16;
  const std::size_t blocks = static_cast<std::size_t>((width + 3) / 4) * ((height + 3) / 4);
  if (data.size() < blocks * blockBytes) return Error{"the DDS file is cut short"};
  Image image = blankImage(width, height);
  for (int top = 0; top < height; top += 4) {
    for (int left = 0; left < width; left += 4) {
      const DxtBlock texels = dxtBlock(data, code.back());
      data.remove_prefix(blockBytes);
      for (int index = 0; index < 16; ++index) {
        const int x = left + index % 4;
        const int y = top + index / 4;
        if (x < width && y < height) image.at(x, y) = texels[index];
      }
    }
  }
  return image;
}

}  // namespace

Result<Image> decodeDds(std::string_view bytes) {
  if (bytes.size() < kDdsHeaderBytes || !bytes.starts_with("DDS ")) {
    return Error{"it is not a DDS file"};
  }
  if (auto fits = checkImageSize(ddsWord(bytes, 16), ddsWord(bytes, 12)); !fits) {
    return fits.error();
  }
  const int width = static_cast<int>(ddsWord(bytes, 16));
  const int height = static_cast<int>(ddsWord(bytes, 12));
  const std::uint32_t flags = ddsWord(bytes, 80);
  const std::string_view data = bytes.substr(kDdsHeaderBytes);
  if ((flags & kDdsCompressed) != 0) return decodeDxt(data, bytes.substr(84, 4), width, height);

  const std::uint32_t bits = ddsWord(bytes, 88);
  if ((flags & kDdsRgb) == 0 || (bits != 16 && bits != 24 && bits != 32)) {
    return Error{"the game reads uncompressed DDS only as 16, 24 or 32 bits of colour"};
  }
  const std::size_t stride = bits / 8;
  if (data.size() < stride * width * height) return Error{"the DDS file is cut short"};
  const std::array masks{ddsWord(bytes, 92), ddsWord(bytes, 96), ddsWord(bytes, 100),
                         ddsWord(bytes, 104)};
  Image image = blankImage(width, height);
  for (std::size_t index = 0; index < image.texels.size(); ++index) {
    const std::uint64_t value = littleEndianAt(data, index * stride, stride);
    Texel& texel = image.texels[index];
    texel = {maskedChannel(value, masks[0]), maskedChannel(value, masks[1]),
             maskedChannel(value, masks[2])};
    if ((flags & kDdsHasAlpha) != 0) texel.a = maskedChannel(value, masks[3]);
  }
  return image;
}

}  // namespace oz
