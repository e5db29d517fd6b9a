#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "base/text.hpp"
#include "state/followers.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/start_choices.hpp"

namespace oz::editor {
namespace {

constexpr float kProseWidth = 440;
constexpr ImGuiWindowFlags kDialogFlags =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;

void drawTitle(Ui& ui, std::string_view title) {
  labelIn(ui.fonts.bold, replaceAll(title, "…", ""));
}

void drawProse(std::string_view text, ImU32 colour = theme::kText) {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + kProseWidth);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void drawMessage(Ui& ui, const dialog::Message& message) {
  drawTitle(ui, message.title);
  drawProse(message.text);
  if (dialogButtons(ui, {"OK"})) closeDialog(ui);
}

void drawNewWorld(Ui& ui) {
  drawTitle(ui, "Start a new world from");
  drawStartChoices(ui);
  if (dialogButtons(ui, {"Cancel"}, false)) closeDialog(ui);
}

void drawUnsaved(Ui& ui) {
  drawTitle(ui, fmt::format("Save the changes to {}?", ui.editor.workspace.title()));
  drawProse("If you do not, they are lost.", theme::kDim);
  if (const auto button = dialogButtons(ui, {"Save", "Discard", "Cancel"}))
    ui.request({"answer", std::array{"save", "discard", "cancel"}[*button]});
}

void drawClash(Ui& ui, const dialog::Clash& clash) {
  constexpr std::size_t kMostShown = 3;
  constexpr std::size_t kLongestQuote = 160;
  drawTitle(ui, ui.editor.workspace.title() + " changed on disk");
  drawProse(
      fmt::format("It clashes with your unsaved edits in {}. All other changes are merged "
                  "either way, and Undo takes the merge back.",
                  counted(clash.clashes.size(), "place")));
  for (const Clash& each :
       std::span{clash.clashes}.first(std::min(clash.clashes.size(), kMostShown))) {
    for (const auto& [side, text] : {std::pair{"yours", &each.mine}, {"on disk", &each.theirs}}) {
      label(fmt::format("Line {}, {}", each.line, side), theme::kDim);
      ImGui::PushFont(ui.fonts.mono);
      drawProse(text->empty()
                    ? "(deleted)"
                    : printable(replaceAll(trim(text->substr(0, kLongestQuote)), "\n", " / ")));
      ImGui::PopFont();
    }
  }
  const std::optional<std::size_t> button =
      dialogButtons(ui, {"Keep mine", "Take the disk's", "Not now"}, false);
  if (button == 2) closeDialog(ui);
  if (button && button < 2) ui.request({"keep", button == 0 ? "mine" : "theirs"});
}

void drawReplace(Ui& ui, const dialog::Replace& replace) {
  constexpr std::size_t kMostRows = 8;
  drawTitle(ui, fmt::format("Replace {}?", counted(replace.files.size(), "file")));
  drawProse("The world would be saved over what is there now. That cannot be undone.", theme::kDim);
  Path folder = replace.files.front().parent_path();
  for (const Path& file : replace.files) {
    while (!isUnder(file, folder) && folder.has_relative_path()) folder = folder.parent_path();
  }
  drawProse("In " + printable(pathText(folder)), theme::kDim);
  const auto rows = static_cast<float>(std::min(replace.files.size(), kMostRows));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kPanel);
  ImGui::BeginChild("files", {kProseWidth, rows * kRowHeight});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  clippedRows(replace.files.size(), [&](std::size_t index) {
    const ListRow row = listRow(false);
    drawText(row.start, printable(pathText(replace.files[index].lexically_relative(folder))),
             theme::kWarning, row.right);
  });
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleColor();
  const std::optional<std::size_t> button = dialogButtons(ui, {"Replace", "Cancel"}, false);
  if (button == 1) closeDialog(ui);
  if (button == 0)
    ui.later([&editor = ui.editor, replace] { saveThen(editor, replace.action, replace.then); });
}

void drawRecovery(Ui& ui) {
  const std::vector<Recovery>& recoveries = ui.editor.followers->recoveries;
  if (recoveries.empty()) return closeDialog(ui);
  const Recovery& recovery = recoveries.front();
  drawTitle(ui, "Recover unsaved work?");
  drawProse(fmt::format(
      "OzEdit stopped while {} had unsaved edits. It can be opened as of the last finished one; no "
      "file changes until you save.",
      recovery.file.empty() ? "an untitled world" : printable(pathText(recovery.file))));
  if (recoveries.size() > 1)
    drawProse(fmt::format("{} will be offered after this, or at the next start.",
                          counted(recoveries.size() - 1, "more world")),
              theme::kDim);
  const std::optional<std::size_t> button = dialogButtons(ui, {"Recover", "Discard", "Not now"});
  if (button == 2) closeDialog(ui);
  if (button && button < 2) ui.request({button == 0 ? "recover" : "discard-recovery"});
}

}  // namespace

void closeDialog(Ui& ui) {
  ui.later([&editor = ui.editor] {
    if (std::holds_alternative<dialog::Parameters>(editor.dialog)) editor.workspace.cancelPreview();
    editor.dialog = {};
  });
}

