#include "actions/building/kit_actions.hpp"

#include <array>

#include "actions/icons.hpp"
#include "edit/kits/build.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "tools/kit_drag.hpp"

namespace oz::editor {
namespace {

Result<void> addKit(Change& draft, const World& world, const Call& call) {
  const Result<edit::Kit> kit = edit::parseKitCall(call.text(0));
  if (!kit) return kit.error();
  return edit::placeKit(draft, world, *kit);
}

Result<edit::PlacedKit> selectedKit(const Change& draft, const World& world) {
  const std::optional<ItemId> heading = edit::kitHolding(world, draft.selection);
  if (!heading) return Error{"Select a part of one kit"};
  return edit::openKit(world, *heading);
}

Result<void> changeKit(Change& draft, const World& world, const Call& call) {
  return edit::changeKits(draft, world, edit::kitsAmong(world, draft.selection),
                          [&](edit::Kit& kit) { return edit::setKitValues(kit, call.text(0)); });
}

Result<void> rebuildSelectedKit(Change& draft, const World& world, const Call& /*call*/) {
  const Ids headings = edit::kitsAmong(world, draft.selection);
  Result<void> done =
      edit::changeKits(draft, world, headings, [](edit::Kit&) { return Result<void>{}; });
  for (const ItemId heading : headings) {
    if (done) done = edit::writeKitScripts(draft, world, heading, edit::HandEdits::Replace);
  }
  return done;
}

Result<void> detachSelectedKit(Change& draft, const World& world, const Call& /*call*/) {
  const std::optional<ItemId> heading = edit::kitHolding(world, draft.selection);
  if (!heading) return Error{"Select a part of one kit"};
  return edit::detachKit(draft, world, *heading);
}

Result<void> selectWholeKit(Editor& editor, const Call& /*call*/) {
  const Result<edit::PlacedKit> placed = selectedKit({{}, editor.selected(), {}}, editor.world());
  if (!placed) return placed.error();
  editor.workspace.select(placed->items);
  return {};
}

Result<void> takeKitTool(Editor& editor, const Call& call) {
  edit::Kit kit = chosenKit(editor);
  if (kit.name != call.text(0)) kit = {.name = call.text(0)};
  if (Result<void> known = edit::setKitValues(kit, ""); !known) return known;
  chooseKit(editor, kit);
  editor.tools.tool = Tool::Kit;
  editor.wantedTab = Tab::Inspector;
  return {};
}

std::vector<Entry> kitEntries() {
  std::vector<Entry> entries;
  for (const edit::KitSpec& spec : edit::kitTable())
    entries.push_back({spec.name, spec.hasScripts ? "Tools/Gameplay" : "Tools/Kits", spec.label, "",
                       kitIcon(spec.name)});
  return entries;
}

}  // namespace

std::string_view kitIcon(std::string_view name) {
  // Fork Awesome's characters.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 27> kIcons{
      {{"stairs", "\uF012"},  {"waterfall", "\uF2CC"}, {"pool", "\uF043"},
       {"river", "\uF1D8"},   {"ridge", "\uF1FE"},     {"cliff", "\uF080"},
       {"terrace", "\uF1B3"}, {"bridge", "\uF018"},    {"colonnade", "\uF19C"},
       {"scatter", "\uF06C"}, {"pine", "\uF1BB"},      {"torch", "\uF06D"},
       {"horizon", "\uF0C2"}, {"message", "\uF075"},   {"teleporter", "\uF0EC"},
       {"pit", "\uF063"},     {"hazard", "\uF0E7"},    {"gate", "\uF023"},
       {"ambush", "\uF0C0"},  {"goal", "\uF024"},      {"sound", "\uF028"},
       {"terrain", "\uF1FE"}, {"group", "\uF247"},     {"prefab", "\uF0C1"},
       {"baked", "\uF1B2"},   {"prop", "\uF187"},      {"exit", "\uF08B"}}};
  for (const auto& [kit, sign] : kIcons) {
    if (kit == name) return sign;
  }
  return icon::kWarning;
}

std::vector<Action> kitActions() {
  return {
      {.name = "kit-tool",
       .help = "Chooses a kit to place with the next drag",
       .parameters = {textParameter("NAME")},
       .run = takeKitTool,
       .isChecked =
           [](const Editor& editor, const Call& call) {
             return editor.tools.tool == Tool::Kit && chosenKit(editor).name == call.text(0);
           },
       .entries = kitEntries()},
      {.name = "kit",
       .help = "Builds a kit between two points",
       .parameters = {textParameter("NAME X0 Y0 Z0 X1 Y1 Z1 [KEY=VALUE ...]")},
       .edit = addKit,
       .takesPoints = true},
      {.name = "kit-set",
       .help = "Builds the selected kits again with other options, replacing their lines",
       .parameters = {textParameter("KEY=VALUE ...")},
       .needs = Needs::Selection,
       .edit = changeKit},
      {.name = "kit-select",
       .help = "Selects all of the kit that the selection belongs to",
       .needs = Needs::Selection,
       .run = selectWholeKit,
       .entries = {{"", "Tools/Kits", "Select the whole kit"}}},
      {.name = "kit-rebuild",
       .help = "Builds the selected kits again where they stand, replacing their lines",
       .needs = Needs::Selection,
       .edit = rebuildSelectedKit,
       .entries = {{"", "Tools/Kits", "Rebuild the kit"}}},
      {.name = "kit-detach",
       .help = "Makes plain lines of the selected kit",
       .needs = Needs::Selection,
       .edit = detachSelectedKit,
       .entries = {{"", "Tools/Kits", "Detach the kit"}}},
  };
}

}  // namespace oz::editor
