#pragma once

#include "assets/models/model.hpp"
#include "geometry/moire.hpp"

// The moire metric for a model's part, which is taken for one square face.
namespace oz {

struct PartTiling {
  float side = 0;  // at scale 1
  float repeats = 0;
  bool isTextured = false;
  std::optional<TextureStats>
      texture;  // measured only where the repeats are dense enough to matter
};

PartTiling tilingOf(const ModelPart& part);
// `replacement` is the texture of a line's tex=. None for a part that has no texture.
std::optional<FaceMoire> measurePart(const PartTiling& tiling, float scale,
                                     const TextureStats* replacement = nullptr);

}  // namespace oz
