#include "state/save_place.hpp"

#include <fmt/core.h>

#include "format/layout.hpp"

namespace oz::editor {

Path offeredWorldsFolder(const Editor& editor) {
  const std::optional<Path>& own = editor.workspace.place().root;
  // An untitled world only borrows the root that OzEdit ships.
  if (editor.hasWorld && !editor.workspace.isUntitled() && own) return worldsFolderOf(*own);
  if (editor.host.root) return worldsFolderOf(absolutePath(*editor.host.root));
  const Path here = absolutePath(".");
  return worldsFolderOf(locateWorld(*diskFiles(), here / kWorldFileName).root.value_or(here));
}

Path offeredSaveFile(const Editor& editor) {
  const Path worlds = offeredWorldsFolder(editor);
  const Workspace& workspace = editor.workspace;
  const Path& file = workspace.place().file;
  std::string name =
      file.filename() == kWorldFileName ? workspace.place().name() : pathText(file.stem());
  if (name.empty()) name = "NewWorld";
  Path folder = worlds / pathFromText(name);
  std::error_code ignored;
  for (int number = 2; std::filesystem::exists(folder, ignored); ++number)
    folder = worlds / pathFromText(fmt::format("{}_{}", name, number));
  return folder / kWorldFileName;
}

Path fileNamed(Path name, std::string_view extension) {
  const Path folder = name.parent_path();
  const bool isAmongWorlds = folder == worldsFolderOf(folder.parent_path().parent_path());
  if (isAmongWorlds && extension == ".ozone") return name / kWorldFileName;
  return name += extension;
}

}  // namespace oz::editor
