#pragma once

#include "system/files.hpp"

namespace oz {

// Where the platform keeps a user's settings, and what programs need from run to run.
// Empty where the environment names no home.
Path settingsFolder();
Path stateFolder();

}  // namespace oz
