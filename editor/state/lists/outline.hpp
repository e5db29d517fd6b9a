#pragma once

#include <set>
#include <string>
#include <vector>

#include "edit/change.hpp"

// The rows of the outliner: sections, the groups and kits in them, and items.
namespace oz::editor {

// What an item is called in a list, such as "Walker" or "Limestone", and what tells it from its
// like.
struct ItemName {
  std::string name;
  std::string detail;
};
// A brush goes by its texture: a map has hundreds of boxes, and few of any one stone.
ItemName nameOf(const Item& item, const Assets& assets);
// "at 12, -40": what tells twins apart. A group goes by its first item that has a place.
std::string whereabouts(const World& world, std::span<const ItemId> ids);

struct OutlineRow {
  enum class Type : std::uint8_t { Section, Group, Item };

  Type type = Type::Item;
  ItemId line = ItemId::None;     // the heading, the kit's comment or the item
  ItemId section = ItemId::None;  // the heading above it
  int depth = 0;
  // For a section or a kit:
  std::string title;
  std::string kit;  // its kind, or a container's sort; none if the comment cannot be read
  edit::Ids items;
  bool isOpen = false;
};

// Sections begin open and kits folded; `toggled` holds the others. A search opens all.
std::vector<OutlineRow> outlineRows(const World& world, std::string_view search,
                                    const std::set<ItemId>& toggled);

// A long world opens as its table of contents.
std::set<ItemId> sectionsFoldedAtFirst(std::span<const Section> sections);

// The item's row, or else that of the folded kit or section that holds it.
std::optional<std::size_t> rowShowing(std::span<const OutlineRow> rows, ItemId item);

}  // namespace oz::editor
