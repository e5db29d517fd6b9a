#pragma once

#include <set>
#include <string>
#include <vector>

#include "edit/sections.hpp"
#include "panels/ui.hpp"

namespace oz::editor {

// What an item is called in a list: "Walker", "Box", and what tells it from its like.
struct ItemName {
  std::string name;
  std::string detail;
};
ItemName nameOf(const Item& item);

// The world's items, under the file's section comments.
class Outliner {
 public:
  void draw(Ui& ui);

 private:
  struct Row {
    std::size_t section = 0;
    ItemId item = ItemId::None;  // none for the heading
  };

  void refresh(const Editor& editor);
  std::optional<std::size_t> revealSelection(const Editor& editor);
  void drawHeading(Ui& ui, const edit::Section& section);
  void drawItem(Ui& ui, std::size_t index);
  void clickItem(Ui& ui, std::size_t index);
  void drawItemMenu(Ui& ui) const;

  std::string search_;
  std::vector<edit::Section> sections_;
  std::vector<Row> rows_;
  std::set<ItemId> folded_;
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
