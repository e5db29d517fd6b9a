#pragma once

#include "edit/terrain/placed.hpp"

namespace oz::terrain {

// The loops of a terrain's falls and rivers.
std::vector<std::string> soundLines(const World& world, const Placed& placed);

}  // namespace oz::terrain