std::optional<std::size_t> dialogButtons(Ui& ui, std::initializer_list<const char*> names,
                                         bool takesEnter) {
  constexpr float kLeastWidth = 84;
  const auto widthOf = [&](const char* name) {
    return std::max(textWidth(name) + 24, kLeastWidth);
  };
  float total = -ImGui::GetStyle().ItemSpacing.x;
  for (const char* name : names) total += widthOf(name) + ImGui::GetStyle().ItemSpacing.x;
  ImGui::Spacing();
  // A dialog that fits itself to its contents has no width of its own on its first frames.
  if (!ImGui::IsWindowAppearing())
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - total, 0.0F));
  std::optional<std::size_t> pressed;
  if (takesEnter && !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGuiKey_Enter)) pressed = 0;
  std::size_t index = 0;
  for (const char* name : names) {
    if (index > 0) ImGui::SameLine();
    if (index == 0 ? strongButton(name, theme::kChosen, widthOf(name))
                   : ImGui::Button(name, {widthOf(name), 0}))
      pressed = index;
    ui.mark(fmt::format("button {}", name));
    ++index;
  }
  return pressed;
}

void Dialogs::drawParameters(Ui& ui, dialog::Parameters& asked) {
  constexpr float kLabelWidth = 130;
  constexpr float kTextWidth = 320;
  if (asked.words.front() == "export") return export_.draw(ui, asked);
  const Action& action = *findAction(asked.words.front());
  if (ImGui::IsWindowAppearing()) previewed_.clear();
  drawTitle(ui, asked.title);
  for (std::size_t index = asked.given; index < asked.words.size(); ++index) {
    const Parameter& parameter = action.parameters[index - 1];
    const std::string id = fmt::format("##{}", parameter.name);
    ImGui::AlignTextToFramePadding();
    label(parameter.label.empty() ? parameter.name : parameter.label, theme::kDim);
    ImGui::SameLine(kLabelWidth);
    ImGui::SetNextItemWidth(parameter.type == Parameter::Type::Text ? kTextWidth : 150);
    if (index == asked.given && ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (parameter.type == Parameter::Type::Choice) {
      const std::vector<std::string_view> choices = split(parameter.name, '|');
      if (const auto chosen = choiceField(ui, id.c_str(), asked.words[index], choices))
        asked.words[index] = choices[*chosen];
    } else {
      ImGui::InputText(id.c_str(), &asked.words[index], ImGuiInputTextFlags_AutoSelectAll);
      ui.mark(fmt::format("field {}", parameter.name));
    }
    if (action.name == "replace-texture") {
      (index == 1 ? replaced_ : replacement_)
          .draw(ui, asked.words[index], kLabelWidth + kTextWidth - ImGui::GetCursorPosX());
    }
  }
  if (std::exchange(previewed_, asked.words) != asked.words) {
    ui.later([this, &editor = ui.editor] {
      const Result<void> shown = previewAction(editor, previewed_);
      previewError_ = shown ? "" : shown.error().message;
    });
  }
  if (!previewError_.empty()) wrappedLabel(previewError_, theme::kError);
  const std::optional<std::size_t> button = dialogButtons(ui, {"OK", "Cancel"});
  if (button) closeDialog(ui);
  if (button == 0) ui.request(asked.words);
}

bool Dialogs::takeKey(Ui& ui, const KeyPress& press) {
  if (keys_.takeKey(ui.editor, press)) return true;
  const bool closes =
      press.name == "Esc" ||
      (press.name == "F1" && std::holds_alternative<dialog::Help>(ui.editor.dialog));
  if (closes) closeDialog(ui);
  return closes;
}

void Dialogs::draw(Ui& ui) {
  dialog::Any& asked = ui.editor.dialog;
  if (std::holds_alternative<dialog::None>(asked)) {
    // ImGui keeps a dialog open until it is closed from inside.
    if (shown_.empty() ||
        !ImGui::BeginPopupModal(std::exchange(shown_, {}).c_str(), nullptr, kDialogFlags))
      return;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return;
  }
  const std::string name = fmt::format("dialog {}", asked.index());
  if (std::exchange(shown_, name) != name || !ImGui::IsPopupOpen(name.c_str()))
    ImGui::OpenPopup(name.c_str());
  // A dialog with a preview stands aside, and leaves the views bright.
  const auto* values = std::get_if<dialog::Parameters>(&asked);
  const bool previews = values && values->words.front() != "export";
  const Vec2 display = fromIm(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(toIm(previews ? Vec2{display.x - 16, 110} : display * Vec2{0.5F, 0.45F}),
                          ImGuiCond_Always, toIm(previews ? Vec2{1, 0} : Vec2{0.5F}));
  ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg].w = previews ? 0 : 0.4F;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 16});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  if (ImGui::BeginPopupModal(name.c_str(), nullptr, kDialogFlags)) {
    std::visit(Overloaded{
                   [](dialog::None) {},
                   [&](const dialog::Message& message) { drawMessage(ui, message); },
                   [&](const dialog::Unsaved&) { drawUnsaved(ui); },
                   [&](dialog::ChooseFile& choice) {
                     drawTitle(ui, choice.title);
                     browser_.draw(ui, choice);
                   },
                   [&](dialog::Parameters& parameters) { drawParameters(ui, parameters); },
                   [&](const dialog::Clash& clash) { drawClash(ui, clash); },
                   [&](const dialog::Replace& replace) { drawReplace(ui, replace); },
                   [&](const dialog::Arrival& arrival) { arrival_.draw(ui, *arrival.pick); },
                   [&](dialog::NewWorld) { drawNewWorld(ui); },
                   [&](dialog::Recover) { drawRecovery(ui); },
                   [&](dialog::Palette) { palette_.draw(ui); },
                   [&](dialog::Help) { drawHelp(ui); },
                   [&](dialog::Keys) {
                     drawTitle(ui, "Keys");
                     keys_.draw(ui);
                   },
               },
               asked);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar(3);
}

}  // namespace oz::editor
