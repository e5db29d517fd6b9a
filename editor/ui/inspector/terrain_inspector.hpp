#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// The terrain tools' palette, or the selected terrain. Returns whether that is all there is to
// show.
bool drawTerrainInspector(Ui& ui);

}  // namespace oz::editor
