#pragma once

#include "ui/ui.hpp"

// The strips above and below the panes.
namespace oz::editor {

void drawMenus(Ui& ui);
void drawToolbar(Ui& ui);
void drawStatus(Ui& ui);

}  // namespace oz::editor
