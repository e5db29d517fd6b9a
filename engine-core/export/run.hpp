#pragma once

#include "system/process.hpp"
#include "world/world.hpp"

namespace oz {

// The game reads scripts only from the folder that it runs in, and saves there. So it is given a
// root of its own in `scratch`, which is emptied first: the world's bundle, over links to the
// game's files. Gives the command that starts the game there.
Result<Command> prepareGameRun(const World& world, const Path& program, const Path& scratch);

}  // namespace oz
