#include "ui/dialogs/file_browser.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "files/storage.hpp"
#include "format/layout.hpp"
#include "state/save_place.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

using Wants = dialog::ChooseFile::Wants;

bool isFolder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

// The deepest folder of the typed path that exists.
Path folderOf(const Path& typed) {
  Path folder = typed;
  while (!isFolder(folder) && folder != folder.parent_path()) folder = folder.parent_path();
  return folder;
}

// When saving, a change of folder keeps the name that was typed.
Path movedInto(const Path& folder, const Path& typed, Wants wants) {
  if (wants == Wants::Existing || isFolder(typed)) return folder / "";
  return folder / typed.lexically_relative(folderOf(typed));
}

}  // namespace

Path FileBrowser::typedPath(const dialog::ChooseFile& choice) const {
  return absolutePath(base_ / pathFromText(std::string{trim(choice.path)}));
}

void FileBrowser::list(const dialog::ChooseFile& choice) {
  const Path folder = folderOf(typedPath(choice));
  if (std::exchange(folder_, folder) == folder && !ImGui::IsWindowAppearing()) return;
  entries_ = diskFiles()->list(folder);
  std::erase_if(entries_, [&](const FolderEntry& entry) {
    const bool wanted = entry.isFolder || (choice.wants != Wants::Folder &&
                                           lowerCase(entry.name).ends_with(choice.extension));
    return !wanted || entry.name.starts_with('.');
  });
  std::sort(entries_.begin(), entries_.end(), [](const FolderEntry& a, const FolderEntry& b) {
    return std::pair{!a.isFolder, lowerCase(a.name)} < std::pair{!b.isFolder, lowerCase(b.name)};
  });
}

void FileBrowser::setPath(dialog::ChooseFile& choice, const Path& path) {
  choice.path = pathText(path);
  base_ = folderOf(absolutePath(path));
  // A field that has the keyboard keeps its own text, so it gives way to a new one.
  ++fieldNumber_;
  wantsKeyboard_ = true;
}

void FileBrowser::accept(Ui& ui, dialog::ChooseFile& choice) {
  Path path = typedPath(choice);
  const bool holdsWorld = choice.wants == Wants::Existing && choice.extension == ".ozone" &&
                          diskFiles()->isFile(path / kWorldFileName);
  if (isFolder(path) && choice.wants != Wants::Folder && !holdsWorld)
    return setPath(choice, path / "");
  if (choice.wants == Wants::New && !path.has_extension()) path = fileNamed(path, choice.extension);
  // An action that can be forced asks by itself, about all that it would replace.
  const bool replaces = choice.wants == Wants::New && diskFiles()->isFile(path) &&
                        !findAction(choice.action.front())->forces;
  if (replaces && std::exchange(toReplace_, pathText(path)) != pathText(path))
    return setPath(choice, path);

  Words words = choice.action;
  words.push_back(pathText(path));
  ui.later([&editor = ui.editor, words, then = choice.then] { saveThen(editor, words, then); });
}

void FileBrowser::draw(Ui& ui, dialog::ChooseFile& choice) {
  constexpr Vec2 kListSize{600, 280};
  if (ImGui::IsWindowAppearing()) {
    toReplace_.clear();
    wantsKeyboard_ = true;
    base_ = folderOf(absolutePath(pathFromText(choice.path)));
  }
  list(choice);
  const auto goTo = [&](const Path& folder) {
    setPath(choice, movedInto(folder, typedPath(choice), choice.wants));
  };
  if (ImGui::Button(fmt::format("{} Up", icon::kUp).c_str())) goTo(folder_.parent_path());
  tooltip("The folder above");
  ImGui::SameLine();
  if (choice.action.front() == "save-as") {
    if (ImGui::Button(fmt::format("{} GameData/Worlds", icon::kFolder).c_str()))
      setPath(choice, offeredSaveFile(ui.editor));
    tooltip("Where the game looks for worlds");
    ImGui::SameLine();
  }
  if (ImGui::Button(fmt::format("{} Shipped maps", icon::kMap).c_str()))
    goTo(worldsFolderOf(shippedRoot()));
  ImGui::SameLine();
  const Vec2 at = fromIm(ImGui::GetCursorScreenPos()) + Vec2{4, ImGui::GetStyle().FramePadding.y};
  drawText(at, printable(pathText(folder_)), theme::kDim, ImGui::GetWindowPos().x + kListSize.x);
  ImGui::NewLine();

  bool accepted = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kPanel);
  ImGui::BeginChild("entries", toIm(kListSize));
  if (entries_.empty()) emptyNote("There is nothing to choose in this folder.");
  clippedRows(entries_.size(), [&](std::size_t index) {
    const FolderEntry& entry = entries_[index];
    const Path path = folder_ / pathFromText(entry.name);
    const ListRow row = listRow(pathText(path) == choice.path);
    ui.mark("file " + entry.name);
    if (row.clicked && entry.isFolder) goTo(path);
    if (row.clicked && !entry.isFolder) setPath(choice, path);
    accepted = accepted || (row.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
                            pathText(path) == choice.path);
    drawText(row.start, entry.isFolder ? icon::kFolder : icon::kFile,
             entry.isFolder ? theme::kWarning : theme::kDim);
    drawText(row.start + Vec2{23, 0}, printable(entry.name), theme::kText, row.right);
  });
  ImGui::EndChild();
  ImGui::PopStyleColor();

  ImGui::PushID(fieldNumber_);
  if (std::exchange(wantsKeyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(kListSize.x);
  accepted =
      ImGui::InputText("##path", &choice.path, ImGuiInputTextFlags_EnterReturnsTrue) || accepted;
  ImGui::PopID();
  ui.mark("field path");
  const bool warned = !toReplace_.empty() && toReplace_ == choice.path;
  if (warned)
    label(fmt::format("{} That file exists, and would be replaced.", icon::kWarning),
          theme::kWarning);
  const char* verb =
      warned ? "Replace"
             : std::array{"Open", "Save", "Choose"}[static_cast<std::size_t>(choice.wants)];
  const std::optional<std::size_t> button = dialogButtons(ui, {verb, "Cancel"}, false);
  if (button == 1) closeDialog(ui);
  if (accepted || button == 0) accept(ui, choice);
}

}  // namespace oz::editor
