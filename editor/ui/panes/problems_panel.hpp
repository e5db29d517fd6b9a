#pragma once

#include <set>
#include <string>
#include <vector>

#include "check/passes/report.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// The live findings. Repeats of one cause fold into one row; the chosen one is explained beside.
class ProblemsPanel {
 public:
  void drawControls(Ui& ui);
  void draw(Ui& ui);

 private:
  struct Row {
    check::FindingPtr finding;
    std::size_t repeats = 0;  // on the row that stands for them
    bool isRepeat = false;
    std::string summary;  // in place of its message, while it is folded
  };

  void refresh(Editor& editor);
  void drawRow(Ui& ui, const Row& entry);

  check::ReportPtr report_;
  std::string filter_;
  Triage triage_;
  check::ReportPtr compared_;
  bool withInfos_ = false;
  bool stale_ = false;
  std::vector<Row> rows_;
  std::set<std::string> unfolded_;
  const check::Finding* revealed_ = nullptr;
};

}  // namespace oz::editor
