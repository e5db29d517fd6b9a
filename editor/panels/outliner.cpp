#include "panels/outliner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "panels/widgets.hpp"
#include "render/legend.hpp"

namespace oz::editor {
namespace {

constexpr const char* kItemsPayload = "items";

// The eye and the lock at a row's end. Returns where they begin.
float drawRowSwitches(Ui& ui, const ListRow& row, const Ids& ids) {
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
    ui.edit("Move into a section", ui.editor.selected(), [heading](Draft& draft, const World&) {
      return edit::moveIntoSection(draft, heading);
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

ItemName nameOf(const Item& item) {
  const Statement& statement = item.statement();
  const std::string kind{statement.spec->label};
  if (item.as<Discarded>()) return {kind, "discarded by the game"};
  if (const Brush* brush = item.as<Brush>()) {
    const Vec3 size = extentsOf(item) ? Vec3{extentsOf(item)->size()} : item.bounds->size();
    const std::string name =
        brush->op > Op::Add ? fmt::format("{} ({})", kind, opName(brush->op)) : kind;
    return {name, fmt::format("{} × {} × {}", formatRounded(size.x, 2), formatRounded(size.z, 2),
                              formatRounded(size.y, 2))};
  }
  if (const Zone* zone = item.as<Zone>(); zone && !zone->name.empty())
    return {printable(zone->name), printable(statement.word(0)) + " zone"};
  if (statement.words.empty() || item.as<Light>() || item.as<LevelInfo>()) return {kind, ""};
  const std::string_view word = unquoted(statement.word(0));
  return {printable(word.substr(word.find_last_of("/\\") + 1)), lowerCase(kind)};
}

void Outliner::refresh(const Editor& editor) {
  const Workspace& workspace = editor.workspace;
  if (std::exchange(listedRevision_, workspace.settledRevision()) != workspace.settledRevision()) {
    if (std::exchange(listedFolder_, workspace.place().folder) != workspace.place().folder) {
      search_.clear();
      folded_.clear();
    }
    sections_ = edit::sectionsOf(workspace.settledWorld().document());
    stale_ = true;
  }
  if (std::exchange(listedSearch_, search_) == search_ && !stale_) return;
  stale_ = false;
  rows_.clear();
  const std::string_view search = trim(search_);
  for (std::size_t index = 0; index < sections_.size(); ++index) {
    const edit::Section& section = sections_[index];
    const bool hasHeading = section.heading != ItemId::None;
    const bool titleMatches = containsIgnoringCase(section.title, search);
    const std::size_t first = rows_.size();
    if (hasHeading) rows_.push_back({index});
    if (search.empty() && folded_.contains(section.heading)) continue;
    for (const ItemId id : section.items) {
      const Item& item = *workspace.settledWorld().find(id);
      if (titleMatches || containsIgnoringCase(item.text(), search) ||
          containsIgnoringCase(item.statement().spec->label, search))
        rows_.push_back({index, id});
    }
    if (hasHeading && !titleMatches && rows_.size() == first + 1) rows_.pop_back();
  }
}

std::optional<std::size_t> Outliner::revealSelection(const Editor& editor) {
  const ItemId last = editor.selected().empty() ? ItemId::None : editor.selected().back();
  if (editor.workspace.isPreviewing() || std::exchange(revealed_, last) == last ||
      last == ItemId::None)
    return std::nullopt;
  const auto holds = [&](const edit::Section& section) {
    return std::find(section.items.begin(), section.items.end(), last) != section.items.end();
  };
  const auto section = static_cast<std::size_t>(
      std::find_if(sections_.begin(), sections_.end(), holds) - sections_.begin());
  std::optional<std::size_t> place;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (rows_[index].item == last ||
        (rows_[index].item == ItemId::None && rows_[index].section == section))
      place = index;
  }
  return place;
}

void Outliner::drawHeading(Ui& ui, const edit::Section& section) {
  const ItemId heading = section.heading;
  if (renaming_ == heading) {
    if (renameBegins_) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    textField(ui, "##section", section.title, [&ui, heading](const std::string& title) {
      ui.edit("Rename a section", {}, [heading, title](Draft& draft, const World&) {
        return edit::renameSection(draft, heading, title);
      });
    });
    renameBegins_ = renameBegins_ && !ImGui::IsItemActive();
    if (!renameBegins_ && !ImGui::IsItemActive()) renaming_ = ItemId::None;
    return;
  }
  constexpr float kCaretWidth = 16;
  const ListRow row = listRow(false);
  ui.mark("heading " + section.title);
  tooltip(printable(section.title), {},
          "Click to select its items, and double-click to rename it. Drop items here to move their "
          "lines.");
  takeDroppedItems(ui, heading);
  const bool folded = folded_.contains(heading);
  const bool onCaret = ImGui::GetIO().MousePos.x < row.start.x + kCaretWidth;
  if (row.clicked && onCaret) {
    folded ? static_cast<void>(folded_.erase(heading)) : static_cast<void>(folded_.insert(heading));
    ui.later([this] { stale_ = true; });
  } else if (row.clicked) {
    selectLater(ui, section.items);
    revealed_ = section.items.empty() ? revealed_ : section.items.back();
  }
  if (ImGui::IsItemHovered() && !onCaret && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    renaming_ = heading;
    renameBegins_ = true;
  }
  const float right = drawRowSwitches(ui, row, section.items);
  drawText(row.start - Vec2{4, 0}, folded ? icon::kClosed : icon::kOpened, theme::kDim);
  const std::string count = folded ? std::to_string(section.items.size()) : "";
  drawText({right - textWidth(count) - 2, row.start.y}, count, theme::kDim);
  ImGui::PushFont(ui.fonts.bold);
  drawText(row.start + Vec2{kCaretWidth - 3, 0}, printable(section.title), theme::kText,
           right - textWidth(count) - 6);
  ImGui::PopFont();
}

void Outliner::clickItem(Ui& ui, std::size_t index) {
  const ImGuiIO& io = ImGui::GetIO();
  const std::array clicked{rows_[index].item};
  IdSet selection = io.KeyCtrl ? ui.editor.workspace.selection() : IdSet{};
  const auto anchor =
      static_cast<std::size_t>(std::find_if(rows_.begin(), rows_.end(),
                                            [&](const Row& row) { return row.item == anchor_; }) -
                               rows_.begin());
  if (io.KeyShift && anchor_ != ItemId::None && anchor < rows_.size()) {
    for (std::size_t place = std::min(anchor, index); place <= std::max(anchor, index); ++place)
      selection.add(std::array{rows_[place].item});
  } else {
    selection.contains(clicked[0]) ? selection.remove(clicked) : selection.add(clicked);
    anchor_ = clicked[0];
  }
  revealed_ = selection.empty() ? ItemId::None : selection.ids().back();
  selectLater(ui, selection.ids());
}

void Outliner::drawItemMenu(Ui& ui) const {
  for (const std::string_view line :
       {"frame", "duplicate", "delete", "show-way selection", "section"})
    commandItem(ui, line);
  if (!ImGui::BeginMenu("Move into")) return;
  for (const edit::Section& section : sections_) {
    const ItemId heading = section.heading;
    if (heading == ItemId::None) continue;
    ImGui::PushID(static_cast<int>(indexOf(heading)));
    if (ImGui::MenuItem(replaceAll(printable(section.title.substr(0, 60)), "##", "# #").c_str())) {
      ui.edit("Move into a section", ui.editor.selected(), [heading](Draft& draft, const World&) {
        return edit::moveIntoSection(draft, heading);
      });
    }
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void Outliner::drawItem(Ui& ui, std::size_t index) {
  const Workspace& workspace = ui.editor.workspace;
  const ItemId id = rows_[index].item;
  const Item* item = workspace.world().find(id);
  if (!item) return;
  const bool selected = workspace.selection().contains(id);
  const ListRow row = listRow(selected);
  if (ui.keepsMarks) ui.mark(fmt::format("item {}", workspace.world().lineNumber(id)));
  if (ImGui::IsItemHovered())
    tooltip(fmt::format("Line {}", workspace.world().lineNumber(id)), {},
            printable(item->text().substr(0, 300)));
  if (row.clicked && !ImGui::GetDragDropPayload()) clickItem(ui, index);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    ui.request({"frame"});
  const bool drags = ImGui::BeginDragDropSource();
  if (drags) {
    ImGui::SetDragDropPayload(kItemsPayload, nullptr, 0);
    label(fmt::format("Move {} into a section",
                      counted(selected ? ui.editor.selected().size() : 1, "item")));
    ImGui::EndDragDropSource();
  }
  takeDroppedItems(ui, sections_[rows_[index].section].heading);
  if ((drags || ImGui::IsItemClicked(ImGuiMouseButton_Right)) && !selected) selectLater(ui, {id});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 8});
  if (ImGui::BeginPopupContextItem("menu")) {
    drawItemMenu(ui);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();

  const float right = drawRowSwitches(ui, row, {id});
  const render::ItemStyle style = render::styleOf(*item);
  const ItemName name = nameOf(*item);
  const Vec2 start =
      row.start + Vec2{sections_[rows_[index].section].heading == ItemId::None ? 0 : 12, 0};
  drawText(start, utf8Of(style.icon), toIm(style.colour));
  const float end = drawText(start + Vec2{21, 0}, name.name,
                             workspace.hidden.contains(id) ? theme::kDim : theme::kText, right);
  drawText({end + 7, start.y}, name.detail, selected ? theme::kInfo : theme::kDim, right);
}

void Outliner::draw(Ui& ui) {
  searchField(ui, "##outliner search", "Search", search_);
  refresh(ui.editor);
  ImGui::BeginChild("items");
  if (rows_.empty()) emptyNote(search_.empty() ? "This world is empty." : "Nothing matches.");
  const auto drawRow = [&](std::size_t index) {
    rows_[index].item == ItemId::None ? drawHeading(ui, sections_[rows_[index].section])
                                      : drawItem(ui, index);
  };
  clippedRows(rows_.size(), drawRow, revealSelection(ui.editor));
  ImGui::EndChild();
}

}  // namespace oz::editor
