#pragma once

#include "ui/ui.hpp"

// The controls that lie on and between the views.
namespace oz::editor {

// `split` is the far corner of the first of the four views. Call it before they take input.
void drawViewSplitters(Ui& ui, const ScreenRect& whole, Vec2 split);
// A drawing's name, its look and its depth range.
void drawDrawingBar(Ui& ui, ViewKind kind, const ScreenRect& rect);

}  // namespace oz::editor
