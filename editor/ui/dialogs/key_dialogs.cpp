#include "ui/dialogs/key_dialogs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr Vec2 kCommandListSize{540, 330};

std::string menuNameOf(const Command& command) {
  const std::string_view menu = command.entry->menu;
  return replaceAll(menu.substr(menu.starts_with('-') ? 1 : 0), "/", " > ");
}

// Every word must occur. Those whose label begins with the search come first.
std::vector<const Command*> commandsMatching(std::string_view search) {
  std::vector<const Command*> found;
  const std::vector<std::string_view> words = splitAtSpaces(search);
  for (const Command& command : commands()) {
    const std::string text =
        fmt::format("{} {} {}", menuNameOf(command), command.entry->label, command.line);
    if (std::all_of(words.begin(), words.end(),
                    [&](std::string_view word) { return containsIgnoringCase(text, word); }))
      found.push_back(&command);
  }
  const std::string start = lowerCase(trim(search));
  std::stable_partition(found.begin(), found.end(), [&](const Command* command) {
    return lowerCase(command->entry->label).starts_with(start);
  });
  return found;
}

void drawCommandName(const ListRow& row, const Command& command, float right) {
  const float end = drawText(row.start, command.entry->label, theme::kText, right);
  drawText({end + 10, row.start.y}, menuNameOf(command), theme::kDim, right);
}

using HelpRows = std::vector<std::pair<std::string, std::string_view>>;

void drawHelpColumn(Ui& ui, const char* title, const HelpRows& rows, float keyWidth) {
  ImGui::BeginGroup();
  labelIn(ui.fonts.bold, title);
  for (const auto& [keys, meaning] : rows) {
    label(keys, theme::kAccent);
    ImGui::SameLine(keyWidth);
    label(meaning);
  }
  ImGui::EndGroup();
}

}  // namespace

void Palette::draw(Ui& ui) {
  if (ImGui::IsWindowAppearing()) {
    search_.clear();
    ImGui::SetKeyboardFocusHere();
  }
  const std::string before = search_;
  searchField(ui, "##palette", "Type a command", search_, kCommandListSize.x);
  std::vector<const Command*> found = commandsMatching(search_);
  std::erase_if(found, [&](const Command* command) { return !isAvailable(ui.editor, *command); });

  const std::size_t was = chosen_;
  if (ImGui::IsKeyPressed(ImGuiKey_DownArrow)) ++chosen_;
  if (ImGui::IsKeyPressed(ImGuiKey_UpArrow) && chosen_ > 0) --chosen_;
  if (search_ != before || ImGui::IsWindowAppearing() || chosen_ >= found.size()) chosen_ = 0;
  const Command* taken =
      ImGui::IsKeyPressed(ImGuiKey_Enter) && !found.empty() ? found[chosen_] : nullptr;
  ImGui::BeginChild("commands", toIm(kCommandListSize));
  if (found.empty()) emptyNote("No command that is available now matches.");
  const auto drawRow = [&](std::size_t index) {
    const ListRow row = listRow(index == chosen_);
    if (row.clicked) taken = found[index];
    const std::string keys = keyText(ui.editor.settings, *found[index]);
    drawText({row.right - textWidth(keys) - 4, row.start.y}, keys, theme::kAccent);
    drawCommandName(row, *found[index], row.right - textWidth(keys) - 12);
  };
  clippedRows(found.size(), drawRow, was != chosen_ ? std::optional{chosen_} : std::nullopt);
  ImGui::EndChild();
  wrappedLabel(found.empty() ? "" : replaceAll(found[chosen_]->action->help, "`", ""), theme::kDim);
  if (!taken) return;
  closeDialog(ui);
  ui.request(taken->words);
}

bool KeysDialog::takeKey(Editor& editor, const KeyPress& press) {
  if (!waiting_ || !std::holds_alternative<dialog::Keys>(editor.dialog)) return false;
  if (press.name != "Esc") rebind(editor.settings, *waiting_, chordOf(press));
  waiting_ = nullptr;
  return true;
}

