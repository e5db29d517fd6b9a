#include "edit/terrain/output/encoding.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <bit>
#include <charconv>
#include <cstring>

#include "base/text.hpp"

namespace oz::terrain {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kStampStart = R"("generator":"OzEdit terrain","extras":{"stamp":")";

enum class PngType : std::uint8_t { Rgb = 2, Palette = 3, Rgba = 6 };

void appendWord(std::string& bytes, std::size_t value, std::endian order) {
  for (unsigned byte = 0; byte < 4; ++byte)
    bytes += static_cast<char>(value >> 8 * (order == std::endian::big ? 3 - byte : byte));
}

void appendPngChunk(std::string& png, std::string_view type, std::string_view data) {
  appendWord(png, data.size(), std::endian::big);
  const std::size_t start = png.size();
  png.append(type).append(data);
  appendWord(png, crc32_z(0, reinterpret_cast<const Bytef*>(&png[start]), png.size() - start),
             std::endian::big);
}

std::string pngStart(int width, std::size_t height, PngType type) {
  std::string header;
  appendWord(header, width, std::endian::big);
  appendWord(header, height, std::endian::big);
  header += {8, static_cast<char>(type), 0, 0, 0};
  std::string png = "\x89PNG\r\n\x1A\n";
  appendPngChunk(png, "IHDR", header);
  return png;
}

// Seeking runs alone is several times as fast as seeking matches, and loses little on ground.
std::string withPngRows(std::string png, std::vector<std::uint8_t>& rows) {
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK)
    throw std::bad_alloc{};
  stream.next_in = rows.data();
  stream.avail_in = static_cast<uInt>(rows.size());
  std::string packed(deflateBound(&stream, stream.avail_in), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  appendPngChunk(png, "IDAT", packed);
  appendPngChunk(png, "IEND", "");
  return png;
}

class GlbWriter {
 public:
  void add(const Shell& shell) {
    constexpr int kFloat = 5126;
    constexpr int kShort = 5123;
    if (shell.indices.empty()) return;
    const std::size_t count = shell.positions.size();
    // Swapping y and z is a mirror, so the triangles turn the other way.
    const auto yUp = [](std::vector<Vec3> vectors) {
      for (Vec3& vector : vectors) std::swap(vector.y, vector.z);
      return vectors;
    };
    std::vector<std::uint16_t> indices = shell.indices;
    for (std::size_t at = 0; at < indices.size(); at += 3) std::swap(indices[at], indices[at + 2]);
    const std::vector<Vec3> positions = yUp(shell.positions);
    Aabb bounds{positions.front(), positions.front()};
    for (const Vec3 position : positions) bounds = merged(bounds, {position, position});

    const std::size_t places = addAccessor(
        addView(positions, kForVertices), kFloat, count,
        fmt::format(R"("VEC3","min":{},"max":{})", listOf(bounds.min), listOf(bounds.max)));
    const std::size_t normals =
        addAccessor(addView(yUp(shell.normals), kForVertices), kFloat, count, R"("VEC3")");
    const std::size_t corners =
        addAccessor(addView(indices, kForIndices), kShort, indices.size(), R"("SCALAR")");
    for (const Shell::Coat& coat : shell.coats) {
      const std::size_t uvs =
          addAccessor(addView(coat.uvs, kForVertices), kFloat, count, R"("VEC2")");
      const std::size_t own = parts_.size();
      parts_.push_back(fmt::format(
          R"({{"attributes":{{"POSITION":{},"NORMAL":{},"TEXCOORD_0":{}}},"indices":{},"material":{}}})",
          places, normals, uvs, corners, own));
      materials_.push_back(fmt::format(
          R"({{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":{}}},"metallicFactor":0}},"alphaMode":"{}"}})",
          own, coat.blends ? "BLEND" : "OPAQUE"));
      textures_.push_back(fmt::format(R"({{"source":{},"sampler":0}})", own));
      images_.push_back(
          fmt::format(R"({{"bufferView":{},"mimeType":"image/png"}})", addView(coat.png, "")));
    }
  }

  std::string finish(std::uint64_t stamp) const {
    constexpr std::size_t kHeaders = 28;
    std::string json = fmt::format(
        R"({{"asset":{{"version":"2.0",{}{:016x}"}}}},"scene":0,"scenes":[{{"nodes":[0]}}],)"
        R"("nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{}]}}],"materials":[{}],"textures":[{}],)"
        R"("samplers":[{{"magFilter":9728,"minFilter":9728}}],"images":[{}],"accessors":[{}],)"
        R"("bufferViews":[{}],"buffers":[{{"byteLength":{}}}]}})",
        kStampStart, stamp, join(parts_, ","), join(materials_, ","), join(textures_, ","),
        join(images_, ","), join(accessors_, ","), join(views_, ","), data_.size());
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string glb = "glTF";
    for (const std::size_t word :
         {std::size_t{2}, kHeaders + json.size() + data_.size(), json.size()})
      appendWord(glb, word, std::endian::little);
    glb.append("JSON").append(json);
    appendWord(glb, data_.size(), std::endian::little);
    return glb.append("BIN\0", 4).append(data_);
  }

 private:
  static constexpr std::string_view kForVertices = R"(,"target":34962)";
  static constexpr std::string_view kForIndices = R"(,"target":34963)";

  static std::string listOf(DVec3 vector) {
    return fmt::format("[{},{},{}]", vector.x, vector.y, vector.z);
  }

  template <typename Values>
  std::size_t addView(const Values& values, std::string_view target) {
    const std::size_t size = values.size() * sizeof values[0];
    views_.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})",
                                 data_.size(), size, target));
    data_.append(reinterpret_cast<const char*>(values.data()), size);
    data_.resize((data_.size() + 3) / 4 * 4);
    return views_.size() - 1;
  }

  std::size_t addAccessor(std::size_t view, int component, std::size_t count,
                          std::string_view type) {
    accessors_.push_back(
        fmt::format(R"({{"bufferView":{},"componentType":{},"count":{},"type":{}}})", view,
                    component, count, type));
    return accessors_.size() - 1;
  }

  std::string data_;
  std::vector<std::string> parts_;
  std::vector<std::string> materials_;
  std::vector<std::string> textures_;
  std::vector<std::string> images_;
  std::vector<std::string> accessors_;
  std::vector<std::string> views_;
};

}  // namespace

