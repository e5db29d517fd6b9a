#pragma once

#include <array>
#include <optional>
#include <string>

#include "world/item.hpp"

// A trigger that the editor has made to play a generated sound. Its name says which:
// `kit_sound_3fa2c1_fall1v3` is the fall of seed 1 at volume 3.
namespace oz {

enum class LoopSound : std::uint8_t { Fall, River, Wind };
inline constexpr std::array<std::string_view, 3> kLoopSoundNames{"fall", "river", "wind"};
inline constexpr int kLoudestLoop = 3;

struct LoopClip {
  LoopSound sound = LoopSound::Fall;
  int seed = 1;
  int volume = 1;  // the louder are also brighter, and are heard on top of the quieter

  std::string name() const;  // "fall1v3"
  bool operator==(const LoopClip&) const = default;
};

std::optional<LoopClip> loopClipOf(const Statement& statement);

// Such a trigger is far larger than what makes the sound, and is no part of its shape.
inline bool isSoundLoop(const Item& item) {
  return loopClipOf(item.statement()).has_value();
}

}  // namespace oz
