#include "ui/widgets/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <bit>

#include "actions/icons.hpp"
#include "actions/keys.hpp"
#include "base/text.hpp"

namespace oz::editor {
namespace {

constexpr float kTooltipWidth = 380;

bool colouredButton(const char* text, ImU32 colour, ImU32 hovered, float width) {
  ImGui::PushStyleColor(ImGuiCol_Button, colour);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered);
  const bool clicked = ImGui::Button(text, {width, 0});
  ImGui::PopStyleColor(2);
  return clicked;
}

ImU32 lighter(ImU32 colour) {
  constexpr float kShare = 0.12F;
  return ImGui::ColorConvertFloat4ToU32(
      ImLerp(ImGui::ColorConvertU32ToFloat4(colour), {1, 1, 1, 1}, kShare));
}

// Widgets that are drawn over it afterwards get their own clicks.
bool buttonUnderOthers(const char* id, ImVec2 size) {
#if IMGUI_VERSION_NUM < 18970
  const bool clicked = ImGui::InvisibleButton(id, size);
  ImGui::SetItemAllowOverlap();
  return clicked;
#else
  ImGui::SetNextItemAllowOverlap();
  return ImGui::InvisibleButton(id, size);
#endif
}

}  // namespace

void label(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                         text.empty() ? nullptr : text.data() + text.size());
  ImGui::PopStyleColor();
}

void wrappedLabel(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void labelIn(ImFont* font, std::string_view text, ImU32 colour) {
  ImGui::PushFont(font);
  label(text, colour);
  ImGui::PopFont();
}

float textWidth(std::string_view text) {
  return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

float drawText(Vec2 at, std::string_view text, ImU32 colour, float right) {
  if (text.empty() || at.x >= right) return at.x;
  std::string shown{text};
  if (at.x + textWidth(text) > right) {
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(),
                                    std::max(right - at.x - textWidth("…"), 1.0F), 0, text.data(),
                                    text.data() + text.size(), &end);
    shown = std::string{text.data(), end} + "…";
  }
  ImGui::GetWindowDrawList()->AddText(toIm(glm::floor(at)), colour, shown.c_str());
  return at.x + textWidth(shown);
}

std::string asLabel(std::string_view text) {
  std::string shown;
  for (const char c : printable(text)) {
    if (c == '#' && shown.ends_with('#')) shown += ' ';
    shown += c;
  }
  return shown;
}

std::string utf8Of(char32_t code) {
  const std::array<ImWchar, 2> wide{static_cast<ImWchar>(code), 0};
  std::array<char, 8> bytes{};
  ImTextStrToUtf8(bytes.data(), static_cast<int>(bytes.size()), wide.data(), nullptr);
  return bytes.data();
}

ImTextureID textureId(unsigned name) {
  // A pointer in older versions of Dear ImGui, and an integer in newer ones.
  return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

void tooltip(std::string_view text, std::string_view keys, std::string_view more) {
  const Ui& ui = *static_cast<const Ui*>(ImGui::GetIO().UserData);
  if (text.empty() || !ui.pointerRests || ImGui::IsAnyItemActive()) return;
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 7});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {10, 4});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(kTooltipWidth);
  label(text);
  if (!keys.empty()) {
    ImGui::SameLine();
    label(keys, theme::kAccent);
  }
  if (!more.empty()) label(more, theme::kDim);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(3);
}

bool flatButton(const char* text, bool on, float width) {
  return colouredButton(text, on ? theme::kChosen : 0, on ? lighter(theme::kChosen) : theme::kHover,
                        width);
}

bool strongButton(const char* text, ImU32 colour, float width) {
  return colouredButton(text, colour, lighter(colour), width);
}

void commandButton(Ui& ui, std::string_view line, const char* text, bool flat) {
  const Command& command = *findCommand(line);
  const std::string shown = fmt::format("{}##{}", text ? text : command.entry->icon, line);
  ImGui::BeginDisabled(!isAvailable(ui.editor, command));
  if (flat ? flatButton(shown.c_str(), isChecked(ui.editor, command))
           : ImGui::Button(shown.c_str()))
    ui.request(command.words);
  ImGui::EndDisabled();
  ui.mark(line);
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
    tooltip(command.entry->label, keyText(ui.editor.settings, command),
            command.action->entries.size() == 1 ? command.action->help : "");
  }
}

