#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/definitions.hpp"
#include "assets/scripts.hpp"
#include "edit/groups/generated.hpp"
#include "edit/sound/clips.hpp"
#include "edit/sound/loops.hpp"
#include "format/ozls/kit_script.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

std::optional<LoopClip> clipOnLine(const Delta::Placed& placed) {
  return placed.line->statement ? loopClipOf(*placed.line->statement) : std::nullopt;
}

// From the world's folder.
std::string clipPath(const LoopClip& clip) {
  return fmt::format("Sounds/{}.wav", clip.name());
}

// A script remembers whether the player is inside, so each trigger needs its own. Every world sees
// it.
void nameLoops(Change& draft, const World& before, const World& now) {
  const Scripts& scripts = scriptsOf(before.assets());
  std::set<std::string, std::less<>> taken;
  const auto take = [&](std::string_view name) {
    const ScriptFile* file = scripts.find(name);
    return !name.starts_with(kUnnamedLoop) && (!file || file->inWorldFolder) &&
           taken.emplace(name).second;
  };
  Ids fresh;
  for (const ItemId id : now.ids(Kind::Trigger)) {
    const Item& item = *now.find(id);
    if (!isSoundLoop(item)) continue;
    const Item* old = before.find(id);
    const bool isSame = old && loopClipOf(old->statement()) == loopClipOf(item.statement());
    if (isSame && take(old->statement().word(0))) {
      draft.document.replace(
          id, withWord(item.text(), 0, old->statement().word(0)).value_or(item.text()));
    } else {
      fresh.push_back(id);
    }
  }
  for (const ItemId id : fresh) {
    const Item& item = *now.find(id);
    std::string name{item.statement().word(0)};
    for (int number = 1; !take(name); ++number) {
      const std::string seed =
          fmt::format("{} {} {}", before.assets().place().name(), item.text(), number);
      name = fmt::format("{}_{}", kitScriptStem("sound", seed),
                         loopClipOf(item.statement()).value_or(LoopClip{}).name());
    }
    draft.document.replace(id, withWord(item.text(), 0, name).value_or(item.text()));
  }
}

// What was edited by hand, or replaced by a recording, stays.
void provideLoop(Change& draft, const World& before, std::string_view name, const LoopClip& clip) {
  const WorldPlace& place = before.assets().place();
  const ScriptFile* known = scriptsOf(before.assets()).find(name);
  const Path script = known && known->inWorldFolder
                          ? known->path
                          : place.folder / pathFromText(fmt::format("{}.ozls", name));
  const FileBytes present = fileIn(draft, before, script);
  if (present && !isAsKitWroteIt(*present)) return;
  const std::string path = worldFolderFromRoot(place) + clipPath(clip);
  if (!present || present->find(path) == std::string::npos) {
    const std::string text =
        fmt::format("entity \"{}\" : trigger {{\n{}}}\n", name, loopActions(path, kLoopFrames));
    setFile(draft, before, script, sharedBytes(stampedKitScript(text)));
  }
  const Path sound = place.folder / clipPath(clip);
  if (!draft.files.contains(sound) && !before.assets().stamp(sound))
    setFile(draft, before, sound, sharedBytes(wavOf(clip)));
}

void removeClip(Change& draft, const World& before, const LoopClip& clip) {
  const Assets& assets = before.assets();
  const std::string path = worldFolderFromRoot(assets.place()) + clipPath(clip);
  const auto staysAndPlaysIt = [&](const ScriptFile& file) {
    const bool goes = file.inWorldFolder && file.script.name.starts_with("kit_sound_") &&
                      isAsKitWroteIt(file.bytes);
    return !goes && file.bytes.find(path) != std::string::npos;
  };
  if (std::ranges::any_of(scriptsOf(assets).files(), staysAndPlaysIt) ||
      isUsedBeside(assets, "_" + clip.name()))
    return;
  const Path sound = assets.place().folder / clipPath(clip);
  const FileBytes present = fileIn(draft, before, sound);
  if (present && *present == wavOf(clip)) setFile(draft, before, sound, nullptr);
}

}  // namespace

std::string loopActions(std::string_view pathFromRoot, int frames) {
  return fmt::format(R"(    actions {{
        on_enter {{
            wtflag 0 1
            var left = 0
        }}
        on_exit {{
            wtflag 0 0
        }}
        on_tick {{
            if ($flag0 == 1)
                $left -= 1
                if ($left <= 0)
                    play_sound "{}"
                    var left = {}
                endif
            endif
        }}
    }}
)",
                     pathFromRoot, frames);
}

void settleSoundLoops(Change& draft, const World& before) {
  const Delta delta = draft.document.since(before.document());
  const auto isLoop = [](const Delta::Placed& placed) { return clipOnLine(placed).has_value(); };
  if (std::ranges::none_of(delta.added, isLoop) && std::ranges::none_of(delta.removed, isLoop))
    return;
  if (before.assets().place().folder.empty()) return;
  World now = before.updated(draft.document);
  nameLoops(draft, before, now);
  now = now.updated(draft.document);
  std::set<std::string> played;
  for (const ItemId id : now.ids(Kind::Trigger)) {
    const Statement& statement = now.find(id)->statement();
    const std::optional<LoopClip> clip = loopClipOf(statement);
    if (!clip) continue;
    played.insert(clip->name());
    provideLoop(draft, before, statement.word(0), *clip);
  }
  for (const Delta::Placed& placed : delta.removed) {
    const std::optional<LoopClip> clip = clipOnLine(placed);
    if (clip && played.insert(clip->name()).second) removeClip(draft, before, *clip);
  }
}

}  // namespace oz::edit
