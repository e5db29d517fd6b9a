#pragma once

#include <functional>

#include "edit/change.hpp"
#include "world/scripting/sound_loop.hpp"

// Sound that loops while the player is near. The game has no such thing, so nested triggers each
// start a clip again and again. Whoever writes their lines is done: settling a change names them,
// and writes or removes their scripts and clips.
namespace oz::edit {

// The stem of a name that is still to be given.
inline constexpr std::string_view kUnnamedLoop = "kit_sound_000000";

struct SoundSource {
  Extents box;
  LoopSound sound = LoopSound::Fall;
  int seed = 1;
  std::vector<double> reaches;  // from the box, for volume 1, 2 and 3, or for fewer
};
SoundSource fallSound(const Extents& box, int seed);
SoundSource riverSound(const Extents& box, int seed);

// A trigger leaves a solid cube at its first corner. The height at which the ground there hides
// one, if it does at or below `highest`.
using CubeHider = std::function<std::optional<double>(DVec2 place, double highest)>;
// Among the world's solids, but for a group's own, and not in `dug`.
CubeHider hiderInSolids(const World& world, const Group* own, const std::optional<Extents>& dug);

// They keep clear of the ways out of the world, since a loop would follow the player through one.
// A trigger for whose cube no ground is near is left out.
std::vector<std::string> loopLines(const World& world, const SoundSource& source,
                                   const CubeHider& hider);
// Whether the change adds or moves what may be such a way.
bool addsWayOut(const Delta& delta);
// Whether one of the group's loops has such a way in it.
bool hasLoopOverExit(const World& world, const Group& group);

// The `actions` block of a trigger's script that starts this file again after so many frames.
std::string loopActions(std::string_view pathFromRoot, int frames);

void settleSoundLoops(Change& draft, const World& before);

}  // namespace oz::edit
