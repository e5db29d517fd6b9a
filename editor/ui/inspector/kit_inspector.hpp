#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// The options of the kit tool, or of the kit that the selection belongs to. True when they are all
// that the inspector should show: a part of a kit has its own rows too.
bool drawKitInspector(Ui& ui);

}  // namespace oz::editor
