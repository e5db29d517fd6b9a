#pragma once

#include <compare>
#include <optional>
#include <string>

#include "world/item.hpp"

// Which texture a face shows, and whether the game draws it at all.
namespace oz {

// Every place where the game looks for a face's texture, in its order. Making one reads no file.
struct TextureRequest {
  std::string material;
  std::string facePath;
  int faceSlot = 0;
  std::string brushPath;
  int brushSlot = 0;
  int positionalSlot = 0;
  int automaticSlot = 0;
  Kind shape = Kind::Box;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  auto operator<=>(const TextureRequest&) const = default;
};

struct ResolvedTexture {
  std::optional<Path> file;  // what the game shows with the files at hand; it decodes
  Vec3 tint{1};              // multiplies the texture, or stands alone
  // What the face would show first, if that is not at hand: a path, a material's name, or "slot 2"
  // in a world without its tileset. Empty, with no file, means known to be untextured.
  std::string missing;
};

// The whole brush's: `tex`, or else `texPath`.
const std::string& texturePathOf(const Brush& brush);

TextureRequest textureRequest(const Brush& brush, Face face);

// These may decode images: keep them off the UI thread until the assets have loaded.
ResolvedTexture resolveTexture(const TextureRequest& request, const Assets& assets);
ResolvedTexture resolveTexture(const Brush& brush, Face face, const Assets& assets);

// It has no surface key but a brush-wide texture, slot, scale or offset. The game draws it in one
// call, blended by its texture's alpha; any other brush goes face by face.
bool isPlain(const Brush& brush);

// Not for INVISIBLE faces, proxies, and spheres that are not plain.
bool isDrawn(const Brush& brush, Face face);

}  // namespace oz
