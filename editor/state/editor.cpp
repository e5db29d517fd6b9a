#include "state/editor.hpp"

#include "base/text.hpp"
#include "state/background.hpp"
#include "state/play_test.hpp"

namespace oz::editor {

Editor::Editor(Host given, Settings initial)
    : host{std::move(given)},
      settings{std::move(initial)},
      background{std::make_unique<Background>(host)} {}

Editor::~Editor() = default;

void log(Editor& editor, Level level, std::string text, ItemId item) {
  constexpr std::size_t kMostLogEntries = 5000;
  editor.log.push_back({level, std::move(text), item});
  if (editor.log.size() > kMostLogEntries) editor.log.pop_front();
}

void say(Editor& editor, Level level, const std::string& text) {
  constexpr double kNoteSeconds = 3;
  constexpr double kProblemSeconds = 7;
  log(editor, level, text);
  editor.notice = {level, text, level == Level::Note ? kNoteSeconds : kProblemSeconds};
}

void sayWithRemarks(Editor& editor, const std::string& text, std::span<const std::string> remarks) {
  if (remarks.empty()) return say(editor, Level::Note, text);
  for (const std::string& remark : remarks) log(editor, Level::Warning, remark);
  say(editor, Level::Warning, text + ", with " + counted(remarks.size(), "remark") + " in the log");
}

bool succeeded(Editor& editor, const Result<void>& result) {
  if (!result) say(editor, Level::Error, result.error().message);
  return result.has_value();
}

bool cancelDrag(Editor& editor) {
  if (!editor.tools.drag) return false;
  editor.tools.drag.reset();
  editor.workspace.cancelPreview();
  return true;
}

}  // namespace oz::editor
