#include "ui/inspector/kit_inspector.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "edit/kits/build.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "format/numbers.hpp"
#include "language/names/catalogue.hpp"
#include "tools/kit_drag.hpp"
#include "ui/inspector/form.hpp"

namespace oz::editor {
namespace {

using OptionType = edit::KitOption::Type;
using KitChange = std::function<void(edit::Kit&)>;
// It outlives the frame: a field commits when it is left.
using KitSetter = std::function<void(KitChange)>;

// An empty value stands for kits that differ.
void drawKitOption(Ui& ui, const std::string& value, const edit::KitOption& option,
                   const KitSetter& setter) {
  const std::string id = fmt::format("##kit {}", option.key);
  const auto set = [setter, key = std::string{option.key}](const std::string& text) {
    setter([key, text](edit::Kit& changed) { changed.values[key] = text; });
  };
  formRow(option.label, option.help);
  if (option.type == OptionType::Texture) {
    return offeringField(ui, id.c_str(), value, set,
                         [&] { return choicesFor(ui.editor.world(), Refers::Texture, Kind::Box); });
  }
  if (option.type == OptionType::Name && !option.choices.empty()) {
    return offeringField(ui, id.c_str(), value, set, [&] {
      const std::vector<std::string_view> offers = split(option.choices, '|');
      return Words{offers.begin(), offers.end()};
    });
  }
  if (option.type == OptionType::Message || option.type == OptionType::Name) {
    textField(ui, id.c_str(), value, set);
  } else if (option.choices == "yes|no") {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
    const std::optional<bool> isOn = value.empty() ? std::nullopt : std::optional{value == "yes"};
    if (const auto on = switchField(ui, id.c_str(), isOn)) set(*on ? "yes" : "no");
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

void drawKitOptions(Ui& ui, std::span<const edit::Kit> kits, const KitSetter& setter) {
  const std::vector<edit::SharedOption> shared = edit::sharedOptions(kits);
  for (const bool textures : {false, true}) {
    for (const auto& [option, value] : shared) {
      if ((option->type == OptionType::Texture) == textures)
        drawKitOption(ui, value, *option, setter);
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
  drawKitOptions(ui, {&kit, 1}, [&ui, name = kit.name](const KitChange& change) {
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
KitSetter placedKitSetter(Ui& ui, const Ids& headings) {
  return [&ui, headings](const KitChange& change) {
    ui.later([&editor = ui.editor, headings, change] {
      const Ids before = editor.selected();
      const bool wasSelected = edit::kitsAmong(editor.world(), before) == headings;
      const auto rebuild = [&](Change& draft, const World& world) {
        Result<void> done = edit::changeKits(draft, world, headings, [&](edit::Kit& kit) {
          change(kit);
          return Result<void>{};
        });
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
  const World& world = ui.editor.world();
  for (const Path& script : edit::editedScriptsOf(world, *world.groupOf(placed.heading))) {
    wrappedLabel(fmt::format("{} was edited by hand, and no longer follows the kit. Rebuild "
                             "replaces it.",
                             printable(pathText(script.filename()))),
                 theme::kWarning);
  }
  if (!placed.editedByHand) return;
  wrappedLabel(
      "Its lines have been edited since it was built. Rebuild replaces those edits, and brings "
      "back its options. Detach keeps them as plain lines.",
      theme::kWarning);
}

bool drawSeveralKits(Ui& ui) {
  constexpr std::size_t kMostShown = 200;
  const World& world = ui.editor.world();
  const Ids headings = edit::kitsAmong(world, ui.editor.selected());
  if (headings.empty() || headings.size() > kMostShown) return false;
  std::vector<edit::Kit> kits;
  for (const ItemId heading : headings) {
    Result<edit::PlacedKit> placed = edit::openKit(world, heading);
    if (!placed || placed->editedByHand) return false;
    kits.push_back(std::move(placed->kit));
  }
  if (edit::sharedOptions(kits).empty()) return false;
  labelIn(ui.fonts.bold, counted(kits.size(), "kit"));
  ImGui::PushID(fmt::format("kits {} {}", indexOf(headings.front()), headings.size()).c_str());
  drawKitOptions(ui, kits, placedKitSetter(ui, headings));
  ImGui::PopID();
  return true;
}

}  // namespace

bool drawKitInspector(Ui& ui) {
  const Editor& editor = ui.editor;
  if (editor.tools.tool == Tool::Kit) {
    drawKitTool(ui);
    return true;
  }
  const std::optional<ItemId> heading = edit::kitHolding(editor.world(), editor.selected());
  if (!heading) return drawSeveralKits(ui);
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
    const KitSetter setter = placedKitSetter(ui, {*heading});
    drawKitPoints(ui, placed->kit, setter);
    drawKitOptions(ui, {&placed->kit, 1}, setter);
  }
  ImGui::PopID();
  // The options are enough for a kit, but the one line of a small one needs its own rows.
  const bool isAll = showsOptions && placed->items.size() > 1;
  if (!isAll) ImGui::Separator();
  return isAll;
}

}  // namespace oz::editor
