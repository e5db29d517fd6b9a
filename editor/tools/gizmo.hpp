#pragma once

#include <optional>
#include <vector>

#include "state/editor.hpp"
#include "world/reshape.hpp"

// The handles on the selection: where they are, and which is under the pointer.
namespace oz::editor {

struct Handle {
  enum class Kind : std::uint8_t { Axis, Plane, Turn, Face, Radius, Aim, Target };

  Kind kind = Kind::Axis;
  int axis = 0;        // a plane's is its normal; a face's is the item's own, before its turn
  DVec3 origin{0};     // in the world
  DVec3 direction{0};  // of length 1; outward for a face
  // On screen: a point, an arrow's two ends, a plane's corners or a ring.
  std::vector<Vec2> outline;
  bool facesAway = false;  // on the far side of the selection

  bool isSame(const Handle& other) const {
    return kind == other.kind && axis == other.axis && direction == other.direction;
  }
};

std::vector<Handle> handlesOf(const Editor& editor, const View& view);
std::optional<Handle> handleAt(const Editor& editor, const Pointer& pointer);

// The middle of one of an item's faces, and the way it looks. The item must have extents.
Handle faceHandle(const Item& item, int axis, bool upper);

}  // namespace oz::editor
