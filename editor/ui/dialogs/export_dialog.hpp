#pragma once

#include "export/export.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// Asks for the values of `export`, under the findings and above what it would do.
class ExportDialog {
 public:
  void draw(Ui& ui, dialog::Parameters& asked);

 private:
  Words planned_;
  Result<ExportPlan> plan_ = Error{};
};

}  // namespace oz::editor
