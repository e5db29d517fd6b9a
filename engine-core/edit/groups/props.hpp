#pragma once

#include "edit/change.hpp"

// A prop with its collision: a group of a model and an unseen box that follows it.
namespace oz::edit {

// The model's lowest point stands at `at`.
Result<void> placeProp(Change& draft, const World& world, const std::string& model, DVec3 at,
                       double turn = 0);
// Gives each selected model that has none its box.
Result<void> fitCollision(Change& draft, const World& world);

// A box that the mapper has shaped is left alone.
void refitProps(Change& draft, const World& before);

}  // namespace oz::edit