void commandItem(Ui& ui, std::string_view line) {
  const Command& command = *findCommand(line);
  const std::string text{command.entry->label};
  if (ImGui::MenuItem(text.c_str(), keyText(ui.editor.settings, command).c_str(),
                      isChecked(ui.editor, command), isAvailable(ui.editor, command))) {
    ui.request(command.words);
  }
  ui.mark("menu " + command.line);
}

void tabStrip(Ui& ui, std::span<const TabSpec> tabs, Tab& current) {
  constexpr float kHeight = 30;
  constexpr float kSidePadding = 8;
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos());
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddLine(toIm(start + Vec2{0, kHeight - 1}),
               toIm(start + Vec2{ImGui::GetWindowWidth(), kHeight - 1}), theme::kLine);
  Vec2 at = start;
  for (const TabSpec& spec : tabs) {
    const Vec2 size{textWidth(spec.title) + 2 * kSidePadding, kHeight};
    ImGui::SetCursorScreenPos(toIm(at));
    ImGui::PushID(static_cast<int>(spec.tab));
    if (ImGui::InvisibleButton("tab", toIm(size)) || ui.editor.wantedTab == spec.tab)
      current = spec.tab;
    ImGui::PopID();
    if (ui.editor.wantedTab == spec.tab) ui.editor.wantedTab.reset();
    ui.mark("tab " + spec.title.substr(0, spec.title.find(' ')));
    const bool isCurrent = current == spec.tab;
    drawText(at + Vec2{kSidePadding, (kHeight - ImGui::GetFontSize()) / 2}, spec.title,
             isCurrent || ImGui::IsItemHovered() ? theme::kText : theme::kDim);
    if (isCurrent)
      draw.AddRectFilled(toIm(at + Vec2{kSidePadding / 2, kHeight - 2}),
                         toIm(at + size - Vec2{kSidePadding / 2, 0}), theme::kAccent);
    at.x += size.x;
  }
  ImGui::SetCursorScreenPos(toIm(start + Vec2{0, kHeight}));
}

ListRow listRow(bool selected) {
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  ListRow row{.clicked = buttonUnderOthers("row", {width, kRowHeight})};
  row.hovered = ImGui::IsWindowHovered() &&
                ImGui::IsMouseHoveringRect(toIm(corner), toIm(corner + Vec2{width, kRowHeight}));
  if (selected || row.hovered) {
    ImGui::GetWindowDrawList()->AddRectFilled(toIm(corner), toIm(corner + Vec2{width, kRowHeight}),
                                              selected ? theme::kChosen : theme::kField, 3);
  }
  row.start = corner + Vec2{6, (kRowHeight - ImGui::GetFontSize()) / 2};
  row.right = corner.x + width - 4;
  return row;
}

void clippedRows(std::size_t count, const std::function<void(std::size_t)>& draw,
                 std::optional<std::size_t> scrollTo, float height) {
  const float top = ImGui::GetCursorPosY();
  const float view = ImGui::GetWindowHeight();
  const float scroll = ImGui::GetScrollY();
  const auto placeOf = [&](std::size_t index) { return top + static_cast<float>(index) * height; };
  if (scrollTo && (placeOf(*scrollTo) < scroll || placeOf(*scrollTo + 1) > scroll + view))
    ImGui::SetScrollY(placeOf(*scrollTo) - (view - height) / 2);
  const float left = ImGui::GetCursorPosX();
  for (auto index = static_cast<std::size_t>(std::max(scroll - top, 0.0F) / height);
       index < count && placeOf(index) < scroll + view; ++index) {
    ImGui::SetCursorPos({left, placeOf(index)});
    ImGui::PushID(static_cast<int>(index));
    draw(index);
    ImGui::PopID();
  }
  ImGui::SetCursorPos({left, placeOf(count)});
  ImGui::Dummy({1, 0});
}

void emptyNote(std::string_view text, std::string_view more) {
  ImGui::Dummy({1, 6});
  ImGui::Indent(6);
  wrappedLabel(text);
  wrappedLabel(more, theme::kDim);
  ImGui::Unindent(6);
}

void searchField(Ui& ui, const char* id, const char* hint, std::string& text, float width) {
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint(id, fmt::format("{} {}", icon::kSearch, hint).c_str(), &text);
  ui.mark(id + 2);
}

ImU32 colourOf(check::Severity severity) {
  return std::array{theme::kError, theme::kWarning,
                    theme::kInfo}[static_cast<std::size_t>(severity)];
}

const char* iconOf(check::Severity severity) {
  return std::array{icon::kError, icon::kWarning, icon::kInfo}[static_cast<std::size_t>(severity)];
}

}  // namespace oz::editor
