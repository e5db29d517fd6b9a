#pragma once

#include "geometry/camera.hpp"

namespace oz {

// The same direction, from where the box fills most of a picture of this size.
Camera framing(Camera camera, Vec2 size, const Aabb& box);

}  // namespace oz
