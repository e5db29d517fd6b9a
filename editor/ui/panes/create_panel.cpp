#include "ui/panes/create_panel.hpp"

#include <fmt/core.h>

#include "actions/keys.hpp"
#include "base/text.hpp"
#include "edit/kits/kit.hpp"
#include "scene/legend.hpp"
#include "tools/terrain/terrain_tools.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

void drawCreateRow(Ui& ui, const Command& command, std::string_view name, std::string_view sign,
                   ImU32 colour, std::string_view help) {
  ImGui::PushID(command.line.c_str());
  const ListRow row = listRow(isChecked(ui.editor, command));
  ui.mark("create " + command.line);
  tooltip(name, keyText(ui.editor.settings, command), help);
  if (row.clicked) ui.request(command.words);
  drawText(row.start + Vec2{4, 0}, sign, colour);
  drawText(row.start + Vec2{27, 0}, name, theme::kText, row.right);
  ImGui::PopID();
}

void drawStatementRows(Ui& ui, bool brushes) {
  for (const StatementSpec& spec : statementTable()) {
    if (isBrush(spec.kind) != brushes || spec.kind == Kind::Heightmap) continue;
    const bool isDrawn = spec.kind == Kind::Box || spec.kind == Kind::Cyl;
    const std::string line = isDrawn ? "tool " + lowerCase(spec.label)
                                     : fmt::format("place {} {}", spec.keyword, spec.variant);
    const render::ItemStyle style = render::styleOf(spec.kind);
    drawCreateRow(ui, *findCommand(trim(line)), spec.label, utf8Of(style.icon), toIm(style.colour),
                  isDrawn ? "Drag on any surface." : spec.example);
  }
}

void drawTerrainRows(Ui& ui) {
  for (const GroundTool tool : {GroundTool::Ground, GroundTool::River, GroundTool::Lake,
                                GroundTool::Trail, GroundTool::Cliff, GroundTool::Wall}) {
    const GroundToolSpec& spec = specOf(tool);
    drawCreateRow(ui, *findCommand(fmt::format("terrain-tool {}", spec.name)), spec.label,
                  spec.icon, theme::kGood, spec.hint);
  }
}

void drawKitRows(Ui& ui, bool withScripts) {
  for (const edit::KitSpec& spec : edit::kitTable()) {
    if (spec.hasScripts != withScripts) continue;
    const Command& command = *findCommand(fmt::format("kit-tool {}", spec.name));
    drawCreateRow(ui, command, spec.label, command.entry->icon, theme::kWarning, spec.points);
  }
}

}  // namespace

void drawCreatePanel(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  if (formSection(ui, "Terrain")) drawTerrainRows(ui);
  if (formSection(ui, "Kits")) drawKitRows(ui, false);
  if (formSection(ui, "Gameplay")) drawKitRows(ui, true);
  if (formSection(ui, "Shapes")) drawStatementRows(ui, true);
  if (formSection(ui, "Entities")) drawStatementRows(ui, false);
  ImGui::PopStyleVar();
}

}  // namespace oz::editor
