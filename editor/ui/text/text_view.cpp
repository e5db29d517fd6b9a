#include "ui/text/text_view.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"
#include "state/followers.hpp"
#include "ui/text/text_controls.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kMarginWidth = 20;  // for a finding's sign
constexpr float kGutterGap = 12;

const check::Finding& worstOf(std::span<const language::Problem> problems) {
  const auto severityOf = [](const language::Problem& each) { return each.finding->severity; };
  return *std::ranges::min_element(problems, {}, severityOf)->finding;
}

void fillLine(float left, float right, float top, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {right, top + kTextLineHeight}, colour);
}

void drawWave(float left, float right, float level, ImU32 colour) {
  constexpr float kHalfWave = 2.5F;
  std::vector<ImVec2> points;
  for (int step = 0; left + static_cast<float>(step - 1) * kHalfWave < right; ++step)
    points.emplace_back(left + static_cast<float>(step) * kHalfWave,
                        level - (step % 2 == 0 ? 0.0F : 2.0F));
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(points.size()), colour,
                                          ImDrawFlags_None, 1);
}

// Each in its own cell, so that a character which the font lacks moves no other.
void drawCharacters(const Text& text, std::size_t line, Vec2 corner, float cellWidth,
                    const ScreenRect& window) {
  const std::string_view bytes = text.line(line);
  const std::vector<language::Span> spans = coloursOf(text, line);
  auto span = spans.begin();
  corner.y += std::floor((kTextLineHeight - ImGui::GetFontSize()) / 2);
  for (std::size_t at = 0, cell = 0; at < bytes.size();) {
    const Character character = characterAt(bytes, at);
    const float left = corner.x + static_cast<float>(cell) * cellWidth;
    if (left > window.max.x) break;
    while (span != spans.end() && span->end <= at) ++span;
    const bool isOdd = (character.code < ' ' && character.code != '\t') ||
                       (character.code >= 0x7F && character.length == 1) ||
                       character.code == 0xFEFF;
    const ImU32 ink = span != spans.end() && span->begin <= at ? colourOf(span->ink) : theme::kText;
    const std::string_view shown = isOdd ? "?" : bytes.substr(at, character.length);
    if (left + cellWidth > window.min.x && (isOdd || character.code > ' ')) {
      ImGui::GetWindowDrawList()->AddText({std::round(left), corner.y}, isOdd ? theme::kError : ink,
                                          shown.data(), shown.data() + shown.size());
    }
    cell = cellAfter(bytes[at], cell);
    at += character.length;
  }
}

// The scroll that brings the stretch into a view of this length. One from afar goes to the middle.
float scrollShowing(float scroll, float view, float begin, float end) {
  if (begin < scroll - view / 2 || end > scroll + view * 1.5F)
    return std::max(begin - view / 3, 0.0F);
  return std::max(std::min(std::max(scroll, end - view), begin), 0.0F);
}

}  // namespace

ImU32 colourOf(language::Ink ink) {
  constexpr std::array kInkColours{hexColour(0x7C9A78), hexColour(0x82B7FF), hexColour(0x7FD6EE),
                                   hexColour(0xD7A6FF), hexColour(0x8FD1C3), hexColour(0xE6C58A),
                                   hexColour(0xE8A87C), theme::kText,        hexColour(0xF2A6C8),
                                   theme::kDim,         theme::kError};
  return kInkColours[static_cast<std::size_t>(ink)];
}

Vec2 TextView::Layout::cornerOf(const Text& text, Point point) const {
  return origin + Vec2{static_cast<float>(cellOf(text, point)) * cell,
                       static_cast<float>(point.line) * kTextLineHeight};
}

Point TextView::Layout::pointAt(const Text& text, Vec2 pixel) const {
  const Vec2 place = glm::max((pixel - origin) / Vec2{cell, kTextLineHeight}, 0.0F);
  return pointAtCell(text, static_cast<std::size_t>(place.y),
                     static_cast<std::size_t>(std::lround(place.x)));
}

void TextView::followProblems(const Editor& editor, const Text& text) {
  const check::ReportPtr report = latestReport(editor);
  const bool isOtherFile = std::exchange(file_, text.file()) != text.file();
  if (isOtherFile) widestLine_ = 0;
  if (!isOtherFile && problemsOf_.lock() == report &&
      problemsRevision_ == editor.workspace.revision())
    return;
  problemsOf_ = report;
  problemsRevision_ = editor.workspace.revision();
  problems_ =
      problemsIn(text, report ? std::span{report->findings} : std::span<const check::FindingPtr>{});
}

