#pragma once

#include <span>
#include <string>

#include "edit/change.hpp"

// The mapper's own groups: `# group name=NAME ...` to `# end group`.
namespace oz::edit {

inline constexpr std::string_view kGroupNameKey = "name";
inline constexpr std::string_view kPrefabKey = "prefab";  // it is a linked copy of that prefab
inline constexpr std::string_view kBakedKey = "baked";    // it is drawn as one model
inline constexpr std::string_view kPropKey = "prop";      // its box follows its model

std::string containerComment(GroupValues values, const Motion& pose);
// "group", "prefab", "baked" or "prop".
std::string_view sortOf(const Group& container);
// Whether anything of it is stored in its own frame.
bool keepsPose(const Group& group);
// The innermost that holds this line.
const Group* linkedCopyAround(const World& world, ItemId id);
// The outermost containers that are wholly among these items.
std::vector<const Group*> wholeContainersIn(const World& world, std::span<const ItemId> ids);
// The one that holds just these items, if it is no linked copy, baked group or prop.
const Group* onePlainContainer(const World& world, std::span<const ItemId> ids);

// Brings the selection's lines together in a new container, and gives its heading. A kit goes in
// whole. Its items are left selected.
Result<ItemId> makeContainer(Change& draft, const World& world, const GroupValues& values,
                             const Motion& pose = {});
Result<void> group(Change& draft, const World& world, std::string_view name);
// Dissolves the selected containers; the groups inside them stay.
Result<void> ungroup(Change& draft, const World& world);
Result<void> renameContainer(Change& draft, const World& world, ItemId heading,
                             std::string_view name);

}  // namespace oz::edit
