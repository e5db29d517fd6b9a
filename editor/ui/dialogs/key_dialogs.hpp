#pragma once

#include <string>

#include "actions/keys.hpp"
#include "ui/ui.hpp"

// The insides of the dialogs about commands and keys.
namespace oz::editor {

class Palette {
 public:
  void draw(Ui& ui);

 private:
  std::string search_;
  std::size_t chosen_ = 0;
};

class KeysDialog {
 public:
  void draw(Ui& ui);
  // True when the dialog was waiting for this key.
  bool takeKey(Editor& editor, const KeyPress& press);

 private:
  void drawRow(Ui& ui, const Command& command);

  std::string search_;
  const Command* waiting_ = nullptr;
};

void drawHelp(Ui& ui);

}  // namespace oz::editor