std::span<const language::Problem> TextView::problemsOn(std::size_t line) const {
  const auto lineOf = [](const language::Problem& each) { return each.range.begin.line; };
  return {std::ranges::lower_bound(problems_, line, {}, lineOf),
          std::ranges::upper_bound(problems_, line, {}, lineOf)};
}

TextView::Layout TextView::layOut(TextPane& pane, const Text& text) {
  constexpr float kCellsRoundCaret = 6;
  constexpr std::size_t kLeastDigits = 3;
  const ImRect inner = ImGui::GetCurrentWindow()->InnerRect;
  Layout layout{.window = {fromIm(inner.Min), fromIm(inner.Max)},
                .cell = ImGui::GetFont()->GetCharAdvance('m') * ImGui::GetFontSize() /
                        ImGui::GetFont()->FontSize};
  const auto digits =
      static_cast<float>(std::max(std::to_string(text.size()).size(), kLeastDigits));
  layout.gutter = std::ceil(kMarginWidth + digits * layout.cell + kGutterGap);
  const Vec2 view = layout.window.max - layout.window.min - Vec2{layout.gutter, 0};
  Vec2 scroll{ImGui::GetScrollX(), ImGui::GetScrollY()};
  if (std::exchange(pane.revealsCaret, false)) {
    const Vec2 caret = layout.cornerOf(text, pane.selection.caret);
    const float room = kCellsRoundCaret * layout.cell;
    scroll = {caret.x + room < view.x
                  ? 0
                  : scrollShowing(scroll.x, view.x, caret.x - room, caret.x + room),
              scrollShowing(scroll.y, view.y, caret.y, caret.y + 2 * kTextLineHeight)};
    ImGui::SetScrollX(scroll.x);
    ImGui::SetScrollY(scroll.y);
  }
  layout.origin = glm::floor(layout.window.min + Vec2{layout.gutter, 0} - scroll);
  pane.pageLines = static_cast<std::size_t>(std::max(view.y / kTextLineHeight - 1, 1.0F));
  layout.firstLine = std::min(static_cast<std::size_t>(scroll.y / kTextLineHeight), text.size());
  layout.endLine = std::min(layout.firstLine + pane.pageLines + 3, text.size());
  for (std::size_t line = layout.firstLine; line < layout.endLine; ++line)
    widestLine_ = std::max(widestLine_, cellOf(text, {line, text.line(line).size()}));
  const Vec2 whole{(static_cast<float>(widestLine_) + kCellsRoundCaret) * layout.cell,
                   static_cast<float>(text.size() + 1) * kTextLineHeight};
  ImGui::InvisibleButton(
      "text", toIm(glm::max(glm::max(whole, view - 1.0F), 1.0F) + Vec2{layout.gutter, 0}));
  return layout;
}

void TextView::press(Ui& ui, TextPane& pane, const Layout& layout) {
  const ImGuiIO& io = ImGui::GetIO();
  const Text& text = *pane.seen;
  const Point point = layout.pointAt(text, fromIm(io.MousePos));
  const float across = io.MousePos.x - layout.window.min.x;
  const bool repeats =
      ImGui::GetTime() - std::exchange(clickedAt_, ImGui::GetTime()) < io.MouseDoubleClickTime &&
      gripped_.holds(point);
  clicks_ = repeats ? clicks_ % 3 + 1 : 1;
  grip_ = across < layout.gutter ? Grip::ByLine : static_cast<Grip>(clicks_);
  gripped_ = {point, point};
  if (grip_ == Grip::ByWord) gripped_ = wordAt(text, point);
  if (io.KeyShift) gripped_ = {pane.selection.anchor, pane.selection.anchor};
  // A world's line numbers select its items, and leave the keys to the editor.
  const bool takesKeyboard = text.script() || across >= layout.gutter;
  ui.later([&editor = ui.editor, &pane, takesKeyboard] {
    focusText(editor, takesKeyboard ? &pane : nullptr);
  });
  const bool asksForFixes = across < kMarginWidth && !problemsOn(point.line).empty();
  if (!asksForFixes && !io.KeyCtrl) return;
  grip_ = Grip::None;
  ui.later([&editor = ui.editor, &pane, point, asksForFixes, takesKeyboard] {
    Ids ids = editor.selected();
    selectText(editor, pane, caretAt(point));
    pane.wantsFixes = asksForFixes;
    if (asksForFixes) return;
    if (takesKeyboard) return goToDefinition(editor, pane);
    ids.insert(ids.end(), editor.selected().begin(), editor.selected().end());
    editor.workspace.select(ids);
  });
}

