#pragma once

#include "assets/assets.hpp"

// Worlds that come from a package.
namespace oz {

struct UnpackedWorld {
  std::string text;
  AssetsPtr assets;
};

// Lays the entries over the place where the game would look for them. Nothing is written, and the
// world's file stays the package. A message gives the cause alone.
Result<UnpackedWorld> unpackWorld(std::string_view bytes, WorldPlace place,
                                  const FileSourcePtr& files);

// Such a world is read-only: text written to its file would destroy the package.
bool isPackaged(const Assets& assets);

}  // namespace oz
