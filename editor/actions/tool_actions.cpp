#include <fmt/core.h>

#include <algorithm>

#include "actions/action.hpp"
#include "actions/icons.hpp"
#include "base/text.hpp"
#include "edit/operations/entities.hpp"
#include "format/numbers.hpp"
#include "tools/terrain/terrain_tools.hpp"

namespace oz::editor {
namespace {

Result<void> setGrid(Editor& editor, const Call& call) {
  double& grid = editor.settings.grid;
  const auto present = std::lower_bound(kGridSteps.begin(), kGridSteps.end() - 1, grid);
  if (call.text(0) == "finer") {
    grid = present == kGridSteps.begin() ? *present : *(present - 1);
  } else if (call.text(0) == "coarser") {
    grid = present + 1 == kGridSteps.end() ? *present : *(present + 1);
  } else {
    grid = exactNumber(call.text(0)).value_or(grid);
  }
  return {};
}

// "light spot", "npc".
const StatementSpec* specNamed(std::string_view name) {
  const std::vector<std::string_view> words = splitAtSpaces(name);
  return words.empty() ? nullptr : findSpec(words.front(), words.back());
}

Result<void> chooseEntity(Editor& editor, const Call& call) {
  const StatementSpec* spec = specNamed(call.text(0));
  if (!spec) return Error{fmt::format("\"{}\" is no Ozone keyword", printable(call.text(0)))};
  // The game's heightmap has no sides and is not felt where it is drawn. Ground is what was meant.
  if (spec->kind == Kind::Heightmap) {
    chooseGroundTool(editor, GroundTool::Ground);
    return {};
  }
  const bool hasPlace = spec->numbers.front().unit == Unit::X && spec->variant != "directional";
  if (hasPlace) {
    editor.tools.tool = Tool::Entity;
    editor.tools.entity = spec;
    return {};
  }
  editor.wantedTab = Tab::Inspector;
  const bool onlyOne = spec->kind != Kind::Light;
  if (onlyOne && !editor.world().ids(spec->kind).empty()) {
    editor.workspace.select({editor.world().ids(spec->kind).back()});
    return {};
  }
  return editor.workspace.edit("Add " + lowerCase(spec->label),
                               [&](Change& draft, const World& world) {
                                 return edit::addEntity(draft, world, *spec, DVec3{0});
                               });
}

std::vector<Entry> entityEntries() {
  static const Words names = [] {
    Words all;
    for (const StatementSpec& spec : statementTable())
      all.emplace_back(trim(fmt::format("{} {}", spec.keyword, spec.variant)));
    return all;
  }();
  std::vector<Entry> entries;
  for (std::size_t row = 0; row < names.size(); ++row) {
    const StatementSpec& spec = statementTable()[row];
    if (spec.kind != Kind::Box && spec.kind != Kind::Cyl && spec.kind != Kind::Heightmap)
      entries.push_back({names[row], "Tools/Place", spec.label});
  }
  return entries;
}

}  // namespace

std::vector<Action> toolActions() {
  return {
      {.name = "tool",
       .help = "Chooses what the left button does",
       .parameters = {choiceParameter(
           "move|rotate|scale|resize|box|cylinder|cut|split|paint|ruler|link|scenery")},
       .run =
           [](Editor& editor, const Call& call) {
             editor.tools.tool = static_cast<Tool>(call.whole(0));
             if (editor.tools.tool == Tool::Paint) editor.wantedTab = Tab::Textures;
             if (editor.tools.tool == Tool::Scenery) editor.wantedTab = Tab::Inspector;
             return Result<void>{};
           },
       .isChecked =
           [](const Editor& editor, const Call& call) {
             return editor.tools.tool == static_cast<Tool>(call.whole(0));
           },
       .entries = {{"move", "Tools", "Move", "W", icon::kMove},
                   {"rotate", "Tools", "Rotate", "E", icon::kRotate},
                   {"resize", "Tools", "Resize", "R", icon::kResize},
                   {"scale", "Tools", "Scale", "Shift+R", "\uF0B2"},
                   {"box", "-Tools", "Draw a box", "B", icon::kBox},
                   {"cylinder", "Tools", "Draw a cylinder", "C", icon::kCylinder},
                   {"cut", "Tools", "Cut a doorway or basin", "X", icon::kCut},
                   {"split", "Tools", "Split a box", "K", icon::kSplit},
                   {"paint", "-Tools", "Paint", "T", icon::kPaint},
                   {"ruler", "Tools", "Ruler", "M", icon::kRuler},
                   {"link", "Tools", "Link path nodes", "L", icon::kLink},
                   {"scenery", "Tools", "Paint trees, rocks and plants", "Shift+P", "\uF1BB"}}},
      {.name = "place",
       .help = "Chooses a kind of statement to place with the next click",
       .parameters = {textParameter("KEYWORD")},
       .run = chooseEntity,
       .isChecked =
           [](const Editor& editor, const Call& call) {
             return editor.tools.tool == Tool::Entity &&
                    editor.tools.entity == specNamed(call.text(0));
           },
       .entries = entityEntries()},
      {.name = "grid",
       .help = "Sets the step that faces snap to",
       .parameters = {choiceParameter("finer|coarser|0.05|0.1|0.25|0.5|0.9|1|2|4|8")},
       .needs = Needs::Nothing,
       .run = setGrid,
       .keepsDrag = true,
       .entries = {{"finer", "-Tools", "Finer grid", "["},
                   {"coarser", "Tools", "Coarser grid", "]"}}},
      settingSwitch<&Settings::snapToFaces>(
          "snap", "Switches snapping to other brushes and to the player's measures",
          {"", "Tools", "Snap to faces and measures", "Shift+S", icon::kMagnet}),
  };
}

}  // namespace oz::editor
