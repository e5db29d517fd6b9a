#pragma once

#include "edit/change.hpp"

namespace oz::edit {

// Stretches the selection along the world's axes, about the middle of its base unless a pivot is
// given. Textures keep their size, kits are built again at the new one, and models are baked again.
Result<void> scale(Change& draft, const World& world, DVec3 factors,
                   std::optional<DVec3> pivot = {});

}  // namespace oz::edit
