#pragma once

#include "edit/kits/builder.hpp"

namespace oz::edit {

// One straight part of an outline. Its frame stands on it and faces inwards.
struct OutlineEdge {
  KitFrame frame;
  Range along;  // across the frame
  // At that end the outline goes round a corner of the floor, not into a nook.
  bool turnsOutAtLow = false;
  bool turnsOutAtHigh = false;
};

// The outer outline of the boxes, seen from above. Holes have none.
Result<std::vector<OutlineEdge>> outlineOf(std::span<const Extents> boxes);

}  // namespace oz::edit
