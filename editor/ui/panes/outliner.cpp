#include "ui/panes/outliner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actions/building/kit_actions.hpp"
#include "actions/icons.hpp"
#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/kits/build.hpp"
#include "edit/operations/sections.hpp"
#include "scene/legend.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

constexpr const char* kItemsPayload = "items";
constexpr float kIndent = 12;
constexpr float kIconWidth = 21;

Ids itemsOf(const OutlineRow& row) {
  return {row.items.begin(), row.items.end()};
}

// By way of the shorter list: a terrain is thousands of items, and a selection may be.
bool holdsAnySelected(const Workspace& workspace, std::span<const ItemId> items) {
  const IdSet& selection = workspace.selection();
  if (items.size() <= selection.ids().size())
    return std::ranges::any_of(items, [&](ItemId id) { return selection.contains(id); });
  const auto lineOf = [&](ItemId id) { return workspace.settledWorld().lineNumber(id); };
  return std::ranges::any_of(selection.ids(), [&](ItemId id) {
    return lineOf(id) >= lineOf(items.front()) && lineOf(id) <= lineOf(items.back());
  });
}

// The eye and the lock at a row's end. Returns where they begin.
float drawRowSwitches(Ui& ui, const ListRow& row, std::span<const ItemId> ids) {
  constexpr float kWidth = 20;
  Workspace& workspace = ui.editor.workspace;
  float right = row.right;
  const auto draw = [&](IdSet& set, const char* on, const char* off, const char* help) {
    const bool isOn = !ids.empty() && set.contains(ids.front());
    if (!isOn && !row.hovered) return;
    right -= kWidth;
    ImGui::SetCursorScreenPos({right, row.start.y});
    if (ImGui::InvisibleButton(help, {kWidth, ImGui::GetFontSize()}))
      isOn ? set.remove(ids) : set.add(ids);
    tooltip(help);
    drawText({right + 2, row.start.y}, isOn ? on : off,
             isOn || ImGui::IsItemHovered() ? theme::kText : theme::kDim);
  };
  draw(workspace.hidden, icon::kHidden, icon::kShown, "Hide or show");
  draw(workspace.locked, icon::kLocked, icon::kUnlocked, "Lock or unlock");
  return right;
}

void takeDroppedItems(Ui& ui, ItemId heading) {
  if (!ImGui::BeginDragDropTarget()) return;
  if (ImGui::AcceptDragDropPayload(kItemsPayload)) {
    ui.edit("Move into a section", ui.editor.selected(),
            [heading](Change& draft, const World& world) {
              return edit::moveIntoSection(draft, world, heading);
            });
  }
  ImGui::EndDragDropTarget();
}

void selectLater(Ui& ui, Ids ids) {
  ui.later([&ui, ids = std::move(ids)] {
    ui.editor.workspace.select(ids);
    ui.editor.tools.face.reset();
  });
}

}  // namespace

void Outliner::refresh(const Editor& editor) {
  const Workspace& workspace = editor.workspace;
  if (std::exchange(listedRevision_, workspace.settledRevision()) != workspace.settledRevision()) {
    if (std::exchange(listedFolder_, workspace.place().folder) != workspace.place().folder) {
      search_.clear();
      toggled_ = sectionsFoldedAtFirst(workspace.settledWorld().sections());
    }
    stale_ = true;
  }
  if (std::exchange(listedSearch_, search_) == search_ && !stale_) return;
  stale_ = false;
  rows_ = outlineRows(workspace.settledWorld(), search_, toggled_);
}

std::optional<std::size_t> Outliner::revealSelection(const Editor& editor) {
  const ItemId last = editor.selected().empty() ? ItemId::None : editor.selected().back();
  if (editor.workspace.isPreviewing() || std::exchange(revealed_, last) == last ||
      last == ItemId::None)
    return std::nullopt;
  const std::optional<std::size_t> place = rows_.showing(last);
  if (!place || rows_[*place].type != OutlineRow::Type::Section) return place;
  toggled_.erase(rows_[*place].line);
  stale_ = true;
  refresh(editor);
  return rows_.showing(last);
}

