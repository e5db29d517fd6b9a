#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// A row of pictures. A click starts a new world from that landform.
void drawStartChoices(Ui& ui);

}  // namespace oz::editor
