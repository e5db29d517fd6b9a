#pragma once

#include "edit/change.hpp"

// The models that the editor makes from a world's own lines: plants, baked groups and scatters.
namespace oz::edit {

bool isGeneratedModel(std::string_view written);
// One that was merged for the group that holds the line, and is no stock plant.
bool namesMergedModel(const Item& item);

// Whether another world of the same folder names this. Such worlds share models and scripts.
bool isUsedBeside(const Assets& assets, std::string_view path);

// Makes the files that new lines need, and removes those that no line needs any more.
Result<void> settleGeneratedModels(Change& draft, const World& before);

}  // namespace oz::edit
