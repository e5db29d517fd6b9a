#pragma once

#include <span>

#include "scene/legend.hpp"
#include "ui/ui.hpp"

// What is drawn flat over a view: handles, readings, legends and notices.
namespace oz::editor {

// Text on a dark plate. `anchor` is the share of the plate that lies left of and above the point.
// It is kept within `bounds`, and its place is returned.
ScreenRect drawPlate(Vec2 at, Vec2 anchor, std::string_view text, ImU32 colour,
                     const ScreenRect& bounds, float wrapWidth = 0);

// `pointer` is given while it is over this view.
void drawToolMarks(Ui& ui, ViewKind kind, const ScreenRect& rect, const Pointer* pointer);
void drawLegend(std::span<const render::LegendEntry> entries, const ScreenRect& rect);
// The tool's hint, and the notice.
void drawMessages(Ui& ui, const ScreenRect& rect);

}  // namespace oz::editor
