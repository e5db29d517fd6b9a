#pragma once

#include <vector>

#include "world/item.hpp"

// A brush's drawn shape, as far as the rules about what is seen need it.
namespace oz::check {

struct FlatFace {
  Face face = Face::Px;
  Vec3 normal{0, 0, 1};
  std::vector<Vec3> corners;  // of a convex polygon, in order
};

// The drawn faces of a box or a plane, a cylinder's caps and a pyramid's base.
std::vector<FlatFace> flatFaces(const Brush& brush);

// It is drawn, and not seen through.
bool hidesWhatIsInside(const Brush& brush);

bool isInsideDrawn(const Brush& brush, Vec3 point);

}  // namespace oz::check
