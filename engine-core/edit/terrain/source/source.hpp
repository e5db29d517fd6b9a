#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "edit/terrain/source/grid.hpp"

// What a terrain is made from: heights, paint, and the curves and lakes that lie over them. Places
// are measured from its lowest corner. docs/terrain.md describes the file.
namespace oz::terrain {

inline constexpr int kSourceVersion = 1;
inline constexpr std::string_view kSourceExtension = ".ozterrain";
inline constexpr int kLeastSide = 8;
// The game's budget is 100 meshes.
inline constexpr int kLongestSide = 512;
inline constexpr float kMostHeight = 500;        // up or down
inline constexpr std::size_t kMostCurves = 200;  // and as many lakes
inline constexpr std::size_t kMostCurvePoints = 200;
inline constexpr Span kCurveWidths{1, 60};
inline constexpr Span kCurveSizes{0.3F, 60};

// The materials come first. A hole or a ledge belongs to the cell of its point. Shade is what
// stood on the ground cast on it when the light was last baked.
enum class Layer : std::uint8_t { Grass, Dirt, Rock, Sand, Snow, Hole, Ledge, Shade };
inline constexpr std::size_t kMaterialCount = 5;
inline constexpr std::array<std::string_view, 8> kLayerNames{"grass", "dirt", "rock",  "sand",
                                                             "snow",  "hole", "ledge", "shade"};

enum class Climate : std::uint8_t { Green, Desert, Winter };
inline constexpr std::array<std::string_view, 3> kClimateNames{"green", "desert", "winter"};

enum class CurveKind : std::uint8_t { River, Trail, Cliff, Wall };
inline constexpr std::array<std::string_view, 4> kCurveNames{"river", "trail", "cliff", "wall"};

template <typename Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

template <typename Enum>
std::string_view nameOf(std::span<const std::string_view> names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}

struct CurvePoint {
  Vec2 at{0};
  float width = 0;

  bool operator==(const CurvePoint&) const = default;
};

struct Curve {
  CurveKind kind = CurveKind::River;
  float size = 0;  // a river's depth; a cliff's or a wall's height
  std::vector<CurvePoint> points;

  bool operator==(const Curve&) const = default;
};

float usualWidth(CurveKind kind);
float usualSize(CurveKind kind);

struct Lake {
  Vec2 at{0};
  float level = 0;

  bool operator==(const Lake&) const = default;
};

struct Source {
  Field heights;
  std::array<Field, kLayerNames.size()> layers;  // from 0 to 1
  std::vector<Curve> curves;
  std::vector<Lake> lakes;
  std::optional<float> sea;  // its level
  std::optional<float> snowLine;
  Climate climate = Climate::Green;
  bool closed = true;
  // Ground this near the edge gets no floor while no walk leads to it.
  float scenery = 0;
  Vec3 sun{0, 0, 1};  // the way to it
  std::uint32_t seed = 1;
  bool sounds = true;  // of its rivers and their falls

  Cell cells() const { return heights.size() - 1; }
  Field& layer(Layer which) { return layers[static_cast<std::size_t>(which)]; }
  const Field& layer(Layer which) const { return layers[static_cast<std::size_t>(which)]; }
  bool operator==(const Source&) const = default;
};

Source flatSource(Cell cells);
Result<void> checkSize(DVec2 size);

// As its file keeps it: in hundredths, and within the limits.
Source rounded(Source source);
std::string sourceText(const Source& source);
// `name` leads the message.
Result<Source> parseSource(std::string_view text, std::string_view name);

}  // namespace oz::terrain
