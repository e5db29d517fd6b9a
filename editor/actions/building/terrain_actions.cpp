#include "actions/action.hpp"
#include "base/text.hpp"
#include "edit/kits/build.hpp"
#include "tools/terrain/terrain_tools.hpp"

namespace oz::editor {
namespace {

DVec2 levelPoint(const Call& call, std::size_t first) {
  return {call.number(first), call.number(first + 1)};
}

// A number too large for a float is refused by its range all the same.
float floatOf(const Call& call, std::size_t index) {
  constexpr double kLargest = 1e30;
  return static_cast<float>(std::clamp(call.number(index), -kLargest, kLargest));
}

Result<void> addGround(Editor& editor, const Call& call) {
  const Result<terrain::NewGround> wanted = terrain::parseGroundCall(call.text(0));
  if (!wanted) return wanted.error();
  return makeGround(editor, *wanted);
}

Result<void> sculptOnce(Change& draft, const World& world, const Call& call) {
  return terrain::sculpt(draft, world, levelPoint(call, 1),
                         {.stroke = static_cast<terrain::Stroke>(call.whole(0)),
                          .radius = floatOf(call, 3),
                          .amount = floatOf(call, 4),
                          .level = terrain::kUsualTerraceStep},
                         call.has(5) ? call.text(5) : "");
}

// An amount of 0 takes the paint off.
Result<void> paintOnce(Change& draft, const World& world, const Call& call) {
  const bool erases = call.number(4) == 0;
  return terrain::sculpt(draft, world, levelPoint(call, 1),
                         {.stroke = erases ? terrain::Stroke::Erase : terrain::Stroke::Paint,
                          .radius = floatOf(call, 3),
                          .amount = erases ? 1 : floatOf(call, 4),
                          .falloff = 0.5F,
                          .layer = static_cast<terrain::Layer>(call.whole(0))},
                         call.has(5) ? call.text(5) : "");
}

template <auto Edit>
Result<void> onChosenTerrain(Change& draft, const World& world, const Call& call) {
  const Result<const Group*> group = terrain::chosenTerrain(world, draft.selection);
  if (!group) return group.error();
  return Edit(draft, world, **group, call);
}

Result<void> setChosen(Change& draft, const World& world, const Group& group, const Call& call) {
  return terrain::setTerrain(draft, world, group, call.text(0));
}

Result<void> rebuildChosen(Change& draft, const World& world, const Group& group,
                           const Call& /*call*/) {
  return terrain::rebuildTerrain(draft, world, group);
}

Result<void> detachChosen(Change& draft, const World& world, const Group& group,
                          const Call& /*call*/) {
  return edit::detachKit(draft, world, group.heading);
}

std::vector<Entry> groundToolEntries() {
  std::vector<Entry> entries;
  for (const GroundToolSpec& spec : groundToolTable())
    entries.push_back({spec.name, "Tools/Terrain", spec.label, "", spec.icon});
  return entries;
}

std::string_view groundToolNames() {
  static const std::string names = [] {
    Words all;
    for (const GroundToolSpec& spec : groundToolTable()) all.emplace_back(spec.name);
    return join(all, "|");
  }();
  return names;
}

Result<void> takeTerrainTools(Editor& editor, const Call& /*call*/) {
  const GroundTool last = editor.tools.terrain.tool;
  const bool hasGround = !terrain::terrainsIn(editor.world()).empty();
  chooseGroundTool(editor, hasGround ? std::max(last, GroundTool::Raise) : GroundTool::Ground);
  return {};
}

std::vector<Action> terrainToolActions() {
  return {
      {.name = "terrain-tools",
       .help = "Takes up the terrain tools",
       .run = takeTerrainTools,
       .isChecked = [](const Editor& editor,
                       const Call&) { return editor.tools.tool == Tool::Terrain; },
       .entries = {{"", "Tools", "Terrain tools", "U", "\uF1FE"}}},
      {.name = "terrain-tool",
       .help = "Chooses what the left button does to terrain",
       .parameters = {choiceParameter(groundToolNames())},
       .run =
           [](Editor& editor, const Call& call) {
             chooseGroundTool(editor, static_cast<GroundTool>(call.whole(0)));
             return Result<void>{};
           },
       .isChecked =
           [](const Editor& editor, const Call& call) {
             return editor.tools.tool == Tool::Terrain &&
                    editor.tools.terrain.tool == static_cast<GroundTool>(call.whole(0));
           },
       .entries = groundToolEntries()},
      {.name = "brush",
       .help = "Changes the terrain brush by one step",
       .parameters = {choiceParameter("smaller|larger|weaker|stronger|harder|softer")},
       .run =
           [](Editor& editor, const Call& call) {
             stepBrush(editor, static_cast<BrushSetting>(call.whole(0) / 2),
                       call.whole(0) % 2 * 2 - 1);
             return Result<void>{};
           },
       .keepsDrag = true,
       .entries = {{"smaller", "-Tools/Terrain", "Smaller brush", ","},
                   {"larger", "Tools/Terrain", "Larger brush", "."},
                   {"weaker", "Tools/Terrain", "Weaker brush", "-"},
                   {"stronger", "Tools/Terrain", "Stronger brush", "="},
                   {"harder", "Tools/Terrain", "Less falloff", "9"},
                   {"softer", "Tools/Terrain", "More falloff", "0"}}},
  };
}

std::vector<Action> terrainEditActions() {
  const Parameter x = numberParameter("X");
  const Parameter y = numberParameter("Y");
  const Parameter radius = numberParameter("RADIUS");
  const Parameter amount = numberParameter("AMOUNT");
  const Parameter more = textParameter("[X Y ... KEY=VALUE ...]");
  return {
      {.name = "terrain",
       .help = "Makes ground, or extends the terrain that the rectangle reaches",
       .parameters = {textParameter("X0 Y0 X1 Y1 [KEY=VALUE ...]")},
       .run = addGround},
      {.name = "sculpt",
       .help = "A dab or a stroke of a terrain brush: AMOUNT is in units at the centre, or a "
               "strength from 0 "
               "to 1",
       .parameters = {choiceParameter("raise|lower|smooth|flatten|roughen|terrace|crags"), x, y,
                      radius, amount, more},
       .edit = sculptOnce},
      {.name = "terrain-paint",
       .help = "The same with a material, a hole or a ledge; an AMOUNT of 0 takes it off",
       .parameters = {choiceParameter("grass|dirt|rock|sand|snow|hole|ledge"), x, y, radius, amount,
                      more},
       .edit = paintOnce},
      {.name = "ramp",
       .help = "Makes the terrain an even slope between two points",
       .parameters = {numberParameter("X0"), numberParameter("Y0"), numberParameter("X1"),
                      numberParameter("Y1"), numberParameter("WIDTH")},
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return terrain::addRamp(draft, world, levelPoint(call, 0), levelPoint(call, 2),
                                     call.number(4));
           }},
      {.name = "path",
       .help = "Lays a curve through those points on the terrain",
       .parameters = {choiceParameter("river|trail|cliff|wall"),
                      textParameter("X Y X Y ... [KEY=VALUE ...]")},
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return terrain::addPath(draft, world, static_cast<terrain::CurveKind>(call.whole(0)),
                                     call.text(1));
           }},
      {.name = "lake",
       .help = "Fills the terrain's hollow at that place up to Z",
       .parameters = {x, y, numberParameter("Z")},
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return terrain::addLake(draft, world, levelPoint(call, 0), call.number(2));
           }},
      {.name = "terrain-set",
       .help = "Changes a terrain's edge, climate, snow or sea",
       .parameters = {textParameter("KEY=VALUE ...")},
       .edit = onChosenTerrain<setChosen>},
      {.name = "terrain-rebuild",
       .help = "Builds a terrain again from its source, with the world's sun and shadows, "
               "replacing its lines "
               "and meshes",
       .edit = onChosenTerrain<rebuildChosen>,
       .entries = {{"", "-Tools/Terrain", "Rebuild the terrain"}}},
      {.name = "terrain-detach",
       .help = "Makes plain lines of a terrain, which can then not be sculpted",
       .edit = onChosenTerrain<detachChosen>,
       .entries = {{"", "Tools/Terrain", "Detach the terrain"}}},
  };
}

}  // namespace

std::vector<Action> terrainActions() {
  return joinedActions({terrainToolActions(), terrainEditActions()});
}

}  // namespace oz::editor
