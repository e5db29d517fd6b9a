#include "state/editor.hpp"

#include "base/text.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "state/text/text_pane.hpp"

namespace oz::editor {

Editor::Editor(Host given, Settings initial)
    : host{std::move(given)},
      settings{std::move(initial)},
      texts{std::make_unique<TextPanes>()},
      followers{std::make_unique<Followers>(host)} {}

Editor::~Editor() = default;

void log(Editor& editor, LogLevel level, std::string text, ItemId item) {
  constexpr std::size_t kMostLogEntries = 5000;
  editor.log.push_back({level, std::move(text), item});
  if (editor.log.size() > kMostLogEntries) editor.log.pop_front();
}

void say(Editor& editor, LogLevel level, const std::string& text) {
  constexpr double kNoteSeconds = 3;
  constexpr double kProblemSeconds = 7;
  log(editor, level, text);
  editor.notice = {level, text, level == LogLevel::Note ? kNoteSeconds : kProblemSeconds};
}

void sayWithRemarks(Editor& editor, const std::string& text, std::span<const std::string> remarks) {
  if (remarks.empty()) return say(editor, LogLevel::Note, text);
  for (const std::string& remark : remarks) log(editor, LogLevel::Warning, remark);
  say(editor, LogLevel::Warning,
      text + ", with " + counted(remarks.size(), "remark") + " in the log");
}

bool succeeded(Editor& editor, const Result<void>& result) {
  if (!result) say(editor, LogLevel::Error, result.error().message);
  return result.has_value();
}

bool cancelDrag(Editor& editor) {
  if (!editor.tools.drag) return false;
  editor.tools.drag.reset();
  editor.workspace.cancelPreview();
  return true;
}

}  // namespace oz::editor
