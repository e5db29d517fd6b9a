// The files, worlds, flags, objectives and types that commands name.

#include <algorithm>

#include "assets/definitions.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::check {

const Rules kScriptTargetRules{
    {"flag-unset", kWarning, "Nothing sets a world flag that is read",
     "It stays 0, so what waits for it never happens. A flag that is set and never read is an "
     "info."},
    {"script-sound", kWarning, "A sound does not play as it is",
     "play_sound takes WAV, MP3 and Ogg, and cuts a sound off after 5 seconds."},
    {"teleport-chain", kWarning, "A teleport lands in another",
     "There is no rest time, so the other trigger fires at once. Move the target out of it."},
};

namespace {

// The word without its quotes.
ByteRange innerRange(const ScriptFindings& notes, ByteRange range) {
  return unquoted(notes.text(range)) == notes.text(range)
             ? range
             : ByteRange{range.begin + 1, range.end - 1};
}

std::optional<std::string_view> nearestAmong(std::string_view name,
                                             const ScriptFacts::Words& words) {
  return nearestName(name, std::vector<std::string_view>{words.begin(), words.end()});
}

void checkWorldFlag(ScriptFindings& notes, const ScriptLine& line) {
  const ScriptFacts& facts = scriptFacts(notes.assets());
  const std::string& name = line.instruction.text;
  const ByteRange range = line.command.wordRanges[1];
  if (line.instruction.verb == Verb::SetWorldFlag) {
    if (!facts.flagsRead.contains(name))
      notes.info(range, "flag-unset", fmt::format("No script reads {}", excerpt(name)));
  } else if (!facts.flagsSet.contains(name)) {
    notes.warnOfSlip(range, "flag-unset",
                     fmt::format("No script sets {}, so it is always 0", excerpt(name)),
                     nearestAmong(name, facts.flagsSet));
  }
}

void checkObjectiveName(ScriptFindings& notes, const ScriptLine& line) {
  const std::string& name = line.instruction.text;
  const std::optional<Mission> mission = missionOf(notes.assets());
  const bool isOurs = mission && notes.file().inWorldFolder;
  // A side world, or a shared script, serves whichever mission is active.
  std::vector<std::string_view> names;
  for (const ScriptFile* file :
       isOurs ? std::vector{mission->file} : scriptsOf(notes.assets()).ofType("mission"))
    std::ranges::copy(split(unquoted(file->script.statText("objectives")), ','),
                      std::back_inserter(names));
  if (isAmong(names, name)) return;
  const std::optional<std::string_view> meant = nearestName(name, names);
  notes.warnOfSlip(line.command.wordRanges[1], "dangling-name",
                   fmt::format("{} is no objective of {}, so this counts nothing", excerpt(name),
                               isOurs ? "this world's mission" : "any mission"),
                   meant, warningIf(meant || isOurs || notes.assets().place().root));
}

void checkTypeName(ScriptFindings& notes, const ScriptLine& line, Kind kind) {
  const std::string& name = line.instruction.text;
  const auto [names, areAllKnown] = knownTypes(notes.assets(), kind);
  if (isAmong(names, name) || (kind == Kind::Pickup && scriptsOf(notes.assets()).find(name)))
    return;
  const std::optional<std::string_view> meant = nearestName(name, names);
  notes.warnOfSlip(innerRange(notes, line.command.wordRanges[1]), "unknown-type",
                   fmt::format("{} is no {} type{}", excerpt(name), specOf(kind).keyword,
                               meant || areAllKnown ? "" : " that is defined here"),
                   meant, warningIf(meant || areAllKnown));
}

// By its size and its header's bytes a second. 0 for what is no WAV file.
double secondsOfWav(std::string_view bytes) {
  constexpr std::size_t kRateAfterTag = 16;
  const std::size_t format = bytes.find("fmt ");
  const std::size_t data = bytes.find("data");
  if (!bytes.starts_with("RIFF") || format == bytes.npos || data == bytes.npos ||
      format + kRateAfterTag + sizeof(std::uint32_t) > bytes.size())
    return 0;
  const auto rate =
      static_cast<double>(littleEndianAt(bytes, format + kRateAfterTag, sizeof(std::uint32_t)));
  return rate == 0 ? 0 : static_cast<double>(bytes.size() - data) / rate;
}

void checkSound(ScriptFindings& notes, ByteRange range, const std::string& path) {
  constexpr double kLongestSound = 5.1;
  const std::string extension = lowerCase(pathText(pathFromText(path).extension()));
  if (extension != ".wav" && extension != ".mp3" && extension != ".ogg")
    return notes.warn(range, "script-sound", "The game plays only .wav, .mp3 and .ogg files");
  const std::optional<Path> file = fileFromRoot(notes.assets(), path);
  if (!file) return;
  const double seconds = notes.assets().remember<double>("check:seconds:" + pathText(*file), [&] {
    return secondsOfWav(notes.assets().read(*file).value_or(""));
  });
  if (seconds > kLongestSound)
    notes.info(
        range, "script-sound",
        fmt::format("This lasts {} seconds, and is cut off after 5", formatRounded(seconds, 1)));
}

void checkLanding(ScriptFindings& notes, const ScriptLine& line) {
  const World& world = notes.world();
  const Vec3 eye = line.instruction.point();
  for (const Item* item : world.itemsTouching({eye, eye})) {
    const Trigger* trigger = item->as<Trigger>();
    if (!trigger || trigger->once || trigger->script == notes.script().name) continue;
    for (const ScriptCall& call : callsOnReaching(world, *item)) {
      const std::vector<Instruction>& instructions = call.program->instructions;
      const auto first = std::ranges::find_if(instructions, [](const Instruction& each) {
        return each.verb == Verb::Teleport || each.verb == Verb::If;
      });
      if (first == instructions.end() || first->verb == Verb::If) continue;
      return notes.warn(
          line.command.range, "teleport-chain",
          fmt::format("This lands inside the trigger {}, which teleports the player on at once",
                      excerpt(trigger->script)));
    }
  }
}

}  // namespace

