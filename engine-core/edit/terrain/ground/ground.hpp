#pragma once

#include "edit/terrain/ground/course.hpp"

// The ground as it is drawn: a source with its curves and lakes laid over it.
namespace oz::terrain {

// A walked cell's floor lies within this of each of its corners. Cells that touch share a corner,
// so no rise between them is over 0.9, and no foot is farther from the picture.
inline constexpr float kMostMiss = 0.45F;
inline constexpr float kFloorStep = 0.02F;
// The most that a walked cell's corners differ by.
inline constexpr float kSteepestCell = 2 * kMostMiss - kFloorStep - 0.001F;

inline constexpr float kDry = -1e9F;

// The game holds fast a player who stops just over any drop of more than a step. So steep ground
// is a wall from above as from below, unless the mapper has painted it as a ledge.
enum class Footing : std::uint8_t { Walked, Ledge, Wall, Hole };

// It fills the row of cells between a reach and the next.
struct Fall {
  int axis = 0;  // that it flows along
  int way = 1;   // 1 or -1
  Cell lip{0};   // the last point of the upper reach, in mid-stream
  float width = 0;
  Span levels;

  // How far downstream of the lip.
  float beyond(Vec2 place) const {
    return static_cast<float>(way) * (place[axis] - static_cast<float>(lip[axis]));
  }
};

struct Masonry {
  Course course;
  float height = 0;
};

struct Ground {
  // For each point.
  Field heights;
  Field trail;  // from 0 to 1

  // For each cell.
  Grid<Footing> footing;
  Field water;  // its level, or kDry
  Grid<Vec2> flow;

  std::vector<Fall> falls;
  std::vector<Masonry> walls;

  Cell cells() const { return footing.size(); }
  bool isWet(Cell cell) const { return water.nearest(cell) > kDry; }
  bool isWalked(Cell cell) const { return footing.holds(cell) && footing[cell] == Footing::Walked; }
};

Ground groundOf(const Source& source);

// Whether a cell's two triangles meet from its first corner to its last.
bool isSplitForward(const Field& heights, Cell cell);
// On those triangles.
float drawnHeight(const Field& heights, Vec2 place);
// Where a ray first meets them from above.
std::optional<Vec3> hitHeights(const Field& heights, const Ray& ray);

// Whether the player can stand there.
bool hasRoomAt(const Ground& ground, Vec2 place);
// Whether the player can walk between two places.
bool isWalkBetween(const Ground& ground, Vec2 from, Vec2 to);
// The nearest dry place with room to stand; with `inMainArea`, in the ground's main low area.
std::optional<Vec2> standingPlaceNear(const Ground& ground, Vec2 place, bool inMainArea);

}  // namespace oz::terrain
