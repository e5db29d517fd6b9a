#pragma once

#include <SDL.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "assets/assets.hpp"

namespace oz::editor {

// Plays WAV files, several at once. The device is opened at the first sound; without one, all is
// silent and nothing fails.
class Audio {
 public:
  Audio() = default;
  ~Audio();
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;

  // An error is about the file.
  Result<void> play(const Assets& assets, const Path& file);
  // Stops all sounds and lets the device rest.
  void silence();
  std::size_t soundsPlaying() const;

 private:
  struct Voice {
    std::vector<std::int16_t> samples;
    std::size_t played = 0;
  };

  static void mix(void* audio, Uint8* stream, int bytes);
  SDL_AudioDeviceID device();

  std::optional<SDL_AudioDeviceID> device_;  // 0 where there is none
  std::vector<Voice> voices_;                // under the device's lock
};

}  // namespace oz::editor
