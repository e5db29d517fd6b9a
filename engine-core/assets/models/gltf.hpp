#pragma once

// tinygltf as we build it: every file comes through Assets, and images through our own decoders.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
#include <tiny_gltf.h>

#include "assets/assets.hpp"

namespace oz {

struct GltfFile {
  tinygltf::Model model;  // an embedded image holds its file's bytes, not yet decoded
  std::vector<Path> buffers;
};

Result<GltfFile> parseGltf(const Assets& assets, const Path& file);

}  // namespace oz
