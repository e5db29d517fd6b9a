#pragma once

#include "render/passes/view.hpp"

// How entities look in the editor.
namespace oz::render {

// Icons, volumes and links. With the frame's markers off, only the stand-ins of missing models.
Overlay entityMarkers(View& view);

// Outlines, and what only a selected entity shows, such as a light's reach.
Overlay selectionMarkers(View& view);

}  // namespace oz::render
