#pragma once

#include <span>
#include <string>
#include <vector>

#include "edit/change.hpp"

// The file's own order: its sections, and where a new line belongs. Order is also meaning, since a
// `sub` cuts only the solids above it.
namespace oz::edit {

// Keeps the heading's rules and spacing.
Result<void> renameSection(Change& draft, ItemId heading, std::string_view title);
// Moves the selection to the end of that section, or into a new one after the last selected item's.
// A whole group moves as a group. The cuts in a brush go along; any other change to what is cut is
// refused.
Result<void> moveIntoSection(Change& draft, const World& world, ItemId heading);
Result<void> moveIntoNewSection(Change& draft, const World& world, std::string_view title);

// Brings the items together just above this place, under these new lines and with the cuts that
// must go along. Gives all the lines, the new ones first.
Result<Ids> gatherAt(Change& draft, const World& world, const Ids& items, std::size_t place,
                     std::span<const std::string> heading);

// The groups of any kind that are wholly among these items, in the order of their headings.
std::vector<const Group*> wholeGroupsIn(const World& world, std::span<const ItemId> ids);
// The items, in file order, each with the `# worldcheck: allow` lines that belong to it.
Ids withAllowLines(const Document& document, std::span<const ItemId> ids);
// The same, with the comments of each group that is wholly among them.
Ids withOwnComments(const World& world, std::span<const ItemId> ids);

// The innermost container that holds all of these items, and more.
const Group* containerAround(const World& world, std::span<const ItemId> ids);

// Just after the line, or after the outermost group that holds it and lies inside `within`.
std::size_t placeAfter(const World& world, ItemId id, const Group* within = nullptr);
// The end of the container that the mapper has gone into.
std::optional<std::size_t> placeInOpenGroup(const Change& draft, const World& world);
// After the nearest item of its kind.
std::size_t placeBesideKin(const World& world, const Item& item);
// The first place at which no cut carves the item, and it cuts all that it meets if it is one.
std::size_t placeClearOfCuts(const World& world, const Item& item);

}  // namespace oz::edit
