#pragma once

#include "render/passes/view.hpp"

// The views that are made for editing. Each draws into the bound framebuffer, and clears it first.
namespace oz::render {

// Work, Moire, Collision and Reach.
void drawShadedView(View& view);

// An orthographic view: dim faces, a grid, and every edge.
void drawLineView(View& view);

// Tints the selected brushes and meshes. When the selection is too large for wide outlines, also
// outlines the brushes.
void drawSelectionTint(View& view);
inline constexpr std::size_t kMostWideOutlines = 300;

}  // namespace oz::render
