#pragma once

#include "ui/text/text_view.hpp"

namespace oz::editor {

// The scripts that the world sees, and the text of one.
class ScriptPanel {
 public:
  void drawControls(Ui& ui);
  void draw(Ui& ui);

 private:
  void drawList(Ui& ui);

  TextView view_{"script"};
  Path listed_;  // the script that the list was last scrolled to
};

// The inspector's rows for a zone's or a trigger's script, and for a portal's arrival.
void drawScriptRows(Ui& ui, const Item& item);

}  // namespace oz::editor
