#pragma once

#include "assets/images/image.hpp"

namespace oz {

// The first level of a DDS file: DXT1, DXT3, DXT5, or 16, 24 or 32 bits a texel.
Result<Image> decodeDds(std::string_view bytes);

// Refuses a size over the limits, by name. Decoders ask before they allocate.
Result<void> checkImageSize(std::int64_t width, std::int64_t height);

}  // namespace oz
