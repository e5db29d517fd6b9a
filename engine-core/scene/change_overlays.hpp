#pragma once

#include <span>

#include "edit/team/conflicts.hpp"
#include "edit/team/differences.hpp"
#include "scene/overlay.hpp"

// What a comparison and a conflict lay over the world.
namespace oz::render {

inline constexpr Colour kMineColour = rgb(0x4DA6FF);
inline constexpr Colour kTheirsColour = rgb(0xFF9A3D);
Colour colourOf(edit::Difference::Kind kind);

// Which version the picture under it shows. The other's places are ghosts.
enum class Shown : std::uint8_t { Before, After };
void addDifference(Overlay& overlay, const edit::Difference& difference, Shown shown,
                   bool isFocused);
void addConflict(Overlay& overlay, const edit::Conflict& conflict, bool isFocused);

}  // namespace oz::render
