#pragma once

#include "edit/change.hpp"

// A baked group is drawn as one model. It keeps the lines that the model was made from as comments,
// in its own frame, each above the unseen brush that collides in its place.
namespace oz::edit {

bool isBaked(const Group& group);
// The statement that the comment keeps.
std::optional<Item> storedItem(const Line& line, const Profile& profile);

// What a model cannot show stays as it is: water, glass, cut-out leaves, lights and all entities.
Result<void> bake(Change& draft, const World& world);
// Those that hold a part of the selection.
Result<void> unbake(Change& draft, const World& world);

// For one container, which stays. `baked` is what its comment then says.
Result<void> bakeContainer(Change& draft, const World& world, ItemId heading,
                           std::string_view baked);
Result<void> unbakeContainer(Change& draft, const World& world, ItemId heading);
// Makes its model and its Mesh line from the lines that it keeps.
Result<void> drawBaked(Change& draft, const World& world, const Group& group);

}  // namespace oz::edit
