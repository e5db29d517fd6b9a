#include "ui/text/text_controls.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "actions/icons.hpp"
#include "actions/text/text_keys.hpp"
#include "base/text.hpp"
#include "state/findings/problems.hpp"
#include "ui/text/text_view.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

void drawHeadings(Ui& ui, TextPane& pane) {
  constexpr float kWidth = 340;
  constexpr std::size_t kMostRows = 16;
  const std::vector<language::Heading> outline = outlineOf(textOf(ui.editor, pane));
  std::vector<std::pair<const language::Heading*, float>> rows;  // with their indents
  for (const language::Heading& heading : outline) {
    rows.emplace_back(&heading, 0);
    for (const language::Heading& child : heading.children) rows.emplace_back(&child, 16);
  }
  if (rows.empty()) return label("There is nothing to list.", theme::kDim);
  bool isChosen = false;
  ImGui::BeginChild(
      "headings", {kWidth, static_cast<float>(std::min(rows.size(), kMostRows)) * kRowHeight + 1});
  clippedRows(rows.size(), [&](std::size_t index) {
    const language::Heading& heading = *rows[index].first;
    const ListRow row = listRow(false);
    ui.mark("heading " + heading.name);
    const float end = drawText(row.start + Vec2{rows[index].second, 0}, printable(heading.name),
                               theme::kText, row.right);
    drawText({end + 8, row.start.y}, printable(heading.detail), theme::kDim, row.right);
    if (!row.clicked) return;
    isChosen = true;
    ui.later([&editor = ui.editor, &pane, point = heading.range.begin] {
      selectText(editor, pane, caretAt(point));
      focusText(editor, &pane);
    });
  });
  ImGui::EndChild();
  if (isChosen) ImGui::CloseCurrentPopup();
}

// Returns whether there were any.
bool drawFixItems(Ui& ui, std::span<const language::Problem> problems) {
  for (const language::Problem& problem : problems) {
    const check::FindingPtr& finding = problem.finding;
    ImGui::PushID(&problem);
    for (const std::size_t choice : offeredFixes(ui.editor, *finding)) {
      const std::string title = asLabel(finding->fixes[choice].description);
      if (ImGui::MenuItem(fmt::format("{} {}", icon::kFix, title).c_str())) {
        ui.later([&editor = ui.editor, finding, choice] {
          succeeded(editor, applyFix(editor, finding, choice));
        });
      }
      ui.mark(fmt::format("fix {}", finding->rule));
    }
    if (ImGui::MenuItem(fmt::format("Allow {} here", finding->rule).c_str()))
      ui.later(
          [&editor = ui.editor, finding] { succeeded(editor, allowFinding(editor, *finding)); });
    ImGui::PopID();
  }
  return !problems.empty();
}

void drawKeyItems(Ui& ui, TextPane& pane) {
  const std::array<std::pair<const char*, KeyPress>, 10> items{{
      {"Cut", {.name = "X", .ctrl = true}},
      {"Copy", {.name = "C", .ctrl = true}},
      {"Paste", {.name = "V", .ctrl = true}},
      {"Comment or uncomment", {.name = "/", .ctrl = true}},
      {"Duplicate the lines", {.name = "D", .ctrl = true}},
      {nullptr, {}},
      {"Complete", {.name = "Space", .ctrl = true}},
      {"Find and replace", {.name = "F", .ctrl = true}},
      {"Go to the definition", {.name = "F12"}},
      {"Go to the next use", {.name = "F12", .shift = true}},
  }};
  for (const auto& [title, press] : items) {
    if (!title) {
      ImGui::Separator();
    } else if (ImGui::MenuItem(title, chordOf(press).c_str())) {
      ui.later([&editor = ui.editor, &pane, key = press] { pressTextKey(editor, pane, key); });
    }
  }
}

}  // namespace

