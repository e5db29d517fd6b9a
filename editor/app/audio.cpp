#include "app/audio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "base/text.hpp"

namespace oz::editor {
namespace {

constexpr int kSampleRate = 44100;
constexpr Uint8 kChannels = 2;
constexpr std::size_t kMostVoices = 16;

Result<std::vector<std::int16_t>> decodeWav(const std::string& bytes) {
  constexpr double kLongestSeconds = 120;
  SDL_AudioSpec spec{};
  Uint8* data = nullptr;
  Uint32 length = 0;
  if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1, &spec,
                      &data, &length))
    return Error{SDL_GetError()};
  const std::unique_ptr<Uint8, void (*)(Uint8*)> owned{data, SDL_FreeWAV};
  const double bytesPerSecond =
      1.0 * spec.freq * spec.channels * SDL_AUDIO_BITSIZE(spec.format) / 8;
  if (length > kLongestSeconds * bytesPerSecond) return Error{"it is longer than two minutes"};

  const std::unique_ptr<SDL_AudioStream, void (*)(SDL_AudioStream*)> stream{
      SDL_NewAudioStream(spec.format, spec.channels, spec.freq, AUDIO_S16SYS, kChannels,
                         kSampleRate),
      SDL_FreeAudioStream};
  if (!stream || SDL_AudioStreamPut(stream.get(), data, static_cast<int>(length)) != 0 ||
      SDL_AudioStreamFlush(stream.get()) != 0)
    return Error{SDL_GetError()};
  const int converted = SDL_AudioStreamAvailable(stream.get());
  std::vector<std::int16_t> samples(converted / sizeof(std::int16_t));
  if (converted > 0) SDL_AudioStreamGet(stream.get(), samples.data(), converted);
  return samples;
}

}  // namespace

Audio::~Audio() {
  if (device_.value_or(0) != 0) SDL_CloseAudioDevice(*device_);
  if (device_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Audio::mix(void* audio, Uint8* stream, int bytes) {
  std::memset(stream, 0, bytes);
  for (Voice& voice : static_cast<Audio*>(audio)->voices_) {
    const std::size_t count =
        std::min(bytes / sizeof(std::int16_t), voice.samples.size() - voice.played);
    const auto* samples = reinterpret_cast<const Uint8*>(voice.samples.data() + voice.played);
    SDL_MixAudioFormat(stream, samples, AUDIO_S16SYS,
                       static_cast<Uint32>(count * sizeof(std::int16_t)), SDL_MIX_MAXVOLUME);
    voice.played += count;
  }
}

SDL_AudioDeviceID Audio::device() {
  constexpr Uint16 kBufferFrames = 1024;
  const SDL_AudioSpec wanted{.freq = kSampleRate,
                             .format = AUDIO_S16SYS,
                             .channels = kChannels,
                             .samples = kBufferFrames,
                             .callback = mix,
                             .userdata = this};
  if (!device_)
    device_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                  ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0)
                  : 0;
  return *device_;
}

Result<void> Audio::play(const Assets& assets, const Path& file) {
  const Result<std::string> bytes = assets.read(file);
  if (!bytes) return bytes.error();
  Result<std::vector<std::int16_t>> samples = decodeWav(*bytes);
  if (!samples)
    return Error{fmt::format("{}: cannot be played as a WAV file: {}", printable(pathText(file)),
                             samples.error().message)};
  if (device() == 0) return {};
  SDL_LockAudioDevice(*device_);
  std::erase_if(voices_, [](const Voice& voice) { return voice.played == voice.samples.size(); });
  if (voices_.size() < kMostVoices) voices_.push_back({*std::move(samples)});
  SDL_UnlockAudioDevice(*device_);
  SDL_PauseAudioDevice(*device_, 0);
  return {};
}

void Audio::silence() {
  if (voices_.empty()) return;
  SDL_CloseAudioDevice(*std::exchange(device_, std::nullopt));
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  voices_.clear();
}

std::size_t Audio::soundsPlaying() const {
  return voices_.size();
}

}  // namespace oz::editor
