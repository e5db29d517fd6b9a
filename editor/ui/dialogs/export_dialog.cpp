#include "ui/dialogs/export_dialog.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "actions/export_actions.hpp"
#include "base/text.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"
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
    {"Package",
     "One OZWN file in System/Data/Zones, and beside it what the game reads only from disk."},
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

void drawExportBudget(Ui& ui) {
  const std::optional<CostReading>& cost = ui.editor.followers->cost.reading();
  if (!cost) return label("Still counting the draw calls…", theme::kDim);
  if (cost->exceeded.empty()) {
    label(fmt::format("It is within the game's budget, with {} of {} draw calls.",
                      cost->world->total.calls, check::kBudget.calls));
  }
  for (const std::string& over : cost->exceeded) {
    label(fmt::format("{}  {}.", iconOf(check::Severity::Warning), over), theme::kWarning);
    ui.mark("over budget");
  }
}

void drawExportPlan(const Result<ExportPlan>& plan) {
  constexpr float kRows = 7;
  std::vector<ExportRow> rows;
  if (!plan) {
    label("It cannot be exported there.", theme::kError);
    return drawExportRows("files", {{plan.error().message, theme::kError}}, kRows);
  }
  const auto shortened = [&](const std::string& text) {
    return replaceAll(text, printable(pathText(plan->folder / "")), "");
  };
  for (const Path& file : plan->foreign)
    rows.push_back({"Replaces " + shortened(printable(pathText(file))), theme::kError});
  for (const std::string& remark : remarksOn(*plan))
    rows.push_back({shortened(remark), theme::kWarning});
  for (const std::string& name : plan->contents) rows.push_back({printable(name), theme::kDim});
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + kExportWidth);
  if (!plan->objection.empty()) label(plan->objection + ".", theme::kError);
  ImGui::PopTextWrapPos();
  const bool replaces = !plan->foreign.empty();
  label(fmt::format("It holds {}, and replaces {} that this world's exports did not write.",
                    counted(plan->contents.size(), "file"),
                    replaces ? counted(plan->foreign.size(), "file") : "nothing"),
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
  drawExportBudget(ui);
  ImGui::Separator();
  const auto kind = static_cast<ExportKind>(drawExportKinds(ui, asked.words[1], target));
  ImGui::SetNextItemWidth(kExportWidth - kBrowseWidth - ImGui::GetStyle().ItemSpacing.x);
  ImGui::InputText("##target", &target);
  ui.mark("field TARGET");
  ImGui::SameLine();
  if (ImGui::Button("Browse…", {kBrowseWidth, 0})) {
    using Wants = dialog::ChooseFile::Wants;
    ui.later([&editor = ui.editor, words = asked.words, kind] {
      editor.dialog = dialog::ChooseFile{"Export to",
                                         {"review-export", words[1]},
                                         kind == ExportKind::Bundle ? Wants::Folder : Wants::New,
                                         ".ozone",
                                         words[2]};
    });
  }
  if (std::exchange(planned_, asked.words) != asked.words || ImGui::IsWindowAppearing()) {
    plan_ = planExport(ui.editor.world(), kind, pathFromText(target), ui.editor.host.stateFolder);
    if (plan_) plan_->files.clear();  // the action reads them afresh
  }
  drawExportPlan(plan_);
  // Enter never forces.
  const bool replaces = plan_ && !plan_->foreign.empty();
  const bool forces = replaces || (plan_ && !plan_->objection.empty());
  const char* verb = replaces ? "Replace" : (forces ? "Export anyway" : "Export");
  const std::optional<std::size_t> button = dialogButtons(ui, {verb, "Cancel"}, !forces);
  if (button == 1 || (button && plan_)) closeDialog(ui);
  if (button != 0 || !plan_) return;
  Words words = asked.words;
  if (forces) words.emplace_back("--force");
  ui.request(words);
}

}  // namespace oz::editor
