#pragma once

#include "world/item.hpp"

namespace oz {

// A cloud layer, a sea or a ring of mountains: a brush with no collision that is 1,000 or more
// across both ways. It covers the map, so picking, framing and the diagram views leave it out.
bool isDistantScenery(const Item& item);

}  // namespace oz
