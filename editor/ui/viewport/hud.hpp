#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// Health, gear, objectives, messages and the mapper's aids, over the play-test's picture.
void drawHud(Ui& ui, const ScreenRect& rect);

}  // namespace oz::editor
