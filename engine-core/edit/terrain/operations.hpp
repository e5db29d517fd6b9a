#pragma once

#include "edit/terrain/build.hpp"
#include "edit/terrain/source/landforms.hpp"
#include "edit/terrain/source/strokes.hpp"

// The edits of terrain, as tools and scripts ask for them. Places are the world's.
namespace oz::terrain {

struct NewGround {
  DVec2 from{0};
  DVec2 to{0};
  double base = 0;  // the z of its lowest point
  Landform landform;
  std::string image;  // of heights, in place of the landform's shape
  std::optional<Climate> climate;
};

// "X0 Y0 X1 Y1 [KEY=VALUE ...]".
Result<NewGround> parseGroundCall(std::string_view text);
// A rectangle that reaches onto a terrain, or up to it, extends that one.
Result<void> makeGround(edit::Change& draft, const World& world, const NewGround& wanted);

// The dab's own place is left out. `more` may give the points that the stroke goes on through, its
// falloff, and the z that Flatten aims at in place of the height under its centre.
Result<void> sculpt(edit::Change& draft, const World& world, DVec2 at, Dab dab,
                    std::string_view more = {});
Result<void> addRamp(edit::Change& draft, const World& world, DVec2 from, DVec2 to, double width);

// "X Y X Y ... [KEY=VALUE ...]".
Result<void> addPath(edit::Change& draft, const World& world, CurveKind kind,
                     std::string_view text);
// Fails for a trail that does not get the player from one end to the other.
Result<void> checkCurve(const Land& land, const Curve& curve);

// The source with a lake of that level in the hollow below the place, and no other lake there.
// Without a level, with none at all.
Result<Source> withLake(const Land& land, Vec2 place, std::optional<float> level);
Result<void> addLake(edit::Change& draft, const World& world, DVec2 at, double level);

// The terrain that holds the selection, or else the world's only one.
Result<const Group*> chosenTerrain(const World& world, std::span<const ItemId> selection);
// "KEY=VALUE ...".
Result<void> setTerrain(edit::Change& draft, const World& world, const Group& group,
                        std::string_view text);
// From its source, in today's sun and shadows, whatever was changed by hand.
Result<void> rebuildTerrain(edit::Change& draft, const World& world, const Group& group);

}  // namespace oz::terrain
