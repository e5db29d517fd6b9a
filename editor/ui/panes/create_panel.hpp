#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// All that can be placed: kits, shapes and entities.
void drawCreatePanel(Ui& ui);

}  // namespace oz::editor
