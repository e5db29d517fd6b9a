#pragma once

#include <string>

#include "world/scripting/sound_loop.hpp"

namespace oz::edit {

// A clip repeats itself after this many of the game's frames, so starting it again then is not
// heard.
inline constexpr int kLoopFrames = 240;

// A WAV file of just under five seconds, which fades at its end. The same clip gives the same
// bytes.
std::string wavOf(const LoopClip& clip);

}  // namespace oz::edit
