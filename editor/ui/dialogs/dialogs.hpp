#pragma once

#include <initializer_list>
#include <optional>

#include "ui/dialogs/arrival_dialog.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/file_browser.hpp"
#include "ui/dialogs/key_dialogs.hpp"
#include "ui/dialogs/texture_picker.hpp"

namespace oz::editor {

// Shows whatever the editor is asking.
class Dialogs {
 public:
  void draw(Ui& ui);
  // A key that goes down while a dialog is open. True when it has been used up.
  bool takeKey(Ui& ui, const KeyPress& press);

 private:
  void drawParameters(Ui& ui, dialog::Parameters& asked);

  FileBrowser browser_;
  ExportDialog export_;
  ArrivalDialog arrival_;
  TexturePicker replaced_{TexturePicker::Offers::InUse};
  TexturePicker replacement_{TexturePicker::Offers::All};
  Palette palette_;
  KeysDialog keys_;
  std::string shown_;
  Words previewed_;
  std::string previewError_;
};

// At the right of a dialog's last row. The first is the default, which Enter may press.
std::optional<std::size_t> dialogButtons(Ui& ui, std::initializer_list<const char*> names,
                                         bool takesEnter = true);
void closeDialog(Ui& ui);

}  // namespace oz::editor
