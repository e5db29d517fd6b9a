#include "panels/widgets.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <bit>

#include "actions/icons.hpp"
#include "actions/keys.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "tools/typed_sum.hpp"

namespace oz::editor {
namespace {

constexpr float kTooltipWidth = 380;
constexpr float kFormLabelWidth = 72;
constexpr float kFieldGap = 4;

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
  constexpr float kSidePadding = 11;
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

bool formSection(Ui& ui, const char* title, bool openAtFirst) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  // The fold belongs to the title, not to the item that is shown.
  const ImGuiID key = ImHashStr(title);
  bool open = storage.GetBool(key, openAtFirst);
  ImGui::Dummy({1, 1});
  ImGui::PushID(title);
  const ListRow row = listRow(false);
  ImGui::PopID();
  ui.mark(fmt::format("section {}", title));
  if (row.clicked) storage.SetBool(key, open = !open);
  const float textLeft =
      drawText(row.start - Vec2{9, 0}, open ? icon::kOpened : icon::kClosed, theme::kDim);
  ImGui::PushFont(ui.fonts.bold);
  const float end = drawText({textLeft, row.start.y}, title, theme::kText);
  ImGui::PopFont();
  const float middle = std::floor(row.start.y + ImGui::GetFontSize() / 2);
  ImGui::GetWindowDrawList()->AddLine({end + 8, middle}, {row.right, middle}, theme::kLine);
  return open;
}

float formRow(std::string_view name, std::string_view help, int controls) {
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos());
  const float labelWidth = std::max(kFormLabelWidth, std::ceil(textWidth(name)) + 2 * kFieldGap);
  ImGui::Dummy({labelWidth - kFieldGap, ImGui::GetFrameHeight()});
  tooltip(help.empty() ? "" : name, {}, help);
  drawText(start + Vec2{0, ImGui::GetStyle().FramePadding.y}, name, theme::kDim,
           start.x + labelWidth - 2);
  ImGui::SameLine(0, kFieldGap);
  const auto count = static_cast<float>(controls);
  const float width =
      std::floor((ImGui::GetContentRegionAvail().x - kFieldGap * (count - 1)) / count);
  ImGui::SetNextItemWidth(width);
  return width;
}

void textField(Ui& ui, const char* id, const std::optional<std::string>& value, TextCommit commit,
               const char* hint) {
  const ImGuiID own = ImGui::GetID(id);
  const bool hadKeyboard = ui.field && ui.field->id == own;
  std::string text = hadKeyboard ? ui.field->text : value.value_or("");
  // Of a path that does not fit, the end says most.
  const float room = ImGui::CalcItemWidth() - 2 * ImGui::GetStyle().FramePadding.x;
  const bool showsEnd = !hadKeyboard && text.find('/') != text.npos && textWidth(text) > room;
  ImGui::PushStyleColor(ImGuiCol_Text, showsEnd ? 0 : theme::kText);
  ImGui::InputTextWithHint(id, value ? hint : "mixed", &text, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  const Vec2 start = fromIm(ImGui::GetItemRectMin()) + fromIm(ImGui::GetStyle().FramePadding);
  if (showsEnd)
    drawText(start, "…" + printable(text.substr(text.rfind('/'))), theme::kText, start.x + room);
  ui.mark(fmt::format("field {}", id + 2));
  if (ImGui::IsItemActive() && !hadKeyboard) {
    ui.commitField();
    ui.field = Ui::Field{own, value.value_or(""), {}, std::move(commit)};
  }
  if (!ui.field || ui.field->id != own) return;
  ui.field->text = std::move(text);
  ui.field->drawn = true;
  if (!ImGui::IsItemActive()) ui.commitField();
}

void numberField(Ui& ui, std::string_view name, std::optional<double> value,
                 std::function<void(double)> commit, std::string_view prefix, ImU32 prefixColour) {
  constexpr float kPrefixGap = 4;
  constexpr int kLongestBesideName = 5;
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const auto parse = [&ui, name = std::string{name},
                      commit = std::move(commit)](const std::string& text) {
    if (const std::optional<double> number = typedSum(text)) return commit(*number);
    say(ui.editor, Level::Error, fmt::format("{}: \"{}\" is not a number", name, printable(text)));
  };
  const float indent = prefix.empty() ? padding.x : textWidth(prefix) + 2 * kPrefixGap + 1;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {indent, padding.y});
  textField(ui, fmt::format("##{}", name).c_str(),
            value ? std::optional{formatNumber(*value)} : std::nullopt, parse);
  ImGui::PopStyleVar();
  // A long number scrolls under the name while it is typed.
  const bool covered =
      ImGui::IsItemActive() && ui.field && std::ssize(ui.field->text) > kLongestBesideName;
  if (!covered) drawText(corner + Vec2{kPrefixGap + 1, padding.y}, prefix, prefixColour);
}

std::optional<std::size_t> choiceField(Ui& ui, const char* id, std::string_view current,
                                       std::span<const std::string_view> choices) {
  std::optional<std::size_t> chosen;
  const bool open =
      ImGui::BeginCombo(id, replaceAll(printable(current), "##", "# #").c_str(),
                        current.empty() ? ImGuiComboFlags_NoPreview | ImGuiComboFlags_HeightLarge
                                        : ImGuiComboFlags_HeightLarge);
  if (!open) {
    ui.mark(fmt::format("choice {}", id + 2));
    return chosen;
  }
  for (std::size_t index = 0; index < choices.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    const std::string text = printable(choices[index]);
    const Vec2 at = fromIm(ImGui::GetCursorScreenPos());
    if (ImGui::Selectable("##choice", choices[index] == current, 0,
                          {std::max(textWidth(text), ImGui::GetContentRegionAvail().x), 0}))
      chosen = index;
    ui.mark("option " + text);
    drawText(at, text, theme::kText);
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<bool> switchField(Ui& ui, const char* text, std::optional<bool> value) {
  bool on = value.value_or(false);
  ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, !value);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 1});
  const bool changed = ImGui::Checkbox(text, &on);
  ImGui::PopStyleVar();
  ImGui::PopItemFlag();
  ui.mark(fmt::format("switch {}", text));
  return changed ? std::optional{on} : std::nullopt;
}

std::optional<Vec3> colourField(Ui& ui, const char* id, Vec3 colour) {
  constexpr ImGuiColorEditFlags kPicker = ImGuiColorEditFlags_NoSidePreview |
                                          ImGuiColorEditFlags_DisplayRGB |
                                          ImGuiColorEditFlags_NoOptions;
  const float width = ImGui::CalcItemWidth();
  if (ImGui::ColorButton(id, {colour.r, colour.g, colour.b, 1},
                         ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                         {width, ImGui::GetFrameHeight()}))
    ImGui::OpenPopup(id);
  ui.mark(fmt::format("colour {}", id + 2));
  tooltip("Choose a colour");
  if (!ImGui::BeginPopup(id)) return std::nullopt;
  const bool changed = ImGui::ColorPicker3("##picker", &colour.r, kPicker);
  ImGui::EndPopup();
  return changed ? std::optional{colour} : std::nullopt;
}

ImU32 colourOf(check::Severity severity) {
  return std::array{theme::kError, theme::kWarning,
                    theme::kInfo}[static_cast<std::size_t>(severity)];
}

const char* iconOf(check::Severity severity) {
  return std::array{icon::kError, icon::kWarning, icon::kInfo}[static_cast<std::size_t>(severity)];
}

}  // namespace oz::editor
