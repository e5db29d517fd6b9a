#pragma once

#include "collision/solids.hpp"
#include "state/view/views.hpp"

// How the editor's cameras move. Pointer movements are in points.
namespace oz::editor {

// What Frame the world shows: it leaves out clouds, backdrops and open water, solid or not.
std::optional<Aabb> mapBounds(const World& world);
// Behind and above the spawn; the drawings show the whole world.
void lookAtWorld(Views& views, const World& world);
// Keeps each view's direction.
void frame(Views& views, const Aabb& box);

void look(Camera& camera, Vec2 movement);
// `direction` is to the right, forward and up.
void fly(Camera& camera, Vec3 direction, float distance, bool level);
void orbit(Camera& camera, Vec3 pivot, Vec2 movement);
// These two keep the point that is under the cursor there.
void pan(View& view, Vec3 grabbed, Vec2 movement);
void zoom(View& view, Vec3 towards, float notches);

// Puts the eye at a player's height over the floor below it, if there is one.
void standOnFloor(Camera& camera, const Solids& solids);
// What the player sees first.
Camera spawnCamera(const Solids& solids);

}  // namespace oz::editor
