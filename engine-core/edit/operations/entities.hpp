#pragma once

#include <map>
#include <set>
#include <string>

#include "edit/change.hpp"
#include "world/world.hpp"

namespace oz::edit {

using Names = std::set<std::string, std::less<>>;
using Renames = std::map<std::string, std::string>;

// Of a zone or a path node.
std::string_view nameOf(const Statement& statement);
// "pool" and "pool_2" both count on from "pool_2".
std::string takeFreeName(Names& taken, std::string_view wanted);
// A path node's line.
std::string withLinksRenamed(const std::string& line, const Renames& renames);

// The table's example of this kind, standing on the point.
std::string newEntityLine(const StatementSpec& spec, DVec3 point, const World& world);
Result<void> addEntity(Change& draft, const World& world, const StatementSpec& spec, DVec3 point);

// Renames the selected zones and path nodes, new in the draft, whose names the world has already.
// Links between the nodes follow, and each zone gets a script.
void giveOwnNames(Change& draft, const World& world);

// Every `next=` that named it follows.
Result<void> renamePathNode(Change& draft, const World& world, ItemId node, std::string_view name);
// Links one node on to another, or removes the link if it is there.
Result<void> togglePathLink(Change& draft, const World& world, ItemId from, ItemId to);

// The same light as another type. The types count their numbers differently.
std::string withLightType(const Item& light, std::string_view type);

}  // namespace oz::edit
