#include "ui/panes/source_panel.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "state/followers.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kLineHeight = 18;
constexpr float kGutterWidth = 58;
constexpr std::size_t kLongestShown = 1000;
// Stands for a pasted line break while it passes through a field of one line.
constexpr char kPastedBreak = '\x1F';

ImU32 roleColour(Role role) {
  switch (role) {
    case Role::Op:
    case Role::Keyword:
      return hexColour(0x82B7FF);
    case Role::Word:
      return hexColour(0xE6C58A);
    case Role::Number:
      return theme::kText;
    case Role::Key:
      return hexColour(0x8FD1C3);
    case Role::Lost:
    case Role::Skipped:
      return theme::kDim;
    default:
      return theme::kError;
  }
}

std::string shownText(std::string_view bytes) {
  return printable(replaceAll(bytes, "\t", " "));
}

// Returns where it ends.
float drawColoured(Vec2 at, const Line& line) {
  const std::string_view text = std::string_view{line.text}.substr(0, kLongestShown);
  if (!line.statement)
    return drawText(at, shownText(text), isSilentLine(text) ? hexColour(0x7C9A78) : theme::kError);
  std::size_t drawn = 0;
  for (const Token& token : line.statement->tokens) {
    if (drawn >= text.size()) break;
    at.x = drawText(at, shownText(text.substr(drawn, token.end - drawn)), roleColour(token.role));
    drawn = token.end;
  }
  return at.x;
}

// The world's findings stand in the order of their lines.
std::vector<const check::Finding*> findingsOn(const check::Report& report, ItemId id) {
  const int line = report.world.lineNumber(id);
  const auto isBefore = [&](const check::FindingPtr& finding) {
    return finding->place.file.empty() && report.world.lineNumber(finding->place.item) < line;
  };
  std::vector<const check::Finding*> findings;
  auto finding = std::partition_point(report.findings.begin(), report.findings.end(), isBefore);
  for (; finding != report.findings.end() && (*finding)->place.item == id; ++finding)
    findings.push_back(finding->get());
  return findings;
}

void drawFindingMarks(const Editor& editor, ItemId id, Vec2 corner, float textEnd, bool hovered) {
  const check::ReportPtr report = latestReport(editor);
  const std::vector<const check::Finding*> findings =
      report ? findingsOn(*report, id) : std::vector<const check::Finding*>{};
  check::Severity worst = check::Severity::Info;
  Words messages;
  for (const check::Finding* finding : findings) {
    worst = std::min(worst, finding->severity);
    messages.push_back(fmt::format("{}: {}", finding->rule, printable(finding->message)));
  }
  if (findings.empty()) return;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddCircleFilled(toIm(corner + Vec2{7, kLineHeight / 2}), 3.5F, colourOf(worst));
  const float under = corner.y + kLineHeight - 2;
  if (worst != check::Severity::Info)
    draw.AddLine({corner.x + kGutterWidth, under}, {textEnd, under},
                 withOpacity(colourOf(worst), 0.8F));
  if (!hovered) return;
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[0]);
  tooltip(join(messages, "\n\n"));
  ImGui::PopFont();
}

}  // namespace

int SourcePanel::onTypingEvent(ImGuiInputTextCallbackData* data) {
  Typing& typing = *static_cast<Typing*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    typing.rowsToMove = data->EventKey == ImGuiKey_UpArrow ? -1 : 1;
    return 0;
  }
  if (std::exchange(typing.opening, false))
    data->CursorPos = data->SelectionStart = data->SelectionEnd =
        std::min(typing.cursor, data->BufTextLen);
  const ImGuiIO& io = ImGui::GetIO();
  typing.joinsUp = typing.cursor == 0 && data->CursorPos == 0 &&
                   data->BufTextLen == std::ssize(typing.text) &&
                   ImGui::IsKeyPressed(ImGuiKey_Backspace);
  // The field drops line breaks, so a paste that has any is done again here, with stand-ins.
  const std::string_view clipboard =
      io.KeyCtrl && ImGui::IsKeyPressed(ImGuiKey_V) && ImGui::GetClipboardText()
          ? ImGui::GetClipboardText()
          : "";
  if (clipboard.find('\n') != clipboard.npos) {
    const auto pasted =
        static_cast<int>(std::count_if(clipboard.begin(), clipboard.end(), [](char c) {
          return static_cast<unsigned char>(c) >= ' ';
        }));
    const int length = std::min(pasted, data->CursorPos);
    data->DeleteChars(data->CursorPos - length, length);
    const std::string lines = replaceAll(replaceAll(check::mendPastedText(clipboard), "\r", ""),
                                         "\n", {&kPastedBreak, 1});
    data->InsertChars(data->CursorPos, lines.c_str());
  }
  typing.cursor = data->CursorPos;
  return 0;
}

