#include "assets/images/textures.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz {
namespace {

constexpr unsigned kLongestMeasuredSide = 2048;

struct LumaGrid {
  int width = 0;
  int height = 0;
  std::vector<float> values;
};

LumaGrid shownLuma(const Image& image) {
  std::array<float, 256> shown{};
  for (std::size_t level = 0; level < shown.size(); ++level) {
    shown[level] = 255 * std::pow(static_cast<float>(level) / 255, 1 / 2.2F);
  }
  const auto sideFor = [](int side) {
    return static_cast<int>(
        std::min(std::bit_ceil(static_cast<unsigned>(side)), kLongestMeasuredSide));
  };
  LumaGrid grid{sideFor(image.width), sideFor(image.height), {}};
  grid.values.reserve(static_cast<std::size_t>(grid.width) * grid.height);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const Texel texel = image.at(x * image.width / grid.width, y * image.height / grid.height);
      grid.values.push_back(0.299F * shown[texel.r] + 0.587F * shown[texel.g] +
                            0.114F * shown[texel.b]);
    }
  }
  return grid;
}

double varianceOf(const LumaGrid& grid) {
  double sum = 0;
  double squares = 0;
  for (const double value : grid.values) {
    sum += value;
    squares += value * value;
  }
  const auto count = static_cast<double>(grid.values.size());
  return squares / count - (sum / count) * (sum / count);
}

// Averages each value with the one `step` further on: 1 halves the width, the width the height.
void averagePairs(std::vector<float>& values, std::size_t step) {
  std::size_t kept = 0;
  for (std::size_t first = 0; first < values.size(); first += 2 * step) {
    for (std::size_t at = first; at < first + step; ++at) {
      values[kept++] = (values[at] + values[at + step]) / 2;
    }
  }
  values.resize(kept);
}

void fillLostTable(TextureStats& stats, LumaGrid rows) {
  const double whole = varianceOf(rows);
  stats.levelsU = std::countr_zero(static_cast<unsigned>(rows.width)) + 1;
  stats.levelsV = std::countr_zero(static_cast<unsigned>(rows.height)) + 1;
  for (int v = 0; v < stats.levelsV; ++v) {
    if (v > 0) averagePairs(rows.values, rows.width);
    LumaGrid blocks = rows;
    for (int u = 0; u < stats.levelsU; ++u) {
      if (u > 0) averagePairs(blocks.values, 1);
      stats.lostByLevel.push_back(static_cast<float>(std::max(0.0, whole - varianceOf(blocks))));
    }
  }
}

// The layout of a material file is unconfirmed, so any `diffuse ... path` line is taken.
std::optional<std::string> diffuseIn(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (!containsIgnoringCase(line, "diffuse")) continue;
    const std::string spaced = replaceAll(replaceAll(line, "=", " "), "\"", " ");
    for (const std::string_view word : splitAtSpaces(spaced)) {
      if (isImageName(word)) return std::string{word};
    }
  }
  return {};
}

}  // namespace

float TextureStats::lost(Vec2 footprint) const {
  const Vec2 last{levelsU - 1, levelsV - 1};
  const auto levelOf = [](float repeats, float top) {
    return repeats > 0 ? std::clamp(top + std::log2(repeats), 0.0F, top) : 0.0F;
  };
  const Vec2 level{levelOf(footprint.x, last.x), levelOf(footprint.y, last.y)};
  const Vec2 low = glm::floor(level);
  const Vec2 high = glm::min(low + 1.0F, last);
  const Vec2 part = level - low;
  const auto at = [&](float u, float v) {
    return lostByLevel[static_cast<std::size_t>(v) * levelsU + static_cast<std::size_t>(u)];
  };
  return glm::mix(glm::mix(at(low.x, low.y), at(high.x, low.y), part.x),
                  glm::mix(at(low.x, high.y), at(high.x, high.y), part.x), part.y);
}

TextureStats measureTexture(const Image& image) {
  TextureStats stats{.width = image.width, .height = image.height};
  glm::dvec4 sum{0};
  double clear = 0;
  for (const Texel texel : image.texels) {
    sum += glm::dvec4{texel.r, texel.g, texel.b, texel.a};
    if (texel.a == 0) ++clear;
  }
  const auto count = static_cast<double>(image.texels.size());
  stats.mean = sum / count;
  stats.clearShare = static_cast<float>(clear / count);
  fillLostTable(stats, shownLuma(image));
  return stats;
}

const Result<TextureStats>& textureStats(const Assets& assets, const Path& file) {
  return assets.remember<Result<TextureStats>>(
      "texture:" + pathText(file), [&]() -> Result<TextureStats> {
        const Result<Image> image = readImage(assets, file);
        if (!image) return image.error();
        return measureTexture(*image);
      });
}

const std::vector<Path>& tilesetFiles(const Assets& assets) {
  return assets.remember<std::vector<Path>>("tileset files", [&] {
    std::vector<Path> files;
    if (assets.place().folder.empty()) return files;
    const Path folder = assets.place().folder / "oztex" / "tileset";
    for (const FolderEntry& entry : assets.list(folder)) {
      if (entry.isFolder || !lowerCase(entry.name).ends_with(".png")) continue;
      files.push_back(folder / pathFromText(entry.name));
    }
    return files;
  });
}

const std::optional<Path>& tilesetSlot(const Assets& assets, int slot) {
  const auto find = [&]() -> std::optional<Path> {
    const std::vector<Path>& files = tilesetFiles(assets);
    if (slot < 1 || static_cast<std::size_t>(slot) > files.size()) return {};
    int taken = 0;
    for (const Path& file : files) {
      if (textureStats(assets, file) && ++taken == slot) return file;
    }
    return {};
  };
  return assets.remember<std::optional<Path>>("slot:" + std::to_string(slot), find);
}

const std::vector<Path>& tileset(const Assets& assets) {
  return assets.remember<std::vector<Path>>("tileset", [&] {
    std::vector<Path> slots;
    for (const Path& file : tilesetFiles(assets)) {
      if (textureStats(assets, file)) slots.push_back(file);
    }
    return slots;
  });
}

const std::optional<std::string>& materialDiffuse(const Assets& assets, const std::string& name) {
  const auto find = [&]() -> std::optional<std::string> {
    const auto file = assets.resolve(materialPath(name), PathUse::Sky);
    if (!file) return {};
    const Result<std::string> text = assets.read(*file);
    return text ? diffuseIn(*text) : std::nullopt;
  };
  return assets.remember<std::optional<std::string>>("material:" + name, find);
}

}  // namespace oz