void Outliner::drawRenaming(Ui& ui, const OutlineRow& group) {
  const bool isKit = group.type == OutlineRow::Type::Group;
  if (renameBegins_) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  textField(
      ui, "##section", group.title, [&ui, isKit, line = group.line](const std::string& title) {
        ui.edit(isKit ? "Rename" : "Rename a section", {}, [=](Change& draft, const World& world) {
          const Group* held = world.groupHeadedBy(line);
          if (held && held->comment.kind == GroupKind::Container)
            return edit::renameContainer(draft, world, line, title);
          return isKit ? edit::renameKit(draft, world, line, title)
                       : edit::renameSection(draft, line, title);
        });
      });
  renameBegins_ = renameBegins_ && !ImGui::IsItemActive();
  if (!renameBegins_ && !ImGui::IsItemActive()) renaming_ = ItemId::None;
}

void Outliner::drawGroup(Ui& ui, std::size_t index) {
  constexpr float kCaretWidth = 13;
  const OutlineRow group = rows_[index];
  if (renaming_ == group.line) return drawRenaming(ui, group);
  const bool isKit = group.type == OutlineRow::Type::Group;
  const IdSet& selection = ui.editor.workspace.selection();
  const auto isSelected = [&](ItemId id) { return selection.contains(id); };
  const bool selected = isKit && std::ranges::all_of(group.items, isSelected);
  const ListRow row = listRow(selected);
  ui.mark((isKit ? "kit " : "heading ") + group.title);
  tooltip(printable(group.title), {},
          isKit ? "Click to select it, and double-click to rename it."
                : "Click to select its items, and double-click to rename it. Drop items here to "
                  "move their lines.");
  const Vec2 caret = row.start;
  const bool onCaret = ImGui::GetIO().MousePos.x < caret.x + kCaretWidth;
  if (row.clicked && onCaret) {
    if (toggled_.erase(group.line) == 0) toggled_.insert(group.line);
    ui.later([this] { stale_ = true; });
  } else if (row.clicked && !ImGui::GetDragDropPayload()) {
    clickRow(ui, index);
  }
  if (ImGui::IsItemHovered() && !onCaret && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    renaming_ = group.line;
    renameBegins_ = true;
  }
  isKit ? offerDragAndMenu(ui, group, selected) : takeDroppedItems(ui, group.line);

  float right = drawRowSwitches(ui, row, group.items);
  drawText(caret - Vec2{4, 0}, group.isOpen ? icon::kOpened : icon::kClosed, theme::kDim);
  const std::string count = group.isOpen ? "" : std::to_string(group.items.size());
  right -= textWidth(count) + 2;
  drawText({right, caret.y}, count, selected ? theme::kInfo : theme::kDim);
  const Vec2 after = caret + Vec2{kCaretWidth - 1, 0};
  if (isKit) {
    const bool holdsSelected = holdsAnySelected(ui.editor.workspace, group.items);
    drawText(after, kitIcon(group.kit), theme::kWarning);
    const float end = drawText(after + Vec2{kIconWidth, 0}, printable(group.title),
                               holdsSelected && !selected ? theme::kInfo : theme::kText, right - 4);
    if (group.kit != "terrain")
      drawText({end + 7, after.y}, whereabouts(ui.editor.world(), group.items),
               selected ? theme::kInfo : theme::kDim, right - 4);
    return;
  }
  ImGui::PushFont(ui.fonts.bold);
  drawText(after, printable(group.title), theme::kText, right - 4);
  ImGui::PopFont();
}

void Outliner::clickRow(Ui& ui, std::size_t index) {
  const ImGuiIO& io = ImGui::GetIO();
  const Ids clicked = itemsOf(rows_[index]);
  IdSet selection = io.KeyCtrl ? ui.editor.workspace.selection() : IdSet{};
  if (const std::optional<std::size_t> anchor = rows_.find(anchor_); anchor && io.KeyShift) {
    const auto [first, last] = std::minmax(*anchor, index);
    for (std::size_t place = first; place <= last; ++place) {
      if (!rows_[place].isOpen || place == index) selection.add(rows_[place].items);
    }
  } else if (!clicked.empty()) {
    selection.contains(clicked.front()) ? selection.remove(clicked) : selection.add(clicked);
    anchor_ = rows_[index].line;
  }
  revealed_ = selection.empty() ? ItemId::None : selection.ids().back();
  selectLater(ui, selection.ids());
}

