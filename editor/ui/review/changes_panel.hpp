#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// The conflicts of a merge while there are any, and else the changes since a commit.
void drawChangesPanel(Ui& ui);
std::string changesTabTitle(const Editor& editor);

}  // namespace oz::editor
