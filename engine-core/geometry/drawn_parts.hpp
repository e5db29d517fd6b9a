#pragma once

#include <span>

#include "assets/models/model.hpp"
#include "world/item.hpp"

// Brushes and props as textured triangles, to be merged into a model or drawn small.
namespace oz {

// Whether a model would look as the item does: it is opaque, lit and still, and its files are at
// hand.
bool fitsInModel(const Item& item, const Assets& assets);

// Adds its triangles, where they are in the world, to the part that has their texture and colour.
void addDrawnParts(std::vector<ModelPart>& parts, const Item& item, const Assets& assets,
                   const Profile& profile);

// Seen from above one corner, on a clear ground. It needs no GPU.
Image portraitOf(std::span<const ModelPart> parts, int side);
// Of a model or an Ozone file. Any other is read as an image.
Result<Image> pictureOf(const Assets& assets, const Path& file, int side);

}  // namespace oz
