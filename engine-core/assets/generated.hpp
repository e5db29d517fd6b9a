#pragma once

#include <string_view>
#include <vector>

#include "assets/image.hpp"

// The textures that we paint ourselves. Each is the same on every run and platform.
namespace oz {

struct GeneratedTexture {
  std::string_view path;  // under GameData/Tex
  Image (*paint)();
};

std::vector<GeneratedTexture> generatedTextures();

// Its two halves: water and sky, and the tiling ground and walls.
std::vector<GeneratedTexture> effectTextures();
std::vector<GeneratedTexture> outdoorTextures();

}  // namespace oz
