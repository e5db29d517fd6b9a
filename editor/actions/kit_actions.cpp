#include "actions/kit_actions.hpp"

#include "edit/kit.hpp"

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

}  // namespace

std::vector<Action> kitActions() {
  return {
      {.name = "kit",
       .help = "Builds a kit between two points",
       .parameters = {textParameter("NAME X0 Y0 Z0 X1 Y1 Z1 [KEY=VALUE ...]")},
       .edit = addKit},
      {.name = "kit-set",
       .help = "Builds the selected kit again with other options, replacing its lines",
       .parameters = {textParameter("KEY=VALUE ...")},
       .needs = Needs::Selection,
       .edit = changeKit},
  };
}

}  // namespace oz::editor
