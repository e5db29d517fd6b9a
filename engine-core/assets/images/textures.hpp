#pragma once

#include <optional>
#include <vector>

#include "assets/images/image.hpp"
#include "base/math.hpp"

namespace oz {

// What the checks need to know of a texture, without its texels.
struct TextureStats {
  int width = 0;
  int height = 0;
  float clearShare = 0;  // of texels with alpha 0
  Vec4 mean{0};          // red, green, blue and alpha, from 0 to 255

  // The variance of the shown luma that averaging over blocks takes away, for each pair of powers
  // of two. An image of another size is resampled first.
  int levelsU = 0;
  int levelsV = 0;
  std::vector<float> lostByLevel;  // [v * levelsU + u]

  // That variance for one pixel's footprint, given in repeats of the texture.
  float lost(Vec2 footprint) const;
};

TextureStats measureTexture(const Image& image);

// Also tells whether the file decodes, and if not, why. Remembered.
const Result<TextureStats>& textureStats(const Assets& assets, const Path& file);

// The .png files in the world's oztex/tileset, in the game's order. None is decoded.
const std::vector<Path>& tilesetFiles(const Assets& assets);

// Slots count from 1, and a file that fails to decode takes none. Only files up to this one are
// decoded.
const std::optional<Path>& tilesetSlot(const Assets& assets, int slot);

// Every slot, from the first.
const std::vector<Path>& tileset(const Assets& assets);

// The diffuse image that GameData/Materials/<name>.ozmat names, as written.
const std::optional<std::string>& materialDiffuse(const Assets& assets, const std::string& name);

}  // namespace oz
