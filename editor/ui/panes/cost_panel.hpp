#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// The cost of each group, under the totals.
void drawCostPanel(Ui& ui);
// The totals for the status bar, which end at `end`. Returns where they begin.
float drawCostStatus(Ui& ui, Vec2 end);

}  // namespace oz::editor
