#pragma once

#include "edit/terrain/ground/ground.hpp"

// The steps that make a Ground, in their order.
namespace oz::terrain {

// The usual steepest, and the steepest that a short trail gets.
inline constexpr Span kTrailGrades{0.3F, 0.52F};

void raiseCliff(Ground& ground, const Curve& cliff, std::uint32_t seed);
// Wears low steps and bumps down to slopes that are walked: nobody would take them for walls.
void fileDown(Ground& ground);
void fillSea(Ground& ground, float level);
void fillLake(Ground& ground, const Lake& lake);
void carveRivers(Ground& ground, const Source& source);
void gradeTrail(Ground& ground, const Curve& trail);
// The same for what rivers and trails have cut, but for the falls.
void fileCuttings(Ground& ground, const Field& uncut);
void findFooting(Ground& ground, const Source& source);

// The heights in which lakes lie.
Field basinHeights(const Source& source);
bool covers(const Field& heights, const Lake& lake, Cell point);
// The lowest point of the hollow that holds this place.
Cell hollowBelow(const Field& heights, Vec2 place);
// The level that a lake gets: its own, or just under where it would run off the ground's edge.
float heldLevel(const Field& heights, const Lake& lake);

}  // namespace oz::terrain
