// The .cfg files that define NPC types. The game reads them all as it starts.

#include "assets/definitions.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "format/layout.hpp"

namespace oz::check {

const Rules kNpcFileRules{
    {"npc-definition", kError, "An NPC's .cfg file is misread",
     "A number that does not parse crashes the game as it starts. Keys count in their letter case, "
     "the type is the name= value, and of two files with one name the first wins."},
};

namespace {

constexpr auto kNpcFileKeys = std::to_array<std::string_view>(
    {"name",          "speed",       "aggroRange",      "attackRange", "damage",
     "maxHealth",     "hover",       "hover_amplitude", "hover_speed", "model_path",
     "model_texture", "model_scale", "model_y_offset",  "mesh_type",   "animfile",
     "anim_speed",    "anim_idle",   "anim_patrol",     "anim_chase",  "anim_return",
     "anim_death",    "sprite_path", "scream_path"});

ByteRange rangeOfView(const ScriptFindings& notes, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - notes.file().bytes.data());
  return {begin, begin + part.size()};
}

void checkNpcSetting(ScriptFindings& notes, const NpcSetting& setting) {
  constexpr auto kFlying = std::to_array<std::string_view>({"TRUE", "Yes", "YES", "on"});
  const auto& [key, value, line, wantsNumber, crashesGame] = setting;
  const std::string pointed = replaceAll(unquoted(value), ",", ".");
  const auto meant = exactNumber(pointed) ? std::optional<std::string_view>{pointed} : std::nullopt;
  if (crashesGame) {
    notes.warnOfSlip(rangeOfView(notes, value.empty() ? key : value), "npc-definition",
                     fmt::format("{} needs a number. With this the game crashes as it starts", key),
                     meant, Severity::Error);
  } else if (wantsNumber && meant && meant != value) {
    notes.warnOfSlip(rangeOfView(notes, value), "npc-definition",
                     "The game stops reading at a decimal comma", meant);
  } else if (key == "hover" && isAmong(kFlying, value)) {
    notes.warnOfSlip(rangeOfView(notes, value), "npc-definition", "The game takes this for no",
                     "1");
  } else if (const auto known = nearestName(key, kNpcFileKeys); known && known != key) {
    notes.warnOfSlip(rangeOfView(notes, key), "npc-definition", "The game ignores this key", known);
  }
}

void checkNpcFile(ScriptFindings& notes) {
  const Path& file = notes.file().path;
  const std::string& bytes = notes.file().bytes;
  std::string_view name;
  for (const NpcSetting& setting : npcSettingsIn(bytes)) {
    if (!notes.isFull()) checkNpcSetting(notes, setting);
    if (asUtf8(setting.key) == "name") name = setting.value;
  }
  const NpcType* type = definitionsOf(notes.assets()).npc(name);
  if (decodeUtf16(bytes) ||
      (bytes.starts_with(kByteOrderMark) && bytes.find('=') < bytes.find_first_of("#;\n"))) {
    notes.warn(
        {}, "npc-definition",
        "The game misreads UTF-16, and a key after a byte-order mark. Save this as plain UTF-8");
    notes.rewrite("Convert it to plain UTF-8", asUtf8(bytes));
  } else if (name.empty()) {
    notes.warn({}, "npc-definition",
               "Without name= the game skips this file. The file's own name means nothing");
  } else if (type && type->file != file && type->name == name) {
    notes.warn(rangeOfView(notes, name), "npc-definition",
               fmt::format("{} has this name too, and the game takes that one",
                           excerpt(pathText(type->file.filename()))));
  }
}

}  // namespace

void checkNpcFiles(const World& world, std::vector<Finding>& findings) {
  const Assets& assets = world.assets();
  if (!assets.place().root) return;
  const auto& found = assets.remember<std::vector<Finding>>("check:npc files", [&] {
    std::vector<Finding> all;
    for (const Path& path :
         filesUnder(assets, npcTypesFolderOf(*assets.place().root), {".cfg"}, 1)) {
      const ScriptFile file{.path = path, .bytes = assets.read(path).value_or("")};
      ScriptFindings notes{world, file, all};
      checkNpcFile(notes);
    }
    return all;
  });
  findings.insert(findings.end(), found.begin(), found.end());
}

}  // namespace oz::check