void TextView::takeMouse(Ui& ui, TextPane& pane, const Layout& layout) {
  const ImGuiIO& io = ImGui::GetIO();
  const Text& text = *pane.seen;
  if (fromIm(io.MouseDelta) != Vec2{0}) pane.wasTypedIn = false;
  if (ImGui::IsItemHovered() && io.MousePos.x >= layout.window.min.x + layout.gutter)
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (ImGui::IsItemActivated()) press(ui, pane, layout);
  if (!ImGui::IsItemActive()) grip_ = Grip::None;
  if (!ImGui::IsMousePosValid()) return;
  const Point point = layout.pointAt(text, fromIm(io.MousePos));
  if (ImGui::IsItemHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    ui.later([&editor = ui.editor, &pane, point] {
      if (!pane.selection.range().holds(point)) selectText(editor, pane, caretAt(point));
      focusText(editor, &pane);
    });
    ImGui::OpenPopup(kTextMenu);
  }
  if (grip_ == Grip::None) return;
  const Range pointed = grip_ == Grip::ByWord ? wordAt(text, point) : Range{point, point};
  Range range{std::min(gripped_.begin, pointed.begin), std::max(gripped_.end, pointed.end)};
  if (grip_ == Grip::ByLine) range = {{range.begin.line, 0}, text.clamped({range.end.line + 1, 0})};
  const TextSelection wanted =
      pointed.begin < gripped_.begin ? TextSelection{range.end, range.begin} : selectionOf(range);
  if (wanted == pane.selection && !ImGui::IsItemActivated()) return;
  const bool isOutside =
      !ImGui::IsMouseHoveringRect(toIm(layout.window.min), toIm(layout.window.max));
  ui.later([&editor = ui.editor, &pane, wanted, isOutside] {
    selectText(editor, pane, wanted);
    // A scroll under a resting pointer would select on and on.
    pane.revealsCaret = isOutside;
  });
}

void TextView::showHelp(Ui& ui, const TextPane& pane, const Layout& layout) const {
  if (!ui.pointerRests || pane.wasTypedIn || !ImGui::IsItemHovered()) return;
  const Text& text = *pane.seen;
  const Vec2 mouse = fromIm(ImGui::GetIO().MousePos);
  const Point point = layout.pointAt(text, mouse - Vec2{layout.cell / 2, 0});
  if (mouse.y > layout.cornerOf(text, point).y + kTextLineHeight) return;
  const bool isOnWord =
      mouse.x >= layout.window.min.x + layout.gutter && point.column < text.line(point.line).size();
  std::vector<std::string> first;
  std::vector<std::string> more;
  for (const auto& [range, finding] : problemsOn(point.line)) {
    if (isOnWord && !range.holds(point)) continue;
    first.push_back(printable(finding->message));
    if (const check::Rule* rule = check::findRule(finding->rule))
      more.push_back(fmt::format("{}: {}", rule->id, replaceAll(rule->explanation, "`", "")));
  }
  if (const auto help = isOnWord ? helpAt(text, point) : std::nullopt) {
    (first.empty() ? first : more).push_back(printable(help->title));
    if (!help->text.empty()) more.push_back(printable(help->text));
  }
  ImGui::PushFont(ui.fonts.text);
  tooltip(join(first, "\n"), {}, join(more, "\n"));
  ImGui::PopFont();
}

void TextView::drawBeneath(const Editor& editor, const TextPane& pane, const Layout& layout,
                           std::size_t line) const {
  const Text& text = *pane.seen;
  const float top = layout.cornerOf(text, {line, 0}).y;
  const Document& document = text.world().document();
  const bool hasKeyboard = editor.texts->focused == &pane;
  const bool isChosen = !text.script() && !hasKeyboard && line < document.size() &&
                        editor.workspace.selection().contains(document[line].id);
  if (isChosen || (hasKeyboard && pane.selection.empty() && line == pane.selection.caret.line)) {
    fillLine(layout.window.min.x, layout.window.max.x, top,
             isChosen ? withOpacity(theme::kChosen, 0.7F) : withOpacity(theme::kField, 0.6F));
  }
  const auto leftOf = [&](Point point) { return layout.cornerOf(text, point).x; };
  for (const Range& match : matchesOn(text, line, pane.search.isOpen ? pane.search.sought : ""))
    fillLine(leftOf(match.begin), leftOf(match.end), top, withOpacity(theme::kWarning, 0.22F));
  const Range range = pane.selection.range();
  if (range.empty() || line < range.begin.line || line > range.end.line) return;
  const float right = line == range.end.line ? leftOf(range.end)
                                             : leftOf({line, text.line(line).size()}) + layout.cell;
  fillLine(leftOf(std::max(range.begin, Point{line, 0})), right, top,
           withOpacity(theme::kAccent, hasKeyboard || pane.search.isOpen ? 0.38F : 0.16F));
}