void SourcePanel::openLine(Editor& editor, std::size_t place, int cursor) {
  const Line line = editor.world().document()[place];
  editor.workspace.select({line.id});
  revealed_ = line.statement ? line.id : ItemId::None;
  scrollTo_ = anchor_ = place;
  typing_.reset();
  // A field would drop the bytes that are not text, and nothing may be lost.
  if (shownText(line.text) != replaceAll(line.text, "\t", " ")) {
    say(editor, LogLevel::Warning,
        fmt::format("Line {} holds bytes that are not UTF-8 text, so it cannot be typed in here.",
                    place + 1));
    return;
  }
  typing_ = Typing{line.id, line.text, cursor};
  ++openings_;
}

// `cursor` is a place in the text, which may hold several lines.
void SourcePanel::replaceLines(Editor& editor, std::size_t place, std::size_t count,
                               const std::string& text, std::size_t cursor) {
  const auto replace = [&](Change& draft, const World&) -> Result<void> {
    if (Result<void> fits = checkWorldText(text, "The typed text"); !fits) return fits;
    draft.isVerbatim = true;
    const std::vector<std::string_view> lines = split(text, '\n');
    if (count == 2) draft.document.remove(std::array{draft.document[place + 1].id});
    draft.document.replace(draft.document[place].id, std::string{lines.front()});
    draft.document.insert(place + 1, Words{lines.begin() + 1, lines.end()});
    return {};
  };
  if (!succeeded(editor, editor.workspace.edit("Type", replace))) return;
  const std::string_view before = std::string_view{text}.substr(0, cursor);
  openLine(editor, place + std::count(before.begin(), before.end(), '\n'),
           static_cast<int>(cursor - (before.rfind('\n') + 1)));
}

void SourcePanel::drawTyping(Ui& ui, std::size_t place, Vec2 at, float width) {
  constexpr ImGuiInputTextFlags kFlags = ImGuiInputTextFlags_EnterReturnsTrue |
                                         ImGuiInputTextFlags_CallbackAlways |
                                         ImGuiInputTextFlags_CallbackHistory;
  Editor& editor = ui.editor;
  Typing& typing = *typing_;
  const std::string before = typing.text;
  ImGui::SetCursorScreenPos(toIm(at - Vec2{3, 0}));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {3, (kLineHeight - ImGui::GetFontSize()) / 2});
  ImGui::PushID(openings_);
  if (typing.opening) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  const bool entered = ImGui::InputText("##line", &typing.text, kFlags, onTypingEvent, &typing);
  ImGui::PopID();
  ImGui::PopStyleVar();
  ui.holdsPreview = typingDrawn_ = ImGui::IsItemActive() || typing.opening;

  std::string text = replaceAll(typing.text, {&kPastedBreak, 1}, "\n");
  const auto cursor = std::min(static_cast<std::size_t>(typing.cursor), text.size());
  if (entered) text.insert(cursor, "\n");
  const Document& document = editor.world().document();
  if (text.find('\n') != text.npos) {
    ui.later([this, &editor, place, text, after = cursor + (entered ? 1 : 0)] {
      replaceLines(editor, place, 1, text, after);
    });
  } else if (typing.joinsUp && place > 0) {
    ui.later([this, &editor, place, text, above = document[place - 1].text] {
      replaceLines(editor, place - 1, 2, above + text, above.size());
    });
  } else if (const std::size_t next = place + std::exchange(typing.rowsToMove, 0);
             next != place && next < document.size()) {
    ui.later([this, &editor, next, column = typing.cursor] { openLine(editor, next, column); });
  } else if (text != before && text.size() <= limits::kLineBytes) {
    ui.preview("Type", {}, [line = typing.line, text](Change& draft, const World&) {
      draft.document.replace(line, text);
      draft.selection = {line};
      return Result<void>{};
    });
  } else if (text != document[place].text) {
    typingDrawn_ = false;  // an undo or a fix has changed the line under the field
  }
}

