#pragma once

#include "ui/ui.hpp"

namespace oz::editor {

// The game root's worlds and portals as a graph.
void drawCampaignPanel(Ui& ui);

// The open world's verdict, ending at `end` in the status bar. Returns where the next part may end.
float drawVerdict(Ui& ui, Vec2 end);

}  // namespace oz::editor