void TextView::drawProblems(const Ui& ui, const Text& text, const Layout& layout,
                            std::size_t line) const {
  const std::span<const language::Problem> problems = problemsOn(line);
  if (problems.empty()) return;
  const Vec2 end = layout.cornerOf(text, {line, text.line(line).size()});
  for (const auto& [range, finding] : problems) {
    if (finding->severity == check::Severity::Info) continue;
    const float left = layout.cornerOf(text, text.clamped(range.begin)).x;
    const float right =
        std::max(layout.cornerOf(text, text.clamped(range.end)).x, left + layout.cell);
    drawWave(std::max(left, layout.window.min.x), std::min(right, layout.window.max.x),
             end.y + kTextLineHeight + 0.5F, colourOf(finding->severity));
  }
  const check::Finding& worst = worstOf(problems);
  // A world may have a finding on every line, so only the caret's is spelled out.
  if (!text.script() && line != ui.editor.texts->source.selection.caret.line) return;
  ImGui::PushFont(ui.fonts.text);
  drawText(end + Vec2{3 * layout.cell, 1}, printable(worst.message),
           withOpacity(colourOf(worst.severity), 0.75F), layout.window.max.x - 4);
  ImGui::PopFont();
}

void TextView::drawGutter(Ui& ui, const TextPane& pane, const Layout& layout) const {
  const float left = layout.window.min.x;
  for (std::size_t line = layout.firstLine; line < layout.endLine; ++line) {
    const float top = layout.cornerOf(*pane.seen, {line, 0}).y;
    const std::string number = std::to_string(line + 1);
    drawText({left + layout.gutter - kGutterGap - textWidth(number), top + 2}, number,
             line == pane.selection.caret.line ? theme::kText : withOpacity(theme::kDim, 0.7F));
    if (ui.keepsMarks) {
      ui.marks[fmt::format("{} {}", name_, number)] = {
          {left, top}, {layout.window.max.x, top + kTextLineHeight}};
    }
    if (problemsOn(line).empty()) continue;
    const check::Severity severity = worstOf(problemsOn(line)).severity;
    ImGui::PushFont(ui.fonts.text);
    drawText({left + 1, top + 1}, iconOf(severity),
             withOpacity(colourOf(severity), severity == check::Severity::Info ? 0.5F : 1));
    ImGui::PopFont();
  }
}

void TextView::draw(Ui& ui, TextPane& pane) {
  Editor& editor = ui.editor;
  const Text& text = textOf(editor, pane);
  followProblems(editor, text);
  if (pane.search.isOpen) drawSearchBar(ui, pane);
  ImGui::BeginChild(ImGui::GetID(pathText(text.file()).c_str()), {0, 0}, false,
                    ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PushFont(ui.fonts.mono);
  const Layout layout = layOut(pane, text);
  takeMouse(ui, pane, layout);
  showHelp(ui, pane, layout);
  const bool hasKeyboard = editor.texts->focused == &pane;
  const Vec2 caret = layout.cornerOf(text, pane.selection.caret);
  ImGui::PushClipRect(toIm(layout.window.min + Vec2{layout.gutter - 2, 0}), toIm(layout.window.max),
                      true);
  for (std::size_t line = layout.firstLine; ui.paints && line < layout.endLine; ++line) {
    drawBeneath(editor, pane, layout, line);
    drawCharacters(text, line, layout.cornerOf(text, {line, 0}), layout.cell, layout.window);
    // A word that is still being typed is no mistake yet.
    if (!pane.completion || line != pane.selection.caret.line) drawProblems(ui, text, layout, line);
  }
  if (hasKeyboard)
    fillLine(std::round(caret.x) - 1, std::round(caret.x) + 1, caret.y, theme::kAccent);
  ImGui::PopClipRect();
  drawGutter(ui, pane, layout);
  if (hasKeyboard && !pane.completion) drawUsage(ui, pane, layout.window, caret);
  ImGui::PopFont();

  bool isPointedAt = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) ||
                     ImGui::IsPopupOpen(kTextMenu) || ImGui::IsPopupOpen(kFixMenu);
  if (hasKeyboard && pane.completion)
    isPointedAt |=
        drawCompletion(ui, pane, layout.cornerOf(text, pane.completion->offers.replaced.begin));
  drawTextMenus(ui, pane, problemsOn(pane.selection.caret.line), caret + Vec2{0, kTextLineHeight});
  ImGui::EndChild();
  const bool isClicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
                         ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                         ImGui::IsMouseClicked(ImGuiMouseButton_Middle);
  ui.showsTypedText = ui.showsTypedText || (hasKeyboard && (isPointedAt || !isClicked));
}

}  // namespace oz::editor
