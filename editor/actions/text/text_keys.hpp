#pragma once

#include "actions/keys.hpp"
#include "state/text/text_pane.hpp"

namespace oz::editor {

// A key while the pane has the keyboard. False leaves it to the editor's commands.
bool pressTextKey(Editor& editor, TextPane& pane, const KeyPress& press);

}  // namespace oz::editor
