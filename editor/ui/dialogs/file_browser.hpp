#pragma once

#include <string>
#include <vector>

#include "assets/sources/file_source.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// The inside of the dialog that chooses a file or a folder.
class FileBrowser {
 public:
  void draw(Ui& ui, dialog::ChooseFile& choice);

 private:
  [[nodiscard]] Path typedPath(const dialog::ChooseFile& choice) const;
  void list(const dialog::ChooseFile& choice);
  void accept(Ui& ui, dialog::ChooseFile& choice);
  void setPath(dialog::ChooseFile& choice, const Path& path);

  Path base_;  // where a typed path that is relative starts
  Path folder_;
  std::vector<FolderEntry> entries_;
  std::string toReplace_;  // the path that the user has been warned about
  int fieldNumber_ = 0;
  bool wantsKeyboard_ = false;
};

}  // namespace oz::editor
