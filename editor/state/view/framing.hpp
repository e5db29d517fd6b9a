#pragma once

#include "state/editor.hpp"

namespace oz::editor {

// Frames the region from where the target can be seen: of a few directions, beginning with the
// present one, it takes the first that no wall or roof blocks. The selection blocks nothing.
void frameInSight(Editor& editor, const Aabb& region, Vec3 target);

}  // namespace oz::editor
