#pragma once

#include <string_view>
#include <vector>

#include "assets/images/image.hpp"

// The textures that we paint ourselves. Each is the same on every run and platform.
namespace oz {

struct GeneratedTexture {
  std::string_view path;  // under GameData/Tex
  Image (*paint)();
  bool tilesDown = true;  // false for one with a top and a foot; all tile sideways
};

std::vector<GeneratedTexture> generatedTextures();

// Its families: water and sky; tiling ground and walls; crags, boughs and patches; the distance.
std::vector<GeneratedTexture> effectTextures();
std::vector<GeneratedTexture> outdoorTextures();
std::vector<GeneratedTexture> sceneryTextures();
std::vector<GeneratedTexture> backdropTextures();

}  // namespace oz
