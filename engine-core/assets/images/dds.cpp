#include "assets/images/dds.hpp"

#include <squish.h>

#include <array>
#include <bit>
#include <utility>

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

Result<Image> decodeDxt(std::string_view data, std::string_view code, int width, int height) {
  const int format = code == "DXT1"   ? squish::kDxt1
                     : code == "DXT3" ? squish::kDxt3
                     : code == "DXT5" ? squish::kDxt5
                                      : 0;
  if (format == 0) return Error{"the game reads only DXT1, DXT3, DXT5 and uncompressed DDS"};
  if (std::cmp_less(data.size(), squish::GetStorageRequirements(width, height, format))) {
    return Error{"the DDS file is cut short"};
  }
  Image image = blankImage(width, height);
  squish::DecompressImage(reinterpret_cast<squish::u8*>(image.texels.data()), width, height,
                          data.data(), format);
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
