#include "assets/images/image.hpp"

#include "assets/images/textures.hpp"
#include "base/noise.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

using namespace std::string_literals;

std::string littleWords(std::initializer_list<std::uint32_t> words) {
  std::string bytes;
  for (const std::uint32_t word : words) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

std::string ddsFile(std::uint32_t width, std::string_view code, const std::string& data) {
  std::string bytes = "DDS " + littleWords({124, 0, 1, width});
  bytes.resize(76);
  bytes += code.empty() ? littleWords({32, 0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000})
                        : littleWords({32, 4}) + std::string{code};
  bytes.resize(128);
  return bytes + data;
}

// Each is two texels wide: red, then blue.
std::map<std::string, std::string> redAndBlueFiles() {
  const std::string dxt = littleWords({0x001FF800, 0x4});
  return {
      {"a.png", encodePng({2, 1, {{255, 0, 0}, {0, 0, 255}}})},
      {"a.bmp", "BM" + littleWords({62, 0, 54, 40, 2, 1, 0x180001, 0, 8, 0, 0, 0, 0}) +
                    "\0\0\xFF\xFF\0\0\0\0"s},
      {"a.gif", "GIF89a\2\0\1\0\x80\0\0\xFF\0\0\0\0\xFF,\0\0\0\0\2\0\1\0\0\2\2\x44\x0A\0;"s},
      {"a.qoi", "qoif\0\0\0\2\0\0\0\1\3\0\xFE\xFF\0\0\xFE\0\0\xFF\0\0\0\0\0\0\0\1"s},
      {"a.dds", ddsFile(2, "", littleWords({0xFFFF0000, 0xFF0000FF}))},
      {"dxt1.DDS", ddsFile(2, "DXT1", dxt)},
      {"dxt3.dds", ddsFile(2, "DXT3", littleWords({0xFF, 0}) + dxt)},
      {"dxt5.dds", ddsFile(2, "DXT5", littleWords({0xFF, 0}) + dxt)},
  };
}

std::string refusalOf(const std::string& bytes, std::string_view name) {
  const Result<Image> image = decodeImage(bytes, name);
  return image ? "decoded" : image.error().message;
}

TEST_CASE("every format that the game reads decodes to the same texels") {
  for (const auto& [name, bytes] : redAndBlueFiles()) {
    CAPTURE(name);
    const Result<Image> image = decodeImage(bytes, name);
    REQUIRE(image.has_value());
    CHECK(*image == Image{2, 1, {{255, 0, 0}, {0, 0, 255}}});
  }
}

TEST_CASE("formats that the game cannot read are refused by name") {
  CHECK(refusalOf("\xFF\xD8\xFF", "a.JPG").find("JPEG") != std::string::npos);
  CHECK(refusalOf("\xFF\xD8\xFF\xE0", "a.png").find("JPEG") != std::string::npos);
  CHECK(refusalOf("", "a.tga").find("TGA") != std::string::npos);
}

TEST_CASE("a huge image is refused from its header, with the limit's name") {
  std::string png = redAndBlueFiles().at("a.png");
  png.replace(16, 8, "\0\1\0\0\0\1\0\0"s);
  CHECK(refusalOf(png, "a.png").find("16,384 pixels a side") != std::string::npos);
  png.replace(16, 8, "\0\0\x40\0\0\0\x40\0"s);
  CHECK(refusalOf(png, "a.png").find("pixels in all") != std::string::npos);
  CHECK(refusalOf(ddsFile(20'000, "DXT1", ""), "a.dds").find("16,384") != std::string::npos);
  CHECK(refusalOf(ddsFile(16'000, "DXT1", ""), "a.dds").find("cut short") != std::string::npos);
}

TEST_CASE("a damaged image gives a message or a whole picture") {
  for (const auto& [name, whole] : redAndBlueFiles()) {
    for (std::uint32_t at = 0; at < whole.size(); ++at) {
      std::string changed = whole;
      changed[at] = static_cast<char>(hashed(at));
      for (const std::string& bytes : {changed, whole.substr(0, at)}) {
        const Result<Image> image = decodeImage(bytes, name);
        CHECK((image ? static_cast<int>(image->texels.size()) == image->width * image->height
                     : !image.error().message.empty()));
      }
    }
  }
}

TEST_CASE("statistics tell how much of a texture is clear") {
  const Image image{3, 1, {{9, 9, 9, 0}, {0, 0, 0, 30}, {0, 0, 0, 255}}};
  const World world = test::worldOf("", {{"GameData/a.png", encodePng(image)}});
  const auto& stats =
      textureStats(world.assets(), *world.assets().resolve("GameData/a.png", PathUse::Sky));
  REQUIRE(stats.has_value());
  CHECK(stats->clearShare == Approx(1.0 / 3));
  CHECK(stats->mean == Vec4{3, 3, 3, 95});
}

}  // namespace
}  // namespace oz
