#pragma once

#include <optional>
#include <string>

#include "state/editor.hpp"
#include "world/reshape.hpp"

namespace oz::editor {

double onGrid(double value, double step);

struct Snap {
  double value = 0;
  std::string label;              // empty for the grid
  ItemId partner = ItemId::None;  // the brush that it is measured from
  double cost = 0;                // the lowest wins
};

// Snaps faces, never centres: to the grid, to other brushes' faces, and to the player's measures.
// It works on one axis at a time, so the others are never rounded.
class Snapper {
 public:
  // The moving items are no partners.
  Snapper(const Editor& editor, const Ids& moving);

  // Where the body's upper or lower face should go. The body is where the pointer has it.
  Snap face(int axis, bool upper, const Extents& body, const Pointer& pointer) const;
  Snap point(int axis, DVec3 point, const Pointer& pointer) const;
  // How far a body should move that the pointer has moved by `offset`. Staying put is a choice too.
  Snap shift(int axis, const Extents& start, DVec3 offset, const Pointer& pointer) const;

  // Names the snap beside the pointer, and outlines its partner.
  void show(const Snap& snap, Guides& guides) const;

 private:
  World world_;
  IdSet ignored_;
  double grid_;
  bool toFaces_;
};

}  // namespace oz::editor
