#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/inspector/thing_inspector.hpp"
#include "ui/panes/library_panel.hpp"
#include "ui/panes/outliner.hpp"
#include "ui/panes/problems_panel.hpp"
#include "ui/panes/start_page.hpp"
#include "ui/panes/textures_panel.hpp"
#include "ui/text/script_panel.hpp"
#include "ui/viewport/viewport.hpp"

namespace oz::editor {

// Lays the panes out. Their sizes are in the settings.
class Screen {
 public:
  void draw(Ui& ui, const Steering& steering);

  Viewport& viewport() { return viewport_; }
  Dialogs& dialogs() { return dialogs_; }
  // A picture or a thumbnail is still on its way.
  bool isLoading(const Editor& editor) const;

 private:
  void drawPanes(Ui& ui, const Steering& steering);
  void drawLeft(Ui& ui);
  void drawRight(Ui& ui);
  void drawBottom(Ui& ui);
  void followScripts(Editor& editor);

  Viewport viewport_;
  Outliner outliner_;
  ProblemsPanel problems_;
  TextView source_{"source"};
  ScriptPanel scripts_;
  TexturesPanel textures_;
  LibraryPanel library_;
  PrefabNotices prefabNotices_;
  StartPage startPage_;
  Dialogs dialogs_;
  Tab left_ = Tab::Outliner;
  Tab right_ = Tab::Inspector;
  Tab bottom_ = Tab::Problems;
  std::optional<Tab> beforeScript_;  // to go back to, while the Script pane is only being looked at
};

}  // namespace oz::editor
