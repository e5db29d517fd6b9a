#pragma once

#include <SDL_mixer.h>

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "play/game/game.hpp"

namespace oz::editor {

// Makes heard what a game says is playing: WAV, MP3 and Ogg. The device is opened at the first
// sound; without one, all is silent and nothing fails.
class Audio {
 public:
  Audio() = default;
  ~Audio() { silence(); }
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;

  // Gives an error for each file that cannot be played, once.
  std::vector<Error> follow(const Assets& assets, const play::Visit& visit, bool isPaused);
  // Stops all sounds and lets the device rest.
  void silence();
  int soundsPlaying() const;  // with the music

 private:
  using Chunk = std::unique_ptr<Mix_Chunk, void (*)(Mix_Chunk*)>;
  using Music = std::unique_ptr<Mix_Music, void (*)(Mix_Music*)>;

  bool open();
  Mix_Chunk* chunkOf(const Assets& assets, const Path& file, std::vector<Error>& errors);
  void startMusic(const Assets& assets, std::vector<Error>& errors);

  std::optional<bool> hasDevice_;
  std::map<std::pair<Path, std::string>, Chunk> chunks_;  // by stamp too; null for a broken file
  std::vector<std::optional<play::Voice>> channels_;
  std::optional<play::Voice> track_;
  std::string trackBytes_;  // the music is decoded from these as it plays
  Music music_{nullptr, Mix_FreeMusic};
};

}  // namespace oz::editor
