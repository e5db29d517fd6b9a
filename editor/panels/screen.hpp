#pragma once

#include "panels/dialogs.hpp"
#include "panels/outliner.hpp"
#include "panels/problems_panel.hpp"
#include "panels/source_panel.hpp"
#include "panels/start_page.hpp"
#include "panels/textures_panel.hpp"
#include "panels/viewport.hpp"

namespace oz::editor {

// Lays the panes out. Their sizes are in the settings.
class Screen {
 public:
  void draw(Ui& ui, const Steering& steering);

  Viewport& viewport() { return viewport_; }
  Dialogs& dialogs() { return dialogs_; }
  // A picture or a thumbnail is still on its way.
  bool isLoading() const {
    return viewport_.isLoading() || (bottom_ == Tab::Textures && textures_.isLoading());
  }

 private:
  void drawPanes(Ui& ui, const Steering& steering);
  void drawLeft(Ui& ui);
  void drawRight(Ui& ui);
  void drawBottom(Ui& ui);

  Viewport viewport_;
  Outliner outliner_;
  ProblemsPanel problems_;
  SourcePanel source_;
  TexturesPanel textures_;
  StartPage startPage_;
  Dialogs dialogs_;
  Tab left_ = Tab::Outliner;
  Tab right_ = Tab::Inspector;
  Tab bottom_ = Tab::Problems;
};

}  // namespace oz::editor
