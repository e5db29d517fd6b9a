#pragma once

#include <optional>
#include <string>

#include "ui/ui.hpp"

namespace oz::editor {

// The file's text. One line at a time is open for typing, so a huge file costs no more than a
// small one. What is typed shows in the views at once, and is one undo step for each line.
class SourcePanel {
 public:
  void draw(Ui& ui);

 private:
  struct Typing {
    ItemId line = ItemId::None;
    std::string text;
    int cursor = 0;
    bool opening = true;  // until the field has the keyboard and its cursor
    int rowsToMove = 0;
    bool joinsUp = false;
  };

  static int onTypingEvent(ImGuiInputTextCallbackData* data);
  void drawLine(Ui& ui, std::size_t place);
  void drawTyping(Ui& ui, std::size_t place, Vec2 at, float width);
  void openLine(Editor& editor, std::size_t place, int cursor);
  void replaceLines(Editor& editor, std::size_t place, std::size_t count, const std::string& text,
                    std::size_t cursor);

  std::optional<Typing> typing_;
  ItemId revealed_ = ItemId::None;
  std::optional<std::size_t> scrollTo_;
  std::size_t anchor_ = 0;
  bool typingDrawn_ = false;
  int openings_ = 0;  // each gets a new field, with none of the last one's state
};

}  // namespace oz::editor