void drawTextButtons(Ui& ui, TextPane& pane) {
  constexpr double kLowShare = 0.25;
  constexpr double kTallShare = 0.55;
  if (flatButton(fmt::format("Go to {}", icon::kOpened).c_str())) ImGui::OpenPopup("outline");
  ui.mark("outline");
  if (ImGui::BeginPopup("outline")) {
    drawHeadings(ui, pane);
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 2);
  if (flatButton(icon::kSearch, pane.search.isOpen) && !std::exchange(pane.search.isOpen, false))
    ui.later([&editor = ui.editor, &pane] { openSearch(editor, pane); });
  tooltip("Find and replace", "Ctrl+F");
  ImGui::SameLine(0, 2);
  double& height = ui.editor.settings.bottomHeight;
  const double screen = ImGui::GetIO().DisplaySize.y;
  const bool isTall = height > screen * (kLowShare + kTallShare) / 2;
  if (flatButton(isTall ? icon::kDown : icon::kUp))
    height = std::round(screen * (isTall ? kLowShare : kTallShare));
  tooltip(isTall ? "Make the pane lower" : "Make the pane taller");
}

void drawSearchBar(Ui& ui, TextPane& pane) {
  constexpr float kButtonsWidth = 270;
  constexpr float kWidestField = 240;
  Search& search = pane.search;
  const auto request = [&](std::function<void(Editor&, TextPane&)> change) {
    ui.later([&editor = ui.editor, &pane, change = std::move(change)] { change(editor, pane); });
  };
  const auto find = [&](bool backwards, bool skips) {
    request([=](Editor& editor, TextPane& own) {
      if (!findNext(editor, own, backwards, skips) && skips)
        say(editor, LogLevel::Note, "Nothing matches " + printable(own.search.sought));
    });
  };
  const float width =
      std::min((ImGui::GetContentRegionAvail().x - kButtonsWidth) / 2, kWidestField);
  const std::string before = search.sought;
  if (std::exchange(search.wantsField, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  search.wantsField = ImGui::InputTextWithHint(
      "##sought", "Find", &search.sought,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ui.mark("find");
  bool closes = ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Escape);
  // The field takes Esc for a wish to undo the typing.
  if (closes) search.sought = before;
  if (search.wantsField || search.sought != before)
    find(search.wantsField && ImGui::GetIO().KeyShift, search.wantsField);
  for (const bool backwards : {true, false}) {
    ImGui::SameLine(0, 2);
    if (flatButton(backwards ? icon::kUp : icon::kDown)) find(backwards, true);
    tooltip(backwards ? "The match before" : "The next match", backwards ? "Shift+F3" : "F3");
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint("##replacement", "Replace with", &search.replacement);
  ui.mark("replacement");
  ImGui::SameLine();
  if (ImGui::Button("Replace")) request(replaceMatch);
  ImGui::SameLine();
  if (ImGui::Button("All")) request(replaceEveryMatch);
  ui.mark("replace all");
  ImGui::SameLine();
  closes |= flatButton(icon::kRemove);
  if (!closes) return;
  search.isOpen = false;
  request([](Editor& editor, TextPane& own) { focusText(editor, &own); });
}

void drawUsage(Ui& ui, const TextPane& pane, const ScreenRect& window, Vec2 caret) {
  constexpr float kPadding = 8;
  constexpr std::size_t kPartsEachSide = 6;
  const std::optional<language::Usage> usage = usageAt(*pane.seen, pane.selection.caret);
  if (!usage || !pane.selection.empty()) return;
  const bool isAtTop = caret.y > window.max.y - 2 * kTextLineHeight + 1;
  const float top = isAtTop ? window.min.y : window.max.y - kTextLineHeight;
  ImGui::GetWindowDrawList()->AddRectFilled(
      {window.min.x, top}, {window.max.x, top + kTextLineHeight}, theme::kBackdrop);
  Vec2 at{window.min.x + kPadding, top + 2};
  const std::size_t middle = std::min(usage->current, usage->parts.size());
  bool wasShown = true;
  for (std::size_t index = 0; index < usage->parts.size(); ++index) {
    const bool isShown =
        index == 0 || (index + kPartsEachSide >= middle && index <= middle + 2 * kPartsEachSide);
    const ImU32 colour = index == usage->current ? theme::kAccent : theme::kDim;
    if (std::exchange(wasShown, isShown) || isShown)
      at.x = drawText(at, (isShown ? usage->parts[index] : "…") + " ", colour, window.max.x);
  }
  ImGui::PushFont(ui.fonts.text);
  drawText({at.x + kPadding, top + 1}, usage->help, theme::kText, window.max.x);
  ImGui::PopFont();
}

bool drawCompletion(Ui& ui, TextPane& pane, Vec2 corner) {
  constexpr std::size_t kMostRows = 8;
  constexpr float kWidth = 560;
  constexpr float kPadding = 4;
  constexpr ImGuiWindowFlags kFlags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                      ImGuiWindowFlags_NoFocusOnAppearing |
                                      ImGuiWindowFlags_NoScrollWithMouse;
  Completion& completion = *pane.completion;
  const std::vector<language::Offer>& list = completion.offers.list;
  const std::size_t rows = std::min(list.size(), kMostRows);
  const Vec2 size{kWidth, static_cast<float>(rows + 1) * kRowHeight + 2 * kPadding};
  const Vec2 display = fromIm(ImGui::GetIO().DisplaySize);
  const bool fitsBelow = corner.y + kTextLineHeight + size.y <= display.y;
  ImGui::SetNextWindowPos({std::min(corner.x - 10, display.x - size.x),
                           fitsBelow ? corner.y + kTextLineHeight : corner.y - size.y});
  ImGui::SetNextWindowSize(toIm(size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {kPadding, kPadding});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyle().Colors[ImGuiCol_PopupBg]);
  ImGui::Begin("completion", nullptr, kFlags);
  const std::size_t first =
      std::min(completion.chosen - std::min(completion.chosen, rows / 2), list.size() - rows);
  for (std::size_t index = first; index < first + rows; ++index) {
    ImGui::PushID(static_cast<int>(index));
    const ListRow row = listRow(index == completion.chosen);
    ImGui::PopID();
    ui.mark("offer " + list[index].label);
    ImGui::PushFont(ui.fonts.mono);
    const float end = drawText(row.start + Vec2{0, 1}, printable(list[index].label),
                               colourOf(list[index].ink), row.right);
    ImGui::PopFont();
    drawText({std::max(end + 12, row.start.x + 150), row.start.y}, printable(list[index].detail),
             theme::kDim, row.right);
    if (!row.clicked) continue;
    completion.chosen = index;
    ui.later([&editor = ui.editor, &pane] { acceptCompletion(editor, pane); });
  }
  drawText(fromIm(ImGui::GetCursorScreenPos()) + Vec2{6, 4},
           fmt::format("{} of {}. {} takes it.", completion.chosen + 1, list.size(),
                       completion.isAskedFor ? "Tab or Enter" : "Tab"),
           withOpacity(theme::kDim, 0.7F));
  const bool isPointedAt = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (const float wheel = ImGui::GetIO().MouseWheel; isPointedAt && wheel != 0) {
    completion.chosen = wheel > 0 ? completion.chosen - std::min(completion.chosen, rows / 2)
                                  : std::min(completion.chosen + rows / 2, list.size() - 1);
  }
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
  return isPointedAt;
}

void drawTextMenus(Ui& ui, TextPane& pane, std::span<const language::Problem> problems,
                   Vec2 underCaret) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 7});
  if (std::exchange(pane.wantsFixes, false)) ImGui::OpenPopup(kFixMenu);
  const bool isLow = underCaret.y > ImGui::GetIO().DisplaySize.y - 5 * kRowHeight;
  ImGui::SetNextWindowPos(toIm(underCaret - Vec2{0, isLow ? kTextLineHeight : 0}), ImGuiCond_Always,
                          {0, isLow ? 1.0F : 0.0F});
  if (ImGui::BeginPopup(kFixMenu)) {
    if (!drawFixItems(ui, problems)) label("This line has no finding.", theme::kDim);
    ImGui::EndPopup();
  }
  if (ImGui::BeginPopup(kTextMenu)) {
    if (drawFixItems(ui, problems)) ImGui::Separator();
    drawKeyItems(ui, pane);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace oz::editor
