#include "app/audio.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace oz::editor {
namespace {

constexpr int kSampleRate = 44100;
constexpr int kBufferFrames = 1024;
constexpr int kMostVoices = 32;
constexpr int kEveryChannel = -1;
constexpr int kForEver = -1;

Error cannotPlay(const Path& file) {
  return {fmt::format("{}: cannot be played as WAV, MP3 or Ogg: {}", printable(pathText(file)),
                      Mix_GetError())};
}

SDL_RWops* streamOf(const std::string& bytes) {
  return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

bool Audio::open() {
  if (!hasDevice_) {
    hasDevice_ = Mix_OpenAudio(kSampleRate, AUDIO_S16SYS, 2, kBufferFrames) == 0;
    if (*hasDevice_) channels_.resize(static_cast<std::size_t>(Mix_AllocateChannels(kMostVoices)));
  }
  return *hasDevice_;
}

Mix_Chunk* Audio::chunkOf(const Assets& assets, const Path& file, std::vector<Error>& errors) {
  const auto [entry, isNew] =
      chunks_.try_emplace({file, assets.stamp(file).value_or("")}, nullptr, Mix_FreeChunk);
  if (isNew) {
    const Result<std::string> bytes = assets.read(file);
    if (bytes) entry->second.reset(Mix_LoadWAV_RW(streamOf(*bytes), 1));
    if (!entry->second) errors.push_back(bytes ? cannotPlay(file) : bytes.error());
  }
  return entry->second.get();
}

void Audio::startMusic(const Assets& assets, std::vector<Error>& errors) {
  music_.reset();
  if (!track_) return;
  Result<std::string> bytes = assets.read(track_->file);
  if (!bytes) return errors.push_back(bytes.error());
  trackBytes_ = *std::move(bytes);
  music_.reset(Mix_LoadMUS_RW(streamOf(trackBytes_), 1));
  if (!music_ || Mix_PlayMusic(music_.get(), kForEver) != 0)
    errors.push_back(cannotPlay(track_->file));
}

std::vector<Error> Audio::follow(const Assets& assets, const play::Visit& visit, bool isPaused) {
  std::vector<Error> errors;
  if ((!hasDevice_ && visit.voices.empty() && !visit.music) || !open()) return errors;
  for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
    if (!channels_[channel] || std::ranges::count(visit.voices, *channels_[channel]) > 0) continue;
    Mix_HaltChannel(static_cast<int>(channel));
    channels_[channel].reset();
  }
  for (const play::Voice& voice : visit.voices) {
    const auto free = std::ranges::find(channels_, std::optional<play::Voice>{});
    if (free == channels_.end() || std::ranges::count(channels_, std::optional{voice}) > 0)
      continue;
    *free = voice;
    if (Mix_Chunk* chunk = chunkOf(assets, voice.file, errors))
      Mix_PlayChannel(static_cast<int>(free - channels_.begin()), chunk, 0);
  }
  if (std::exchange(track_, visit.music) != visit.music) startMusic(assets, errors);
  isPaused ? Mix_Pause(kEveryChannel) : Mix_Resume(kEveryChannel);
  isPaused ? Mix_PauseMusic() : Mix_ResumeMusic();
  return errors;
}

void Audio::silence() {
  if (!hasDevice_) return;
  music_.reset();
  chunks_.clear();
  channels_.clear();
  track_.reset();
  if (*std::exchange(hasDevice_, std::nullopt)) Mix_CloseAudio();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

int Audio::soundsPlaying() const {
  return hasDevice_.value_or(false) ? Mix_Playing(kEveryChannel) + Mix_PlayingMusic() : 0;
}

}  // namespace oz::editor
