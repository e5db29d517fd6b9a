#pragma once

#include "edit/kits/kit.hpp"
#include "tools/drags.hpp"

namespace oz::editor {

// What the kit tool places, with its options and no points yet.
edit::Kit chosenKit(const Editor& editor);
void chooseKit(Editor& editor, const edit::Kit& kit);

DragPtr beginKit(Editor& editor, const Pointer& pointer);

}  // namespace oz::editor
