#pragma once

#include <set>
#include <string>

#include "state/lists/outline.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// The world's items, under the file's section comments.
class Outliner {
 public:
  void draw(Ui& ui);

 private:
  void refresh(const Editor& editor);
  std::optional<std::size_t> revealSelection(const Editor& editor);
  void drawRenaming(Ui& ui, const OutlineRow& group);
  void drawGroup(Ui& ui, std::size_t index);
  void drawItem(Ui& ui, std::size_t index);
  void clickRow(Ui& ui, std::size_t index);
  void offerDragAndMenu(Ui& ui, const OutlineRow& row, bool selected) const;
  void drawItemMenu(Ui& ui) const;

  std::string search_;
  OutlineRows rows_;
  std::set<ItemId> toggled_;
  std::uint64_t listedRevision_ = 0;
  Path listedFolder_;
  std::string listedSearch_;
  bool stale_ = true;
  ItemId revealed_ = ItemId::None;
  ItemId anchor_ = ItemId::None;  // where a Shift+click's range begins
  ItemId renaming_ = ItemId::None;
  bool renameBegins_ = false;
};

}  // namespace oz::editor
