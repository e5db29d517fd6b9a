#pragma once

#include "assets/models/model.hpp"

// glTF, as text or as GLB. `bytes` are those of the file.
namespace oz {

Result<Model> readGltf(const Assets& assets, const Path& file, std::string_view bytes);

// Its buffers and images. Only its JSON need be whole.
std::vector<NamedFile> filesOfGltf(const Assets& assets, const Path& file, std::string_view bytes);

}  // namespace oz