// Warnings, since the game's validator fails a world for these only with --asset-refs.
void checkScriptPath(ScriptFindings& notes, ByteRange range, std::string_view path,
                     std::string_view ending) {
  const Assets& assets = notes.assets();
  if (!assets.place().root || path.empty()) return;
  const Path& root = *assets.place().root;
  const std::string whole = std::string{path}.append(ending);
  const auto offer = [&](std::string_view spelling) {
    const std::string written =
        fmt::format("\"{}\"", spelling.substr(0, spelling.size() - ending.size()));
    if (spelling.ends_with(ending) && unquoted(notes.text(range)) == path)
      notes.fix("Write " + excerpt(written), range, written);
  };
  const PathMatch match = matchPath(assets, whole, std::array{SearchPlace{root}});
  const bool hasBackslash = match.status == PathMatch::Status::Exact && match.spelling != whole;
  if (match.status == PathMatch::Status::WrongCase || hasBackslash) {
    notes.warn(range, "asset-case",
               fmt::format("{} will not load on Linux. On disk it is {}", excerpt(whole),
                           excerpt(match.spelling)));
    offer(match.spelling);
  } else if (match.status == PathMatch::Status::Absolute) {
    notes.warn(range, "asset-absolute",
               fmt::format("{} is absolute, and loads on one machine only", excerpt(path)));
  } else if (match.status == PathMatch::Status::Missing && !fileFromRoot(assets, whole)) {
    const Path beside = (notes.file().path.parent_path() / pathFromText(whole)).lexically_normal();
    const bool liesBeside = assets.stamp(beside) && isUnder(beside, root);
    notes.warn(range, "asset-missing",
               fmt::format("{} does not exist under the game root{}", excerpt(whole),
                           liesBeside ? ". The game does not look beside the script" : ""));
    if (liesBeside) offer(pathText(beside.lexically_relative(root)));
  }
}

void checkTarget(ScriptFindings& notes, const ScriptLine& line, const ScriptUsers& users) {
  const auto& [action, command, instruction] = line;
  const bool isRead = instruction.op == Instruction::Op::Command;
  const auto [names, text] = referenceIn(command);
  const ByteRange range = isRead && names != Names::Nothing ? command.wordRanges[1] : command.range;
  if (names == Names::Sound || names == Names::Image) checkScriptPath(notes, range, text);
  if (names == Names::World && notes.assets().place().root && !worldExists(notes.assets(), text)) {
    notes.warnOfSlip(
        innerRange(notes, range), "dangling-name",
        fmt::format("There is no GameData/Worlds/{}/World.ozone, so change_world fails",
                    excerpt(text)),
        isRead ? nearestName(text, worldNames(notes.assets())) : std::nullopt);
  }
  if (!isRead) return;
  const Verb verb = instruction.verb;
  if (verb == Verb::PlaySound) checkSound(notes, range, text);
  if (verb == Verb::SetWorldFlag || verb == Verb::GetWorldFlag) checkWorldFlag(notes, line);
  if (verb == Verb::Objective) checkObjectiveName(notes, line);
  if (verb == Verb::SpawnPawn) checkTypeName(notes, line, Kind::Npc);
  if (verb == Verb::SpawnPickup || verb == Verb::GrantItem)
    checkTypeName(notes, line, Kind::Pickup);
  if (verb == Verb::Teleport && users.contains(notes.script().name)) checkLanding(notes, line);
}

}  // namespace oz::check
