#include "ui/widgets/fields.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "language/names/key_titles.hpp"
#include "tools/typed_sum.hpp"

namespace oz::editor {
namespace {

constexpr float kFormLabelWidth = 92;
constexpr float kFieldGap = 4;

}  // namespace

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

float formRow(std::string_view name, std::string_view help, int controls, std::string_view key) {
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos());
  const float labelWidth = std::max(kFormLabelWidth, std::ceil(textWidth(name)) + 2 * kFieldGap);
  ImGui::Dummy({labelWidth - kFieldGap, ImGui::GetFrameHeight()});
  tooltip(help.empty() && key.empty() ? "" : name, key, help);
  drawText(start + Vec2{0, ImGui::GetStyle().FramePadding.y}, name, theme::kDim,
           start.x + labelWidth - 2);
  ImGui::SameLine(0, kFieldGap);
  const auto count = static_cast<float>(controls);
  const float width =
      std::floor((ImGui::GetContentRegionAvail().x - kFieldGap * (count - 1)) / count);
  ImGui::SetNextItemWidth(width);
  return width;
}

float keyRow(std::string_view key, std::string_view help, int controls) {
  return formRow(titleOfKey(key), help, controls, key);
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
    say(ui.editor, LogLevel::Error,
        fmt::format("{}: \"{}\" is not a number", name, printable(text)));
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
      ImGui::BeginCombo(id, asLabel(current).c_str(),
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

}  // namespace oz::editor
