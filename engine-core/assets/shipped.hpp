#pragma once

#include "assets/sources/file_source.hpp"

// The maps and textures that come with the editor.
namespace oz {

Path shippedRoot();

// For a path as a world writes it, under GameData/Tex. Null for any other.
FileBytes shippedTexture(std::string_view written);

}  // namespace oz