std::string quickPng(const Image& image, bool withAlpha) {
  constexpr std::uint8_t kFromTheLeft = 1;
  std::vector<std::uint8_t> rows(image.texels.size() * (withAlpha ? 4 : 3) + image.height);
  std::uint8_t* next = rows.data();
  for (int y = 0; y < image.height; ++y) {
    *next++ = kFromTheLeft;
    Texel left{0, 0, 0, 0};
    for (const Texel texel : std::span{&image.at(0, y), static_cast<std::size_t>(image.width)}) {
      *next++ = static_cast<std::uint8_t>(texel.r - left.r);
      *next++ = static_cast<std::uint8_t>(texel.g - left.g);
      *next++ = static_cast<std::uint8_t>(texel.b - left.b);
      if (withAlpha) *next++ = static_cast<std::uint8_t>(texel.a - left.a);
      left = texel;
    }
  }
  return withPngRows(pngStart(image.width, image.height, withAlpha ? PngType::Rgba : PngType::Rgb),
                     rows);
}

std::string palettePng(int width, std::span<const std::uint8_t> places,
                       std::span<const Texel> palette) {
  std::string png = pngStart(width, places.size() / width, PngType::Palette);
  std::string colours;
  std::string alphas;
  for (const Texel texel : palette) {
    colours += {static_cast<char>(texel.r), static_cast<char>(texel.g), static_cast<char>(texel.b)};
    alphas += static_cast<char>(texel.a);
  }
  appendPngChunk(png, "PLTE", colours);
  appendPngChunk(png, "tRNS", alphas);
  std::vector<std::uint8_t> rows;
  for (auto row = places.begin(); row != places.end(); row += width) {
    rows.push_back(0);
    rows.insert(rows.end(), row, row + width);
  }
  return withPngRows(std::move(png), rows);
}

std::string glbOf(std::span<const Shell> shells, std::uint64_t stamp) {
  GlbWriter writer;
  for (const Shell& shell : shells) writer.add(shell);
  return writer.finish(stamp);
}

std::optional<std::uint64_t> stampOfGlb(std::string_view bytes) {
  constexpr std::size_t kStart = 200;
  constexpr int kHexadecimal = 16;
  const std::size_t at = bytes.substr(0, kStart).find(kStampStart);
  if (at == std::string_view::npos) return std::nullopt;
  std::uint64_t stamp = 0;
  std::from_chars(bytes.data() + at + kStampStart.size(), bytes.data() + bytes.size(), stamp,
                  kHexadecimal);
  return stamp;
}

void Checksum::addBytes(const void* bytes, std::size_t size) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
  const auto mixIn = [&](std::uint64_t word) { sum_ = std::rotl((sum_ ^ word) * kOdd, 29); };
  const auto* next = static_cast<const unsigned char*>(bytes);
  for (std::uint64_t word = 0; size >= sizeof word; size -= sizeof word, next += sizeof word) {
    std::memcpy(&word, next, sizeof word);
    mixIn(word);
  }
  std::uint64_t rest = size;
  for (std::size_t at = 0; at < size; ++at) rest = rest << 8U | next[at];
  mixIn(rest);
}

}  // namespace oz::terrain
