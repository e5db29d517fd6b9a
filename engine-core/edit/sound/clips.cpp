#include "edit/sound/clips.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace oz::edit {
namespace {

constexpr std::size_t kClipRate = 22050;
constexpr std::size_t kClipPeriod = kClipRate * kLoopFrames / 60;
// The game cuts a sound off at five seconds.
constexpr std::size_t kClipLength = kClipRate * 49 / 10;
constexpr std::size_t kClipFade = kClipRate / 2;
constexpr std::array<double, kLoudestLoop> kClipLevels{0.025, 0.055, 0.12};  // root mean square

using Samples = std::vector<double>;  // one period

// Noise between two frequencies, whose strength wavers.
struct NoiseBand {
  double low = 0;
  double high = 0;
  double weight = 0;
  int swells = 1;  // in a period
  double swellDepth = 0;
};

double signedShare(std::mt19937& dice) {
  return 2.0 * static_cast<double>(dice()) / std::mt19937::max() - 1;
}

// It goes round twice, so that the end leads into the start.
Samples lowPassed(const Samples& samples, double hertz) {
  constexpr double kTurn = 6.283185307;
  const double step = kTurn * hertz / kClipRate;
  const double share = step / (1 + step);
  Samples passed(samples.size());
  double level = 0;
  for (std::size_t at = 0; at < 2 * samples.size(); ++at) {
    level += share * (samples[at % samples.size()] - level);
    passed[at % samples.size()] = level;
  }
  return passed;
}

double strengthOf(const Samples& samples) {
  double sum = 0;
  for (const double sample : samples) sum += sample * sample;
  return std::sqrt(sum / static_cast<double>(samples.size()));
}

void addNoiseBand(Samples& mix, const NoiseBand& band, std::mt19937& dice) {
  Samples noise(kClipPeriod);
  for (double& sample : noise) sample = signedShare(dice);
  noise = lowPassed(lowPassed(noise, band.high), band.high);
  const Samples rumble = lowPassed(noise, band.low);
  for (std::size_t at = 0; at < kClipPeriod; ++at) noise[at] -= rumble[at];
  Samples swells(static_cast<std::size_t>(band.swells));
  for (double& swell : swells) swell = 1 + band.swellDepth * signedShare(dice);
  const double gain = band.weight / strengthOf(noise);
  for (std::size_t at = 0; at < kClipPeriod; ++at) {
    const std::size_t first = at * swells.size() / kClipPeriod;
    const double part = static_cast<double>(at * swells.size() % kClipPeriod) / kClipPeriod;
    const double eased = part * part * (3 - 2 * part);
    mix[at] += gain * noise[at] *
               (swells[first] + eased * (swells[(first + 1) % swells.size()] - swells[first]));
  }
}

// Each is a short tone that rises as it dies away.
void addBubbles(Samples& mix, int count, double weight, std::mt19937& dice) {
  constexpr std::size_t kLength = kClipRate / 25;
  for (int bubble = 0; bubble < count; ++bubble) {
    const std::size_t start = dice() % kClipPeriod;
    const double pitch = 0.26 + 0.15 * signedShare(dice);  // radians a sample
    double speed = weight * signedShare(dice);
    double level = 0;
    for (std::size_t at = 0; at < kLength; ++at) {
      const double age = static_cast<double>(at) / kLength;
      const double turn = pitch * (1 + 0.6 * age);
      level += turn * speed;
      speed -= turn * level;
      mix[(start + at) % kClipPeriod] += level * (1 - age) * (1 - age);
    }
  }
}

Samples periodOf(const LoopClip& clip) {
  std::seed_seq seeds{static_cast<int>(clip.sound), clip.seed, clip.volume};
  std::mt19937 dice{seeds};
  // Distance takes the high notes first.
  const double nearness = static_cast<double>(clip.volume - 1) / (kLoudestLoop - 1);
  Samples mix(kClipPeriod);
  switch (clip.sound) {
    case LoopSound::Fall:
      addNoiseBand(mix, {50, 260, 1, 11, 0.2}, dice);
      addNoiseBand(mix, {250, 1100, 0.5 + 0.5 * nearness, 37, 0.15}, dice);
      addNoiseBand(mix, {1200, 6000, 0.08 + 0.7 * nearness, 160, 0.25}, dice);
      break;
    case LoopSound::River:
      addNoiseBand(mix, {150, 700, 1, 9, 0.2}, dice);
      addNoiseBand(mix, {900, 3500, 0.25 + nearness, 90, 0.6}, dice);
      addBubbles(mix, 260, 1 + 5 * nearness, dice);
      break;
    case LoopSound::Wind:
      addNoiseBand(mix, {80, 300, 1, 3, 0.5}, dice);
      addNoiseBand(mix, {500, 800, 0.3 + 0.5 * nearness, 5, 0.8}, dice);
      break;
  }
  return mix;
}

void appendLittleEndian(std::string& bytes, std::size_t value, int size) {
  for (int index = 0; index < size; ++index)
    bytes += static_cast<char>((value >> (8 * index)) & 0xFFU);
}

}  // namespace

std::string wavOf(const LoopClip& clip) {
  constexpr std::size_t kHeadAfterSize = 36;
  constexpr std::size_t kSampleBytes = 2;
  std::string bytes = "RIFF";
  appendLittleEndian(bytes, kHeadAfterSize + kClipLength * kSampleBytes, 4);
  bytes += "WAVEfmt ";
  appendLittleEndian(bytes, 16, 4);  // the length of what follows
  appendLittleEndian(bytes, 1, 2);   // plain samples
  appendLittleEndian(bytes, 1, 2);   // channels
  appendLittleEndian(bytes, kClipRate, 4);
  appendLittleEndian(bytes, kClipRate * kSampleBytes, 4);
  appendLittleEndian(bytes, kSampleBytes, 2);
  appendLittleEndian(bytes, 8 * kSampleBytes, 2);
  bytes += "data";
  appendLittleEndian(bytes, kClipLength * kSampleBytes, 4);

  const Samples period = periodOf(clip);
  const double gain =
      kClipLevels.at(static_cast<std::size_t>(clip.volume - 1)) / strengthOf(period);
  for (std::size_t at = 0; at < kClipLength; ++at) {
    const double fade = std::min(1.0, static_cast<double>(kClipLength - 1 - at) / kClipFade);
    const double sample = std::clamp(period[at % kClipPeriod] * gain * fade, -1.0, 1.0);
    appendLittleEndian(
        bytes, static_cast<std::uint16_t>(static_cast<std::int16_t>(sample * INT16_MAX)), 2);
  }
  return bytes;
}

}  // namespace oz::edit
