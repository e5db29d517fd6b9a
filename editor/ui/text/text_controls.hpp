#pragma once

#include "state/text/text_pane.hpp"
#include "ui/ui.hpp"

// What stands round a text, or comes up over it.
namespace oz::editor {

inline constexpr const char* kTextMenu = "text menu";
inline constexpr const char* kFixMenu = "fix menu";

// Beside the tabs: the outline, the search, and the pane's height.
void drawTextButtons(Ui& ui, TextPane& pane);
void drawSearchBar(Ui& ui, TextPane& pane);

// In a corner of the window that the caret is not in.
void drawUsage(Ui& ui, const TextPane& pane, const ScreenRect& window, Vec2 caret);
// Under the line that has this corner. Returns whether the pointer is over it.
bool drawCompletion(Ui& ui, TextPane& pane, Vec2 corner);
// The problems are those of the caret's line.
void drawTextMenus(Ui& ui, TextPane& pane, std::span<const language::Problem> problems,
                   Vec2 underCaret);

}  // namespace oz::editor