void Outliner::offerDragAndMenu(Ui& ui, const OutlineRow& row, bool selected) const {
  const bool drags = ImGui::BeginDragDropSource();
  if (drags) {
    ImGui::SetDragDropPayload(kItemsPayload, nullptr, 0);
    label(fmt::format("Move {} into a section",
                      counted(selected ? ui.editor.selected().size() : row.items.size(), "item")));
    ImGui::EndDragDropSource();
  }
  takeDroppedItems(ui, row.section);
  if ((drags || ImGui::IsItemClicked(ImGuiMouseButton_Right)) && !selected)
    selectLater(ui, itemsOf(row));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 8});
  if (ImGui::BeginPopupContextItem("menu")) {
    drawItemMenu(ui);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

void Outliner::drawItemMenu(Ui& ui) const {
  for (const std::string_view line :
       {"frame", "duplicate", "delete", "show-way selection", "section"})
    commandItem(ui, line);
  if (!ImGui::BeginMenu("Move into")) return;
  for (const Section& section : ui.editor.workspace.settledWorld().sections()) {
    const ItemId heading = section.heading;
    if (heading == ItemId::None) continue;
    ImGui::PushID(static_cast<int>(indexOf(heading)));
    if (ImGui::MenuItem(asLabel(section.title.substr(0, 60)).c_str())) {
      ui.edit("Move into a section", ui.editor.selected(),
              [heading](Change& draft, const World& world) {
                return edit::moveIntoSection(draft, world, heading);
              });
    }
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void Outliner::drawItem(Ui& ui, std::size_t index) {
  const Workspace& workspace = ui.editor.workspace;
  const ItemId id = rows_[index].line;
  const Item* item = workspace.world().find(id);
  if (!item) return;
  const bool selected = workspace.selection().contains(id);
  const ListRow row = listRow(selected);
  if (ui.keepsMarks) ui.mark(fmt::format("item {}", workspace.world().lineNumber(id)));
  if (ImGui::IsItemHovered())
    tooltip(fmt::format("Line {}", workspace.world().lineNumber(id)), {},
            printable(item->text().substr(0, 300)));
  if (row.clicked && !ImGui::GetDragDropPayload()) clickRow(ui, index);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    ui.request({"frame"});
  offerDragAndMenu(ui, rows_[index], selected);

  const float right = drawRowSwitches(ui, row, {&id, 1});
  const render::ItemStyle style = render::styleOf(*item);
  const ItemName name = nameOf(*item, workspace.world().assets());
  const Vec2 start = row.start + Vec2{kIndent * static_cast<float>(rows_[index].depth), 0};
  drawText(start, utf8Of(style.icon), toIm(style.colour));
  const float end = drawText(start + Vec2{kIconWidth, 0}, name.name,
                             workspace.hidden.contains(id) ? theme::kDim : theme::kText, right);
  const std::string where = whereabouts(workspace.world(), std::array{id});
  const std::string detail =
      item->as<Brush>() ? name.detail + "  " + where : where + "  " + name.detail;
  drawText({end + 7, start.y}, trim(detail), selected ? theme::kInfo : theme::kDim, right);
}

void Outliner::draw(Ui& ui) {
  searchField(ui, "##outliner search", "Search", search_);
  refresh(ui.editor);
  ImGui::BeginChild("items");
  if (rows_.size() == 0) emptyNote(search_.empty() ? "This world is empty." : "Nothing matches.");
  const auto drawRow = [&](std::size_t index) {
    rows_[index].type == OutlineRow::Type::Item ? drawItem(ui, index) : drawGroup(ui, index);
  };
  const std::optional<std::size_t> revealed = revealSelection(ui.editor);
  clippedRows(rows_.size(), drawRow, revealed);
  ImGui::EndChild();
}

}  // namespace oz::editor