void SourcePanel::drawLine(Ui& ui, std::size_t place) {
  Editor& editor = ui.editor;
  const Line& line = editor.world().document()[place];
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const float shownWidth =
      ImGui::GetWindowWidth() + ImGui::GetScrollX() - ImGui::GetStyle().ScrollbarSize - 2;
  const Vec2 at = corner + Vec2{kGutterWidth, (kLineHeight - ImGui::GetFontSize()) / 2};
  if (editor.workspace.selection().contains(line.id)) {
    ImGui::GetWindowDrawList()->AddRectFilled(toIm(corner),
                                              toIm(corner + Vec2{shownWidth, kLineHeight}),
                                              withOpacity(theme::kChosen, 0.7F));
  }
  const std::string number = std::to_string(place + 1);
  drawText(at - Vec2{textWidth(number) + 10, 0}, number, theme::kDim);
  if (typing_ && typing_->line == line.id) {
    drawTyping(ui, place, {at.x, corner.y}, shownWidth - kGutterWidth);
    return drawFindingMarks(editor, line.id, corner, at.x, false);
  }
  const float end = drawColoured(at, line);
  const bool clicked =
      ImGui::InvisibleButton("line", {std::max(shownWidth, end - corner.x + 12), kLineHeight});
  if (ui.keepsMarks) ui.mark(fmt::format("source {}", place + 1));
  drawFindingMarks(editor, line.id, corner, end, ImGui::IsItemHovered());
  if (!clicked) return;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MousePos.x >= at.x - 4 && !io.KeyShift && !io.KeyCtrl) {
    ui.later([this, &editor, place, column = std::lround((io.MousePos.x - at.x) / textWidth("m"))] {
      openLine(editor, place, static_cast<int>(std::max(column, 0L)));
    });
    return;
  }
  // The numbers select without opening a line, so that the keys stay the editor's.
  Ids ids = io.KeyCtrl ? editor.selected() : Ids{};
  if (!io.KeyShift || anchor_ >= editor.world().document().size()) anchor_ = place;
  for (std::size_t each = std::min(anchor_, place); each <= std::max(anchor_, place); ++each)
    ids.push_back(editor.world().document()[each].id);
  ui.later([this, &editor, ids] {
    editor.workspace.select(ids);
    revealed_ = editor.selected().empty() ? ItemId::None : editor.selected().back();
  });
}

void SourcePanel::draw(Ui& ui) {
  Editor& editor = ui.editor;
  const Document& document = editor.world().document();
  const ItemId last = editor.selected().empty() ? ItemId::None : editor.selected().back();
  if (std::exchange(revealed_, last) != last && last != ItemId::None)
    scrollTo_ = document.placeOf(last);
  if (document.size() == 0 && ImGui::Button("Write the first line")) {
    ui.edit("Type", {}, [](Change& draft, const World&) {
      draft.document.insert(0, "# An Ozone world");
      return Result<void>{};
    });
  }
  ImGui::PushFont(ui.fonts.mono);
  ImGui::BeginChild("text", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
  typingDrawn_ = typing_ && typing_->opening && scrollTo_;
  clippedRows(
      document.size(), [&](std::size_t place) { drawLine(ui, place); },
      std::exchange(scrollTo_, std::nullopt), kLineHeight);
  if (!typingDrawn_) typing_.reset();
  ImGui::EndChild();
  ImGui::PopFont();
}

}  // namespace oz::editor
