#include "ui/inspector/thing_inspector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/groups/bake.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/prefabs.hpp"
#include "edit/scenery/plant.hpp"
#include "ui/inspector/form.hpp"

namespace oz::editor {
namespace {

void brushNumber(Ui& ui, std::string_view name, std::string_view help,
                 double edit::SceneryBrush::*member, DVec2 range) {
  formRow(name, help);
  numberField(ui, fmt::format("scenery {}", name), ui.editor.tools.scenery.*member,
              [&brush = ui.editor.tools.scenery, member, range](double value) {
                brush.*member = std::clamp(value, range.x, range.y);
              });
  tooltip(help);
}

void drawSceneryBrush(Ui& ui) {
  using Brush = edit::SceneryBrush;
  Brush& brush = ui.editor.tools.scenery;
  labelIn(ui.fonts.bold, "Scenery brush");
  wrappedLabel(
      "Drag over the ground to plant, and with Shift to erase. It keeps off water, trails and "
      "buildings.",
      theme::kDim);
  const std::vector<std::string_view> growths = split(edit::kGrowths, '|');
  formRow("Of", "A wood has some of each");
  if (const auto chosen = choiceField(ui, "##growth", brush.growth, growths))
    brush.growth = growths[*chosen];
  brushNumber(ui, "Radius", "Of the brush", &Brush::radius, {1, 200});
  brushNumber(ui, "Density", "From 0 to 1. Trunks always leave a way between them", &Brush::density,
              {0.05, 1});
  brushNumber(ui, "Size", "At 1, a pine is about 12 high", &Brush::size, {0.3, 3});
  brushNumber(ui, "Steepest", "Nothing grows on a steeper slope, in degrees", &Brush::steepest,
              {0, 90});
}

void buttonRow(Ui& ui, std::initializer_list<std::pair<std::string_view, const char*>> buttons) {
  for (const auto& [line, text] : buttons) {
    commandButton(ui, line, text, false);
    ImGui::SameLine(0, 4);
  }
  ImGui::NewLine();
}

void drawContainer(Ui& ui, const Group& group) {
  const std::string_view sort = edit::sortOf(group);
  labelIn(ui.fonts.bold, printable(group.value(edit::kGroupNameKey)));
  if (sort == edit::kPrefabKey) {
    const std::size_t copies =
        edit::copiesOf(ui.editor.world(), group.value(edit::kPrefabKey)).size();
    wrappedLabel(copies == 1
                     ? "The only copy of its prefab here. An edit also changes the prefab."
                     : fmt::format("One of {} linked copies. Edit one, and all follow.", copies),
                 theme::kDim);
    buttonRow(ui, {{"group-open", "Go in"}, {"prefab-unlink", "Unlink"}, {"bake", "Bake"}});
  } else if (sort == edit::kBakedKey) {
    wrappedLabel("Drawn as one model, over unseen collision.", theme::kDim);
    buttonRow(ui, {{"unbake", "Unbake"}, {"prefab-save", "Make prefab"}});
  } else {
    wrappedLabel(sort == edit::kPropKey ? "A model, and a box that follows it."
                                        : "A group of " + counted(group.items.size(), "line") + ".",
                 theme::kDim);
    buttonRow(ui, {{"group-open", "Go in"},
                   {"ungroup", "Ungroup"},
                   {"bake", "Bake"},
                   {"prefab-save", "Prefab"}});
  }
  ImGui::Separator();
}

void drawOpenGroup(const World& world, const Group& open) {
  std::vector<std::string> names;
  for (const Group* holder : world.holdersOf(open.heading))
    names.push_back(printable(holder->comment.kind == GroupKind::Container
                                  ? holder->value(edit::kGroupNameKey)
                                  : holder->comment.name));
  const bool isLinked = edit::linkedCopyAround(world, open.heading) != nullptr;
  wrappedLabel(fmt::format("In {}. {}Esc comes out.", join(names, " > "),
                           isLinked ? "All its copies follow. " : ""),
               theme::kInfo);
  ImGui::Separator();
}

}  // namespace

bool drawThingInspector(Ui& ui) {
  const Editor& editor = ui.editor;
  if (editor.tools.tool == Tool::Scenery) {
    drawSceneryBrush(ui);
    return true;
  }
  if (const Group* open = editor.workspace.openGroup()) drawOpenGroup(editor.world(), *open);
  if (editor.selected().empty() || editor.tools.tool == Tool::Kit ||
      editor.tools.tool == Tool::Terrain)
    return false;
  const Group* group = editor.workspace.closedGroupAround(editor.selected().front());
  if (!group || group->comment.kind != GroupKind::Container || group->items != editor.selected())
    return false;
  drawContainer(ui, *group);
  return edit::isBaked(*group);
}

void PrefabNotices::draw(Ui& ui) {
  const Workspace& workspace = ui.editor.workspace;
  if (auto found = looking_.takeIfDone(); found && *found) notices_ = **std::move(found);
  if (!looking_.isBusy() &&
      std::exchange(revision_, workspace.settledRevision()) != workspace.settledRevision()) {
    if (workspace.settledWorld().containers().empty()) {
      notices_.clear();
    } else {
      looking_.add([world = workspace.settledWorld()](JobControl&) { return prefabNotices(world); },
                   ui.editor.host.wake);
    }
  }
  for (const PrefabNotice& notice : notices_) {
    ImGui::PushID(notice.name.c_str());
    const bool hasChanged = notice.fault.empty();
    wrappedLabel(hasChanged ? fmt::format("The prefab {} differs from its copies here.",
                                          printable(notice.name))
                            : notice.fault + ". The copies here stay as they are.",
                 theme::kWarning);
    if (hasChanged && strongButton("Update the copies")) ui.request({"prefab-update", notice.name});
    ui.mark("update " + notice.name);
    ImGui::Separator();
    ImGui::PopID();
  }
}

}  // namespace oz::editor
