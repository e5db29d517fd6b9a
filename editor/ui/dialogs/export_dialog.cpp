#include "ui/dialogs/export_dialog.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "actions/export_actions.hpp"
#include "base/text.hpp"
#include "state/background.hpp"
#include "state/problems.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kExportWidth = 600;

struct ExportChoice {
  const char* label;
  std::string_view help;
};
constexpr std::array<ExportChoice, 3> kExportChoices{{
    {"World file", "The text alone, byte for byte."},
    {"Bundle", "A game root with the world, its scripts and its assets, to copy over the game's."},
    {"Package", "The same in one OZWN file, for the game's System/Data/Zones."},
}};

struct ExportRow {
  std::string text;
  ImU32 colour = theme::kText;
};

void drawExportRows(const char* id, const std::vector<ExportRow>& rows, float heightInRows) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kPanel);
  ImGui::BeginChild(id, {kExportWidth, heightInRows * kRowHeight});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  clippedRows(rows.size(), [&](std::size_t index) {
    const ListRow row = listRow(false);
    tooltip(rows[index].text);
    drawText(row.start, rows[index].text, rows[index].colour, row.right);
  });
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void drawExportFindings(const Editor& editor) {
  constexpr std::size_t kMostRows = 5;
  const check::ReportPtr report = latestReport(editor);
  if (!report || report->stage != check::Stage::Global) label("Still checking…", theme::kDim);
  if (!report) return;
  std::vector<ExportRow> rows;
  for (const check::Row& row : check::foldFindings(report->findings)) {
    const check::Finding& finding = row.first();
    if (finding.severity == check::Severity::Info) continue;
    const std::string place = placeText(editor.world(), finding);
    rows.push_back({fmt::format("{}  {}{}{}", iconOf(finding.severity), place,
                                place.empty() ? "" : ": ", printable(finding.message)),
                    colourOf(finding.severity)});
  }
  label(fmt::format("The checks find {} and {}.", counted(report->counts.errors, "error"),
                    counted(report->counts.warnings, "warning")));
  if (!rows.empty())
    drawExportRows("findings", rows, static_cast<float>(std::min(rows.size(), kMostRows)));
}

void drawExportPlan(const Result<edit::ExportPlan>& plan) {
  constexpr float kRows = 7;
  std::vector<ExportRow> rows;
  if (!plan) {
    label("It cannot be exported there.", theme::kError);
    return drawExportRows("files", {{plan.error().message, theme::kError}}, kRows);
  }
  for (const Path& file : plan->replaced) {
    rows.push_back({"Overwrites " + printable(pathText(file.lexically_relative(plan->folder))),
                    theme::kWarning});
  }
  for (const std::string& name : plan->missing)
    rows.push_back({"Not found, so left out: " + printable(name), theme::kError});
  for (const std::string& name : plan->contents) rows.push_back({printable(name), theme::kDim});
  const bool replaces = !plan->replaced.empty();
  label(fmt::format("It holds {}, and overwrites {}.", counted(plan->contents.size(), "file"),
                    replaces ? counted(plan->replaced.size(), "file") : "nothing"),
        replaces ? theme::kWarning : theme::kText);
  drawExportRows("files", rows, kRows);
}

// Returns the place of the chosen kind.
std::size_t drawExportKinds(Ui& ui, std::string& kind, std::string& target) {
  const std::vector<std::string_view> kinds = split(kExportKinds, '|');
  std::size_t chosen = 0;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    if (ImGui::RadioButton(kExportChoices[index].label, kind == kinds[index])) {
      if (target == suggestedExportTarget(ui.editor, kind))
        target = suggestedExportTarget(ui.editor, kinds[index]);
      kind = kinds[index];
    }
    ui.mark(fmt::format("export {}", kinds[index]));
    if (kind == kinds[index]) chosen = index;
  }
  label(kExportChoices[chosen].help, theme::kDim);
  return chosen;
}

}  // namespace

void ExportDialog::draw(Ui& ui, dialog::Parameters& asked) {
  constexpr float kBrowseWidth = 84;
  std::string& target = asked.words[2];
  labelIn(ui.fonts.bold, "Export " + ui.editor.workspace.title());
  drawExportFindings(ui.editor);
  ImGui::Separator();
  const auto kind = static_cast<edit::ExportKind>(drawExportKinds(ui, asked.words[1], target));
  ImGui::SetNextItemWidth(kExportWidth - kBrowseWidth - ImGui::GetStyle().ItemSpacing.x);
  ImGui::InputText("##target", &target);
  ui.mark("field TARGET");
  ImGui::SameLine();
  if (ImGui::Button("Browse…", {kBrowseWidth, 0})) {
    using Wants = dialog::ChooseFile::Wants;
    ui.later([&editor = ui.editor, words = asked.words, kind] {
      editor.dialog =
          dialog::ChooseFile{"Export to",
                             {"review-export", words[1]},
                             kind == edit::ExportKind::Bundle ? Wants::Folder : Wants::New,
                             ".ozone",
                             words[2]};
    });
  }
  if (std::exchange(planned_, asked.words) != asked.words || ImGui::IsWindowAppearing()) {
    plan_ = edit::planExport(ui.editor.world(), kind, pathFromText(target));
    if (plan_) plan_->files.clear();  // the action reads them afresh
  }
  drawExportPlan(plan_);
  // Enter never overwrites.
  const bool replaces = plan_ && !plan_->replaced.empty();
  const std::optional<std::size_t> button =
      dialogButtons(ui, {replaces ? "Overwrite" : "Export", "Cancel"}, !replaces);
  if (button == 1 || (button && plan_)) closeDialog(ui);
  if (button == 0 && plan_) ui.request(asked.words);
}

}  // namespace oz::editor
