#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "actions/action.hpp"
#include "ui/widgets/theme.hpp"

namespace oz::render {
class Renderer;
}

namespace oz::editor {

struct ScreenRect {
  Vec2 min{0};
  Vec2 max{0};

  Vec2 centre() const { return (min + max) / 2.0F; }
};

// What every panel gets. A panel reads the editor, and asks for changes: they are carried out
// after the frame, so that nothing which another panel is reading goes away under it.
class Ui {
 public:
  explicit Ui(Editor& given) : editor{given} {}

  void later(std::function<void()> change) { changes_.push_back(std::move(change)); }
  void request(Words words);
  // On these items, whatever is selected by then.
  void edit(std::string label, Ids items, Operation operation);
  // The same, while a control is held. Letting go of it makes the undo step.
  void preview(std::string label, Ids items, Operation operation);
  // Returns whether anything was asked for.
  bool endFrame();

  // The text field that has the keyboard. What was typed is given to `commit` once, however the
  // field loses the keyboard, and even if it is no longer drawn.
  struct Field {
    ImGuiID id = 0;
    std::string original;
    std::string text;
    std::function<void(const std::string&)> commit;
    bool drawn = false;
  };
  std::optional<Field> field;
  void commitField();
  // The same, and takes the keyboard from it: before a click in a view, or a key's command.
  void leaveField();
  bool isTyping() const;

  // Notes where the last widget is, so that a test can click it.
  void mark(std::string_view name);
  std::map<std::string, ScreenRect, std::less<>> marks;
  bool keepsMarks = false;

  Editor& editor;
  Fonts fonts;
  render::Renderer* renderer = nullptr;
  std::string offerFilter;      // of the one list of offers that can be open
  float scale = 1;              // pixels to a point
  bool paints = true;           // false on a frame that only takes input
  bool pointerRests = false;    // tooltips wait for this, so that they do not flash by
  bool showsTypedText = false;  // the text pane that has the keyboard keeps it through this frame

 private:
  bool runChanges();

  std::vector<std::function<void()>> changes_;
  bool previewing_ = false;
};

}  // namespace oz::editor
