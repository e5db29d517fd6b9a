#pragma once

#include <span>
#include <string>
#include <vector>

#include "edit/change.hpp"
#include "world/world.hpp"

// The file's own order: the sections that its comments make, and where a new line belongs.
namespace oz::edit {

// A kit's lines stand between a comment that begins so and the closing one.
inline constexpr std::string_view kKitOpening = "# kit ";
inline constexpr std::string_view kKitClosing = "# end kit";

struct KitGroup {
  ItemId heading = ItemId::None;
  Ids items;
};

struct Section {
  ItemId heading = ItemId::None;  // none for the lines before the first heading
  std::string title;
  Ids items;  // those of its kits too
  std::vector<KitGroup> kits;
};

// A heading is a ruled comment (`# --- Bridge ---`), or the first of the comments after a blank
// line. A plain heading without items is left out.
std::vector<Section> sectionsOf(const Document& document);

// Keeps the heading's rules and spacing.
Result<void> renameSection(Change& draft, ItemId heading, std::string_view title);
// Moves the selection to the end of that section, or into a new one after the last selected item's.
// A whole kit moves as a kit.
Result<void> moveIntoSection(Change& draft, ItemId heading);
Result<void> moveIntoNewSection(Change& draft, std::string_view title);

// The items, in file order, each with the `# worldcheck: allow` lines that belong to it.
Ids withAllowLines(const Document& document, std::span<const ItemId> ids);

// The same, with the comments of each kit that is wholly among them.
Ids withKitComments(const Document& document, std::span<const ItemId> ids);

// The places from a kit's opening comment to just after its closing one, if the line is among them.
struct LineRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};
std::optional<LineRange> kitBlockAround(const Document& document, std::size_t place);

// Just after the line, or after the kit that holds it.
std::size_t placeAfter(const Document& document, ItemId id);
// After the nearest item of its kind, and clear of the cuts that would carve it.
std::size_t placeForNew(const World& world, const Item& item);

}  // namespace oz::edit
