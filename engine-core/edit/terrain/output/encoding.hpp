#pragma once

#include <span>

#include "assets/images/image.hpp"
#include "base/math.hpp"

// PNG and GLB, written quickly enough to follow a brush.
namespace oz::terrain {

std::string quickPng(const Image& image, bool withAlpha);
// `places` holds a place in the palette for each texel.
std::string palettePng(int width, std::span<const std::uint8_t> places,
                       std::span<const Texel> palette);

// In the world file's axes. cross(b - a, c - a) of a triangle points outward.
struct Shell {
  // The triangles are drawn once for each of these, in order.
  struct Coat {
    std::vector<Vec2> uvs;
    std::string png;
    bool blends = false;
  };

  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<std::uint16_t> indices;
  std::vector<Coat> coats;
};

// `stamp` says what it was made from.
std::string glbOf(std::span<const Shell> shells, std::uint64_t stamp);
// None for a file that glbOf did not write.
std::optional<std::uint64_t> stampOfGlb(std::string_view bytes);

// The same on every platform.
class Checksum {
 public:
  void addBytes(const void* bytes, std::size_t size);
  // For values without padding.
  template <typename... Values>
  void add(const Values&... values) {
    (addBytes(&values, sizeof values), ...);
  }
  std::uint64_t value() const { return sum_; }

 private:
  std::uint64_t sum_ = 1;
};

}  // namespace oz::terrain
