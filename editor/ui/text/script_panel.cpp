#include "ui/text/script_panel.hpp"

#include <fmt/core.h>

#include "actions/icons.hpp"
#include "actions/keys.hpp"
#include "base/text.hpp"
#include "language/links.hpp"
#include "state/followers.hpp"
#include "state/text/scripts.hpp"
#include "ui/text/text_controls.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

// Findings in other files come last in a report.
std::optional<check::Severity> worstInFile(const check::Report& report, const Path& file) {
  const std::string name = pathText(file);
  std::optional<check::Severity> worst;
  for (auto each = report.findings.rbegin();
       each != report.findings.rend() && !(*each)->place.file.empty(); ++each) {
    if ((*each)->place.file == name)
      worst = std::min(worst.value_or((*each)->severity), (*each)->severity);
  }
  return worst;
}

void drawMissingScript(Ui& ui, const Item& item) {
  ImGui::AlignTextToFramePadding();
  label(fmt::format("The selected {} has no script.", item.statement().spec->keyword), theme::kDim);
  ImGui::SameLine();
  commandButton(ui, "script", "Write one", false);
}

}  // namespace

void ScriptPanel::drawControls(Ui& ui) {
  commandButton(ui, "script-new", fmt::format("{} New", icon::kAdd).c_str());
  if (!showsAScript(ui.editor)) return;
  ImGui::SameLine(0, 2);
  drawTextButtons(ui, ui.editor.texts->script);
}

void ScriptPanel::drawList(Ui& ui) {
  constexpr float kSignWidth = 18;
  const Path& shown = ui.editor.texts->script.script;
  const std::vector<ScriptFile>& files = scriptsOf(ui.editor.world().assets()).files();
  const check::ReportPtr report = latestReport(ui.editor);
  std::optional<std::size_t> scrollTo;
  if (std::exchange(listed_, shown) != shown)
    scrollTo = std::ranges::find(files, shown, &ScriptFile::path) - files.begin();
  const auto drawRow = [&](std::size_t index) {
    const ScriptFile& file = files[index];
    const std::string name =
        file.script.name.empty() ? pathText(file.path.filename()) : file.script.name;
    const ListRow row = listRow(file.path == shown);
    ui.mark("script " + name);
    tooltip(printable(name), printable(file.script.type),
            printable(pathText(file.path)) +
                (file.inWorldFolder
                     ? ""
                     : "\nIt lies outside this world's folder, so other worlds may use it."));
    const std::optional<check::Severity> worst =
        report ? worstInFile(*report, file.path) : std::nullopt;
    const bool isMarked = worst && worst != check::Severity::Info;
    drawText(row.start, printable(name), file.inWorldFolder ? theme::kText : theme::kDim,
             row.right - (isMarked ? kSignWidth : 0));
    if (isMarked)
      drawText({row.right - kSignWidth + 2, row.start.y}, iconOf(*worst), colourOf(*worst));
    if (row.clicked)
      ui.later([&editor = ui.editor, path = file.path] {
        succeeded(editor, showText(editor, {path}, false));
      });
  };
  clippedRows(files.size(), drawRow, scrollTo);
}

void ScriptPanel::draw(Ui& ui) {
  constexpr float kListShare = 0.2F;
  constexpr float kWidestList = 200;
  Editor& editor = ui.editor;
  if (!scriptsOf(editor.world().assets()).files().empty()) {
    ImGui::BeginChild("scripts",
                      {std::min(ImGui::GetContentRegionAvail().x * kListShare, kWidestList), 0});
    drawList(ui);
    ImGui::EndChild();
    ImGui::SameLine(0, 8);
  }
  ImGui::BeginChild("script");
  const Item* owner = selectedScriptOwner(editor);
  if (owner && !language::scriptOf(editor.world(), *owner) && editor.texts->focused == nullptr)
    drawMissingScript(ui, *owner);
  if (showsAScript(editor)) {
    view_.draw(ui, editor.texts->script);
  } else if (!owner) {
    emptyNote("No script is open.",
              "Select a zone or a trigger, or choose a script from the list.");
  }
  ImGui::EndChild();
}

void drawScriptRows(Ui& ui, const Item& item) {
  const World& world = ui.editor.world();
  if (item.as<Portal>()) {
    formRow("");
    commandButton(ui, "pick-arrival", "Pick the arrival…", false);
  }
  if (!item.as<Zone>() && !item.as<Trigger>()) return;
  const ScriptFile* file = language::scriptOf(world, item);
  formRow("Script", "What happens as the player enters and leaves");
  commandButton(ui, "script", file ? "Edit" : "Write one", false);
  if (!file || language::teleportsIn(*file).empty()) {
    ImGui::SameLine(0, 4);
    commandButton(ui, "teleport-to", "Add a teleport", false);
  }
  if (!isAvailable(ui.editor, *findCommand("script-copy"))) return;
  formRow("");
  commandButton(ui, "script-copy", "Shared: make its own", false);
}

}  // namespace oz::editor
