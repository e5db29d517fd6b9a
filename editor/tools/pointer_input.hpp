#pragma once

#include <string_view>

#include "state/editor.hpp"

// The left button and the wheel, as plain values: all that the tools get from a view.
namespace oz::editor {

void pressPointer(Editor& editor, const Pointer& pointer);
void movePointer(Editor& editor, const Pointer& pointer);
// Ends the drag as one undo step. Enter does the same.
void releasePointer(Editor& editor);
// Zooms to the cursor. With Ctrl it selects what is behind, and in a drag it is the drag's.
void turnWheel(Editor& editor, ViewKind view, const Pointer& pointer, float notches);

// An exact value during a drag.
void typeInDrag(Editor& editor, std::string_view text);
void eraseInDrag(Editor& editor);

// The point under the cursor that orbiting, panning and zooming hold on to.
Vec3 pivotUnder(const Editor& editor, const Pointer& pointer);

// How to use the present tool, in one line.
std::string_view toolHint(const Editor& editor);

}  // namespace oz::editor
