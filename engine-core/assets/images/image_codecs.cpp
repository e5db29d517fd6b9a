// The packaged decoders and the PNG writer are compiled here, and nowhere else.
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <memory>

#include "assets/images/dds.hpp"
#include "base/lfs.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace {

// A small PNG can inflate without end, whatever size its header gives.
void* boundedRealloc(void* block, std::size_t bytes) {
  constexpr std::size_t kMostBytes = oz::kMostImageTexels * 5;
  return bytes > kMostBytes ? nullptr : std::realloc(block, bytes);
}

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(bytes) boundedRealloc(nullptr, bytes)
#define STBI_REALLOC(block, bytes) boundedRealloc(block, bytes)
#define STBI_FREE(block) std::free(block)
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define QOI_IMPLEMENTATION
#define QOI_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#include <qoi.h>
#include <stb_image.h>
#include <stb_image_write.h>

namespace oz {
namespace {

using Decoded = std::unique_ptr<void, void (*)(void*)>;

Image imageFrom(const Decoded& rgba, int width, int height) {
  Image image = blankImage(width, height);
  std::memcpy(static_cast<void*>(image.texels.data()), rgba.get(),
              image.texels.size() * sizeof(Texel));
  return image;
}

std::int64_t bigEndianAt(std::string_view bytes, std::size_t at) {
  std::int64_t value = 0;
  for (const char byte : bytes.substr(at, 4)) value = value * 256 + static_cast<std::uint8_t>(byte);
  return value;
}

Result<Image> decodeWithStb(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xD8\xFF")) {
    return Error{"it holds a JPEG, which the game cannot read; save it as PNG"};
  }
  // stb takes a very large PNG for a corrupt one, and the message must name the limit.
  if (bytes.starts_with("\x89PNG") && bytes.size() >= 24 && bytes.substr(12, 4) == "IHDR") {
    const auto fits = checkImageSize(bigEndianAt(bytes, 16), bigEndianAt(bytes, 20));
    if (!fits) return fits.error();
  }
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
    return Error{"it is not a PNG, BMP or GIF image"};
  }
  // A BMP that is stored from the top has a negative height.
  if (auto fits = checkImageSize(width, std::abs(std::int64_t{height})); !fits) return fits.error();
  const Decoded rgba{stbi_load_from_memory(data, size, &width, &height, &channels, 4), std::free};
  if (!rgba) return Error{"the image is damaged or cut short"};
  return imageFrom(rgba, width, height);
}

Result<Image> decodeQoi(std::string_view bytes) {
  if (bytes.size() < 14 || !bytes.starts_with("qoif")) return Error{"it is not a QOI image"};
  const auto fits = checkImageSize(bigEndianAt(bytes, 4), bigEndianAt(bytes, 8));
  if (!fits) return fits.error();
  qoi_desc header{};
  const Decoded rgba{qoi_decode(bytes.data(), static_cast<int>(bytes.size()), &header, 4),
                     std::free};
  if (!rgba) return Error{"the image is damaged or cut short"};
  return imageFrom(rgba, static_cast<int>(header.width), static_cast<int>(header.height));
}

}  // namespace

Result<void> checkImageSize(std::int64_t width, std::int64_t height) {
  if (width <= 0 || height <= 0) return Error{"the image has no pixels"};
  if (width > limits::kImageSide || height > limits::kImageSide) {
    return Error{
        fmt::format("the image is {} x {}, over the limit of 16,384 pixels a side", width, height)};
  }
  if (static_cast<std::size_t>(width * height) > kMostImageTexels) {
    return Error{fmt::format("the image is {} x {}, over the limit of 8,192 x 8,192 pixels in all",
                             width, height)};
  }
  return {};
}

Result<Image> decodeImage(std::string_view bytes, std::string_view name) {
  if (bytes.size() > limits::kFileBytes) return Error{"the file is over the limit of 64 MiB"};
  if (isLfsPointer(bytes)) return Error{std::string{kUnfetchedLfs}};
  const std::size_t dot = name.rfind('.');
  const std::string type = dot == std::string_view::npos ? "" : lowerCase(name.substr(dot + 1));
  if (type == "png" || type == "bmp" || type == "gif") return decodeWithStb(bytes);
  if (type == "qoi") return decodeQoi(bytes);
  if (type == "dds") return decodeDds(bytes);
  if (type == "jpg" || type == "jpeg") return Error{"the game cannot read JPEG; save it as PNG"};
  if (type == "tga") return Error{"the game cannot read TGA; save it as PNG"};
  return Error{"the game reads only .png, .bmp, .gif, .qoi and .dds images"};
}

Result<Greys> decodeGreys(std::string_view bytes, std::string_view name) {
  constexpr std::uint16_t kToSixteenBits = 257;
  const Result<Image> image = decodeImage(bytes, name);
  if (!image) return image.error();
  Greys greys{image->width, image->height};
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  if (stbi_is_16_bit_from_memory(data, size) == 0) {
    for (const Texel texel : image->texels)
      greys.levels.push_back(static_cast<std::uint16_t>(greyOf(texel) * kToSixteenBits));
    return greys;
  }
  const Decoded fine{stbi_load_16_from_memory(data, size, &greys.width, &greys.height, nullptr, 1),
                     std::free};
  if (!fine) return Error{"the image is damaged or cut short"};
  const auto* levels = static_cast<const std::uint16_t*>(fine.get());
  greys.levels.assign(levels, levels + image->texels.size());
  return greys;
}

std::string encodePng(const Image& image) {
  bool opaque = true;
  for (const Texel texel : image.texels) opaque = opaque && texel.a == 255;
  const int channels = opaque ? 3 : 4;
  std::vector<std::uint8_t> packed(image.texels.size() * channels);
  for (std::size_t index = 0; index < image.texels.size(); ++index) {
    std::memcpy(&packed[index * channels], &image.texels[index], channels);
  }
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, image.width, image.height, channels, packed.data(), 0);
  return bytes;
}

}  // namespace oz
