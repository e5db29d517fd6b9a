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
  std::span<const ItemId> items;  // for an item, itself
  bool isOpen = false;
};

// Items that follow one another are kept as one run, so that the list costs as much as the world
// has headings.
class OutlineRows {
 public:
  explicit OutlineRows(World world = World{}) : world_{std::move(world)} {}

  std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  OutlineRow operator[](std::size_t place) const;
  // The row of this heading or item.
  std::optional<std::size_t> find(ItemId line) const;
  // The item's row, or else that of the folded kit or section that holds it.
  std::optional<std::size_t> showing(ItemId item) const;

  // A row of type Item stands for each of its items.
  void add(OutlineRow row);
  void removeLast();

 private:
  std::size_t firstOf(std::size_t run) const { return run == 0 ? 0 : ends_[run - 1]; }

  World world_;  // holds what the rows' items point to
  std::vector<OutlineRow> runs_;
  std::vector<std::size_t> ends_;
};

// Sections begin open and kits folded; `toggled` holds the others. A search opens all.
OutlineRows outlineRows(const World& world, std::string_view search,
                        const std::set<ItemId>& toggled);

// A long world opens as its table of contents.
std::set<ItemId> sectionsFoldedAtFirst(std::span<const Section> sections);

}  // namespace oz::editor
