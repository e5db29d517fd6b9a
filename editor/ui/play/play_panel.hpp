#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// The flags, variables and events of the play-test, which must exist.
void drawPlayPanel(Ui& ui);

}  // namespace oz::editor
