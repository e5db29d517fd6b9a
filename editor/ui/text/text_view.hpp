#pragma once

#include "state/text/text_pane.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

inline constexpr float kTextLineHeight = 18;

ImU32 colourOf(language::Ink ink);

// The picture of a text pane, and its mouse. Only the lines in sight cost anything. Its keys come
// by pressTextKey.
class TextView {
 public:
  // The name is for the marks of tests.
  explicit TextView(std::string_view name) : name_{name} {}

  void draw(Ui& ui, TextPane& pane);

 private:
  // Where things are on this frame.
  struct Layout {
    ScreenRect window;
    Vec2 origin{0};  // of the first cell of the first line
    float gutter = 0;
    float cell = 0;
    std::size_t firstLine = 0;
    std::size_t endLine = 0;

    Vec2 cornerOf(const Text& text, Point point) const;
    Point pointAt(const Text& text, Vec2 pixel) const;
  };
  enum class Grip : std::uint8_t { None, ByCharacter, ByWord, ByLine };

  void followProblems(const Editor& editor, const Text& text);
  std::span<const language::Problem> problemsOn(std::size_t line) const;
  Layout layOut(TextPane& pane, const Text& text);
  void press(Ui& ui, TextPane& pane, const Layout& layout);
  void takeMouse(Ui& ui, TextPane& pane, const Layout& layout);
  void showHelp(Ui& ui, const TextPane& pane, const Layout& layout) const;
  void drawBeneath(const Editor& editor, const TextPane& pane, const Layout& layout,
                   std::size_t line) const;
  void drawProblems(const Ui& ui, const Text& text, const Layout& layout, std::size_t line) const;
  void drawGutter(Ui& ui, const TextPane& pane, const Layout& layout) const;

  std::string_view name_;
  Path file_;
  std::size_t widestLine_ = 0;  // in cells, of those that have been in sight
  Grip grip_ = Grip::None;
  Range gripped_;
  int clicks_ = 0;
  double clickedAt_ = 0;
  std::vector<language::Problem> problems_;
  std::weak_ptr<const check::Report> problemsOf_;
  std::uint64_t problemsRevision_ = 0;
};

}  // namespace oz::editor
