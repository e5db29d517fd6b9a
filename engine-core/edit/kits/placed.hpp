#pragma once

#include "edit/kits/comment.hpp"

// Kits as they stand in a world.
namespace oz::edit {

struct PlacedKit : KitComment {
  ItemId heading = ItemId::None;
  Ids items;
  bool editedByHand = false;
};

// The opening comment of the kit that holds all of these items.
std::optional<ItemId> kitHolding(const World& world, std::span<const ItemId> ids);
// The same for one kit, or else those of the kits that make up the items.
Ids kitsAmong(const World& world, std::span<const ItemId> ids);
// Fails for a comment that is damaged, or from a newer version.
Result<PlacedKit> openKit(const World& world, ItemId heading);
// Those that have a basin in the ground, in file order.
std::vector<PlacedKit> diggersIn(const World& world);

// Writes its comment. Unless it was edited by hand, its lines in the draft count as its own.
void storeKit(Change& draft, const World& world, PlacedKit placed);

// Its points and sides, from one pose to another.
Kit reposed(Kit kit, const Motion& from, const Motion& to);

}  // namespace oz::edit
