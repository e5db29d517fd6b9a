#pragma once

#include "assets/models/model.hpp"

// Wavefront OBJ, with its MTL files. `bytes` are those of the file.
namespace oz {

Result<Model> readObj(const Assets& assets, const Path& file, std::string_view bytes);

// Its MTL files, and all their maps.
std::vector<NamedFile> filesOfObj(const Assets& assets, const Path& file, std::string_view bytes);

}  // namespace oz
