#pragma once

#include <vector>

#include "state/editor.hpp"

// Which views show, and where. Places are in points from the corner of their room.
namespace oz::editor {

inline constexpr float kViewGap = 4;

struct PlacedView {
  ViewKind kind = ViewKind::Perspective;
  Vec2 min{0};
  Vec2 max{0};
};

// One view, or all four with the 3D view first.
std::vector<PlacedView> layOutViews(const Editor& editor, Vec2 room);

bool wantsFullScreen(const Editor& editor);
// With no menu, pane or status bar.
bool showsOnlyTheGame(const Editor& editor);

std::string_view nameOf(ViewKind kind);

}  // namespace oz::editor
