#include "ui/panes/lists.hpp"

#include <fmt/core.h>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

void goToStep(Editor& editor, std::size_t done) {
  Workspace& workspace = editor.workspace;
  cancelDrag(editor);
  while (workspace.history().stepsDone() > done && workspace.undo()) {
  }
  while (workspace.history().stepsDone() < done && workspace.redo()) {
  }
}

std::string whatChanged(const edit::History::Step& step) {
  const std::vector<Delta::Placed>& lines =
      step.delta.added.empty() ? step.delta.removed : step.delta.added;
  if (lines.empty())
    return step.files.empty() ? "" : printable(pathText(step.files.begin()->first.filename()));
  return lines.size() == 1 ? fmt::format("line {}", lines.front().index + 1)
                           : counted(lines.size(), "line");
}

// True once for each new value, which this window remembers.
bool isNewValue(const char* name, std::size_t value) {
  int& last = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name), -1);
  return std::exchange(last, static_cast<int>(value)) != static_cast<int>(value);
}

}  // namespace

void drawHistory(Ui& ui) {
  const edit::History& history = ui.editor.workspace.history();
  const std::size_t done = history.stepsDone();
  const auto drawRow = [&](std::size_t index) {
    const ListRow row = listRow(index == done);
    ui.mark(fmt::format("step {}", index));
    if (row.clicked) ui.later([&ui, index] { goToStep(ui.editor, index); });
    const float end =
        drawText(row.start, index == 0 ? "Opened" : printable(history.steps()[index - 1].label),
                 index <= done ? theme::kText : theme::kDim, row.right);
    if (index > 0)
      drawText({end + 10, row.start.y}, whatChanged(history.steps()[index - 1]), theme::kDim,
               row.right);
  };
  ImGui::BeginChild("steps");
  clippedRows(history.steps().size() + 1, drawRow,
              isNewValue("done", done) ? std::optional{done} : std::nullopt);
  ImGui::EndChild();
}

void drawLog(Ui& ui) {
  constexpr std::array kIcons{icon::kInfo, icon::kPlay, icon::kWarning, icon::kError};
  constexpr std::array kColours{theme::kDim, theme::kInfo, theme::kWarning, theme::kError};
  const std::deque<LogEntry>& entries = ui.editor.log;
  const auto drawRow = [&](std::size_t index) {
    const LogEntry& entry = entries[index];
    const ListRow row = listRow(false);
    if (row.start.x + 21 + textWidth(entry.text) > row.right) tooltip(entry.text);
    if (row.clicked && entry.item != ItemId::None)
      ui.later([&ui, item = entry.item] { ui.editor.workspace.select({item}); });
    const auto level = static_cast<std::size_t>(entry.level);
    drawText(row.start, kIcons[level], kColours[level]);
    drawText(row.start + Vec2{21, 0}, entry.text, theme::kText, row.right);
  };
  ImGui::BeginChild("entries");
  if (entries.empty())
    emptyNote("Nothing yet.", "Messages, and what scripts do in a play-test, are listed here.");
  const bool follows = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - kRowHeight;
  clippedRows(entries.size(), drawRow);
  if (follows && ImGui::GetIO().MouseWheel <= 0) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

}  // namespace oz::editor
