#pragma once

#include "language/links.hpp"
#include "tools/drags.hpp"

// What scripts join up, in the views.
namespace oz::editor {

// Lines from a teleport to its target, and from a flag's setters to its readers. Those of the
// selection are bold, and show through walls.
render::Overlay linksOverlay(const World& world, const IdSet& selection, const IdSet& hidden);

// The handle's axis is the target's place among the selection's.
DragPtr beginTarget(const Editor& editor, const Handle& handle);

}  // namespace oz::editor
