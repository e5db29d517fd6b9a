#pragma once

#include <memory>

#include "state/editor.hpp"
#include "tools/gizmo.hpp"

// The kinds of drag. Each begins at a press; none comes back where there is nothing to do.
namespace oz::editor {

using DragPtr = std::unique_ptr<Drag>;

// A click selects. Once the pointer moves, it is a move, a face's move or a rectangle.
DragPtr beginSelect(Editor& editor, const Pointer& pointer);
// With Ctrl, a move takes copies.
DragPtr beginHandle(Editor& editor, const Handle& handle, const Pointer& pointer);
// Without a handle: on the level, or with Alt up and down; in a drawing, in its plane.
// An entity that stands on a floor follows the floors.
DragPtr beginFreeMove(Editor& editor, DVec3 grabbed, const Pointer& pointer);

// The box, cylinder and cut tools.
DragPtr beginRectangle(Editor& editor, const Pointer& pointer);
DragPtr beginSplit(Editor& editor, const Pointer& pointer);
DragPtr beginRuler(Editor& editor, const Pointer& pointer);
DragPtr beginPaint(Editor& editor, const Pointer& pointer);
DragPtr beginEntity(Editor& editor, const Pointer& pointer);
DragPtr beginLink(Editor& editor, const Pointer& pointer);
DragPtr beginScale(const Editor& editor, const Handle& handle, const Pointer& pointer);
DragPtr beginScenery(const Pointer& pointer);
// Places what was chosen in the library.
DragPtr beginThing();

// Previews the operation, and tells the user beside the pointer if it cannot be done.
void previewDrag(Editor& editor, Guides& guides, const std::string& label,
                 const Operation& operation);

}  // namespace oz::editor