void KeysDialog::drawRow(Ui& ui, const Command& command) {
  constexpr float kKeyColumn = 190;
  Settings& settings = ui.editor.settings;
  const ListRow row = listRow(waiting_ == &command);
  ui.mark("key " + command.line);
  if (row.clicked) waiting_ = &command;
  Words clashes;
  for (const Command* other : conflictsOf(settings, command))
    clashes.emplace_back(other->entry->label);
  if (!clashes.empty()) tooltip("This key also runs: " + join(clashes, ", "));
  drawCommandName(row, command, row.right - kKeyColumn - 8);
  const std::string keys =
      waiting_ == &command ? "press a key…" : join(chordsOf(settings, command), ", ");
  drawText({row.right - kKeyColumn, row.start.y},
           clashes.empty() ? keys : fmt::format("{} {}", icon::kWarning, keys),
           clashes.empty() ? theme::kAccent : theme::kError, row.right - 48);

  const auto rowButton = [&](float fromRight, const char* sign, const char* help) {
    ImGui::SetCursorScreenPos({row.right - fromRight, row.start.y});
    const bool clicked = ImGui::InvisibleButton(help, {20, ImGui::GetFontSize()});
    tooltip(help);
    drawText({row.right - fromRight, row.start.y}, sign,
             ImGui::IsItemHovered() ? theme::kText : theme::kDim);
    return clicked;
  };
  if (settings.keys.contains(command.line) && rowButton(44, icon::kUndo, "Back to the default"))
    rebind(settings, command, std::nullopt);
  if (row.hovered && !keys.empty() && rowButton(22, icon::kRemove, "No key"))
    rebind(settings, command, "");
}

void KeysDialog::draw(Ui& ui) {
  if (ImGui::IsWindowAppearing()) waiting_ = nullptr;
  searchField(ui, "##key search", "Search", search_, kCommandListSize.x);
  const std::vector<const Command*> found = commandsMatching(search_);
  ImGui::BeginChild("commands", toIm(kCommandListSize));
  clippedRows(found.size(), [&](std::size_t index) { drawRow(ui, *found[index]); });
  ImGui::EndChild();
  std::string clash;
  // Only a changed key can clash.
  for (const auto& [line, keys] : ui.editor.settings.keys) {
    const Command* command = findCommand(line);
    const std::vector<const Command*> others =
        command ? conflictsOf(ui.editor.settings, *command) : std::vector<const Command*>{};
    if (!others.empty())
      clash = fmt::format("{} {} is the key of both {} and {}.", icon::kWarning, printable(keys),
                          command->entry->label, others.front()->entry->label);
  }
  wrappedLabel(clash.empty() ? "Click a command, then press its new key." : clash,
               clash.empty() ? theme::kDim : theme::kError);
  const std::optional<std::size_t> button = dialogButtons(ui, {"Close", "Reset all"}, false);
  if (button == 0) closeDialog(ui);
  if (button == 1) ui.editor.settings.keys.clear();
}

void drawHelp(Ui& ui) {
  const auto keys = [&](std::initializer_list<std::string_view> lines) {
    Words chords;
    for (const std::string_view line : lines)
      chords.push_back(keyText(ui.editor.settings, *findCommand(line)));
    return join(chords, "   ");
  };
  const HelpRows pointer{{"Right button", "Look; fly with W A S D, Q, E"},
                         {"Alt + right button", "Orbit the point under the cursor"},
                         {"Middle button, wheel", "Pan, zoom to the cursor"},
                         {"Click, Ctrl+click", "Select, add to the selection"},
                         {"Drag", "Select many, or move the selection"},
                         {"Ctrl+wheel", "Select what is behind"},
                         {"Shift+drag a face", "Move that face alone"},
                         {"Ctrl+drag", "Move a copy"},
                         {"Alt+drag", "Move up and down"},
                         {"Digits in a drag", "An exact value"}};
  const HelpRows keyboard{
      {keys({"tool move", "tool rotate", "tool resize"}), "Move, rotate, resize"},
      {keys({"tool box", "tool cylinder"}), "Draw a box, a cylinder"},
      {keys({"tool cut", "tool split", "tool paint"}), "Cut, split, paint"},
      {keys({"panel create"}), "Kits and entities"},
      {keys({"grid finer", "grid coarser"}), "Finer, coarser grid"},
      {keys({"frame", "four-views"}), "Frame; top, front and side"},
      {keys({"fill-window", "full-screen"}), "Fill the window; the screen"},
      {keys({"drop"}), "Drop to the floor"},
      {keys({"problem next"}), "Next problem"},
      {keys({"play", "play-here"}), "Play; play from here"},
      {keys({"palette"}), "Every command"}};
  drawHelpColumn(ui, "Pointer", pointer, 150);
  ImGui::SameLine(0, 32);
  drawHelpColumn(ui, "Keys", keyboard, 110);
  ImGui::Spacing();
  label("A rise of 0.9 is always climbed. A jump needs 5.05 of headroom. Only boxes collide.",
        theme::kDim);
  if (dialogButtons(ui, {"Close"})) closeDialog(ui);
}

}  // namespace oz::editor
