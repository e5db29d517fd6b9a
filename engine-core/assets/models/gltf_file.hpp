#pragma once

// tinygltf as we build it: every file comes through Assets, and images through our own decoders.
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
#include <tiny_gltf.h>

#include "assets/models/model.hpp"

namespace oz {

struct GltfFile {
  tinygltf::Model model;  // an embedded image holds its file's bytes, not yet decoded
  std::vector<NamedFile> buffers;
};

Result<GltfFile> parseGltf(const Assets& assets, const Path& file, std::string_view bytes);

// The bytes of a `data:` URI of any media type; none for another URI.
std::optional<std::string> embeddedBytes(std::string_view uri);

// The file that any other URI in this model means.
NamedFile fileOfUri(const Assets& assets, const Path& model, std::string_view uri);

}  // namespace oz
