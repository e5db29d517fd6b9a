#include "world/scripting/sound_loop.hpp"

#include <fmt/core.h>

#include "format/numbers.hpp"
#include "format/ozls/kit_script.hpp"

namespace oz {

std::string LoopClip::name() const {
  return fmt::format("{}{}v{}", kLoopSoundNames.at(static_cast<std::size_t>(sound)), seed, volume);
}

std::optional<LoopClip> loopClipOf(const Statement& statement) {
  if (statement.kind() != Kind::Trigger || !statement.word(0).starts_with("kit_sound_"))
    return std::nullopt;
  const std::string_view role = kitScriptName(statement.word(0)).value_or(KitScriptName{}).role;
  for (std::size_t index = 0; index < kLoopSoundNames.size(); ++index) {
    if (!role.starts_with(kLoopSoundNames[index])) continue;
    const LoopClip clip{static_cast<LoopSound>(index),
                        leadingInteger(role.substr(kLoopSoundNames[index].size())).value_or(0),
                        role.back() - '0'};
    if (clip.volume >= 1 && clip.volume <= kLoudestLoop && clip.name() == role) return clip;
  }
  return std::nullopt;
}

}  // namespace oz
