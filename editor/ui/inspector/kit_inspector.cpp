#include "ui/inspector/kit_inspector.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "state/catalogue.hpp"
#include "tools/kit_drag.hpp"
#include "edit/kits/build.hpp"
#include "ui/inspector/form.hpp"

namespace oz::editor {
namespace {

using OptionType = edit::KitOption::Type;
using KitChange = std::function<void(edit::Kit&)>;
// It outlives the frame: a field commits when it is left.
using KitSetter = std::function<void(KitChange)>;

void drawKitOption(Ui& ui, const edit::Kit& kit, const edit::KitOption& option,
                   const KitSetter& setter) {
  const std::string value{kit.valueOf(option)};
  const std::string id = fmt::format("##kit {}", option.key);
  const auto set = [setter, key = std::string{option.key}](const std::string& text) {
    setter([key, text](edit::Kit& changed) { changed.values[key] = text; });
  };
  formRow(option.label, option.help);
  if (option.type == OptionType::Texture) {
    return offeringField(ui, id.c_str(), value, set,
                         [&] { return choicesFor(ui.editor.world(), Refers::Texture, Kind::Box); });
  }
  if (option.choices == "yes|no") {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
    if (const auto on = switchField(ui, id.c_str(), value == "yes")) set(*on ? "yes" : "no");
  } else if (option.type == OptionType::Choice) {
    const std::vector<std::string_view> choices = split(option.choices, '|');
    if (const auto chosen = choiceField(ui, id.c_str(), printable(value), choices))
      set(std::string{choices[*chosen]});
  } else {
    numberField(ui, fmt::format("kit {}", option.key), exactNumber(value),
                [set](double number) { set(formatRounded(number)); });
  }
  tooltip(option.help);
}

void drawKitOptions(Ui& ui, const edit::Kit& kit, const KitSetter& setter) {
  for (const bool textures : {false, true}) {
    for (const edit::KitOption& option : edit::findKit(kit.name)->options) {
      if (kit.uses(option) && (option.type == OptionType::Texture) == textures)
        drawKitOption(ui, kit, option, setter);
    }
  }
}

void drawKitPoints(Ui& ui, const edit::Kit& kit, const KitSetter& setter) {
  const edit::KitSpec& spec = *edit::findKit(kit.name);
  const bool hasOnePoint = spec.gesture == edit::KitGesture::Click;
  for (DVec3 edit::Kit::*point : {&edit::Kit::from, &edit::Kit::to}) {
    const bool isFirst = point == &edit::Kit::from;
    if (hasOnePoint && !isFirst) return;
    const std::string_view name = isFirst ? "From" : "To";
    const float width = formRow(hasOnePoint ? "At" : name, spec.points, 3);
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view letter = std::string_view{"xyz"}.substr(axis, 1);
      const auto set = [setter, point, axis](double value) {
        setter([=](edit::Kit& changed) { (changed.*point)[axis] = value; });
      };
      if (axis > 0) ImGui::SameLine(0, 4);
      ImGui::SetNextItemWidth(width);
      numberField(ui, fmt::format("kit {} {}", name, letter), roundedTo((kit.*point)[axis], 3), set,
                  letter, theme::kAxes[axis]);
    }
  }
}

void drawKitTool(Ui& ui) {
  const edit::Kit kit = chosenKit(ui.editor);
  const edit::KitSpec& spec = *edit::findKit(kit.name);
  labelIn(ui.fonts.bold, fmt::format("New {}", lowerCase(spec.label)));
  wrappedLabel(spec.points, theme::kDim);
  ImGui::PushID(kit.name.c_str());
  drawKitOptions(ui, kit, [&ui, name = kit.name](const KitChange& change) {
    ui.later([&editor = ui.editor, name, change] {
      edit::Kit changed = chosenKit(editor);
      if (changed.name != name) return;
      change(changed);
      if (succeeded(editor, edit::setKitValues(changed, edit::kitValuesText(changed))))
        chooseKit(editor, changed);
    });
  });
  ImGui::PopID();
}

// The kit is opened again when the change is made, because by then it may have moved.
KitSetter placedKitSetter(Ui& ui, const edit::PlacedKit& placed) {
  return [&ui, heading = placed.heading](const KitChange& change) {
    ui.later([&editor = ui.editor, heading, change] {
      const Ids before = editor.selected();
      const bool wasSelected = edit::kitHolding(editor.world(), before) == heading;
      const auto rebuild = [&](Change& draft, const World& world) -> Result<void> {
        Result<edit::PlacedKit> now = edit::openKit(world, heading);
        if (!now) return now.error();
        change(now->kit);
        Result<void> done = edit::rebuildKit(draft, world, heading, now->kit);
        if (!wasSelected) draft.selection = before;
        return done;
      };
      editor.workspace.commitPreview();
      succeeded(editor, editor.workspace.edit("Change the kit", rebuild));
    });
  };
}

void drawKitButtons(Ui& ui, const edit::PlacedKit& placed, bool whole) {
  if (!whole) {
    commandButton(ui, "kit-select", "Select all", false);
    ImGui::SameLine(0, 4);
  }
  commandButton(ui, "kit-rebuild", "Rebuild", false);
  ImGui::SameLine(0, 4);
  commandButton(ui, "kit-detach", "Detach", false);
  if (!placed.editedByHand) return;
  wrappedLabel(
      "Its lines have been edited since it was built. Rebuild replaces those edits, and brings "
      "back its options. Detach keeps them as plain lines.",
      theme::kWarning);
}

}  // namespace

bool drawKitInspector(Ui& ui) {
  const Editor& editor = ui.editor;
  if (editor.tools.tool == Tool::Kit) {
    drawKitTool(ui);
    return true;
  }
  const std::optional<ItemId> heading =
      edit::kitHolding(editor.world(), editor.selected());
  if (!heading) return false;
  const Result<edit::PlacedKit> placed = edit::openKit(editor.world(), *heading);
  if (!placed) {
    wrappedLabel(placed.error().message, theme::kWarning);
    return false;
  }
  const bool whole = placed->items.size() == editor.selected().size();
  ImGui::PushID(static_cast<int>(indexOf(*heading)));
  labelIn(ui.fonts.bold, fmt::format("{}{} kit, {}", whole ? "" : "Part of a ",
                                     whole ? std::string{edit::findKit(placed->kit.name)->label}
                                           : placed->kit.name,
                                     counted(placed->items.size(), "line")));
  drawKitButtons(ui, *placed, whole);
  const bool showsOptions = whole && !placed->editedByHand;
  if (showsOptions) {
    const KitSetter setter = placedKitSetter(ui, *placed);
    drawKitPoints(ui, placed->kit, setter);
    drawKitOptions(ui, placed->kit, setter);
  }
  ImGui::PopID();
  // The options are enough for a kit, but the one line of a small one needs its own rows.
  const bool isAll = showsOptions && placed->items.size() > 1;
  if (!isAll) ImGui::Separator();
  return isAll;
}

}  // namespace oz::editor
