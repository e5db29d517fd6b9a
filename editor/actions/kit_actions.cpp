#include "actions/kit_actions.hpp"

#include <array>

#include "edit/kit.hpp"
#include "tools/kit_drag.hpp"

namespace oz::editor {
namespace {

Result<void> addKit(Draft& draft, const World& world, const Call& call) {
  const Result<edit::Kit> kit = edit::parseKitCall(call.text(0));
  if (!kit) return kit.error();
  return edit::placeKit(draft, world, *kit);
}

Result<edit::PlacedKit> selectedKit(const Draft& draft, const World& world) {
  const std::optional<ItemId> heading = edit::kitHolding(world.document(), draft.selection);
  if (!heading) return Error{"Select a part of one kit"};
  return edit::openKit(world, *heading);
}

Result<void> changeKit(Draft& draft, const World& world, const Call& call) {
  Result<edit::PlacedKit> placed = selectedKit(draft, world);
  if (!placed) return placed.error();
  if (Result<void> set = edit::setKitValues(placed->kit, call.text(0)); !set) return set;
  return edit::rebuildKit(draft, world, placed->heading, placed->kit);
}

Result<void> rebuildSelectedKit(Draft& draft, const World& world, const Call& /*call*/) {
  const Result<edit::PlacedKit> placed = selectedKit(draft, world);
  if (!placed) return placed.error();
  return edit::rebuildKit(draft, world, placed->heading, placed->kit);
}

Result<void> detachSelectedKit(Draft& draft, const World& world, const Call& /*call*/) {
  const std::optional<ItemId> heading = edit::kitHolding(world.document(), draft.selection);
  if (!heading) return Error{"Select a part of one kit"};
  return edit::detachKit(draft, *heading);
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
  // Fork Awesome's characters, in the order of the table.
  constexpr std::array<std::string_view, 9> kSigns{"\uF012", "\uF2CC", "\uF043", "\uF1D8", "\uF1FE",
                                                   "\uF1B3", "\uF018", "\uF19C", "\uF1BB"};
  std::vector<Entry> entries;
  for (const edit::KitSpec& spec : edit::kitTable())
    entries.push_back({spec.name, "Tools/Kits", spec.label, "", kSigns.at(entries.size())});
  return entries;
}

}  // namespace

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
       .edit = addKit},
      {.name = "kit-set",
       .help = "Builds the selected kit again with other options, replacing its lines",
       .parameters = {textParameter("KEY=VALUE ...")},
       .needs = Needs::Selection,
       .edit = changeKit},
      {.name = "kit-select",
       .help = "Selects all of the kit that the selection belongs to",
       .needs = Needs::Selection,
       .run = selectWholeKit,
       .entries = {{"", "Tools/Kits", "Select the whole kit"}}},
      {.name = "kit-rebuild",
       .help = "Builds the selected kit again where it stands, replacing its lines",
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
