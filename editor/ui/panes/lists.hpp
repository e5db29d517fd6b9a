#pragma once

#include "ui/ui.hpp"

// The History and Log panels.
namespace oz::editor {

void drawHistory(Ui& ui);
void drawLog(Ui& ui);

}  // namespace oz::editor
