#pragma once

#include "edit/terrain/ground/ground.hpp"

// The unseen boxes that the player's feet and body meet.
namespace oz::terrain {

// Heights are in units of kFloorStep.
struct Column {
  Window cells;
  int bottom = 0;
  int top = 0;
};

// Cells whose wall ends at the floor of a bridge or a building, which lies over them.
struct Deck {
  Window cells;
  float top = 0;
};

// The cells of a deck with this footprint and top, if it opens any wall.
std::optional<Deck> deckOver(const Ground& ground, const Aabb& box);

// At most 64 cells a side. Boxes overlap, and the highest counts.
std::vector<Column> columnsOf(const Ground& ground, const Window& chunk,
                              std::span<const Deck> decks);
// Just outside the ground.
std::vector<Column> edgeColumns(const Ground& ground);

}  // namespace oz::terrain
