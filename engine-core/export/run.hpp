#pragma once

#include "system/process.hpp"
#include "world/world.hpp"

namespace oz::edit {

struct GameRun {
  Command command;
  std::vector<std::string> lacking;  // shared files that the game's own folder does not have
};

// Writes a copy of the world into `scratch`, which it empties first, and gives the command that
// starts the game on that copy.
Result<GameRun> prepareGameRun(const World& world, const Path& program, const Path& scratch);

}  // namespace oz::edit
