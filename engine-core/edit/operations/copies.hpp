#pragma once

#include <span>
#include <string>

#include "edit/change.hpp"

// New lines: added, duplicated or pasted. They stand together in their own order, after their
// originals and clear of the world's cuts, and become the selection.
namespace oz::edit {

Result<void> addLines(Change& draft, const World& world, std::span<const std::string> lines);

// One copy of the selection for each motion.
Result<void> addCopies(Change& draft, const World& world, std::span<const Motion> motions);
Result<void> duplicate(Change& draft, const World& world, DVec3 offset);

// The items as Ozone text, and such text as new items.
std::string copyText(const World& world, std::span<const ItemId> ids);
Result<void> paste(Change& draft, const World& world, std::string_view text,
                   const Motion& motion = {});

}  // namespace oz::edit
