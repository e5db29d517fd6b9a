// What the game's reader loses of a script, and the keys and stats that it then ignores.

#include <array>
#include <utility>

#include "assets/definitions.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"

namespace oz::check {

const Rules kScriptRules{
    {"script-lost", kWarning, "The game loses a script",
     "A script must be UTF-8 with no byte-order mark, and hold one entity of a known type."},
    {"script-key", kWarning, "The game ignores a script's key",
     "Mission and objective keys belong in stats, events in actions, and reverb on the zone's "
     "line. "
     "Only a zone's script sets fog, light or music by its keys."},
    {"script-value", kWarning, "A script's value is misread",
     "In stats, quotes stay in a value, a space ends it, and on Linux a CR stays too. Write `key = "
     "value` with bare values, three numbers in a triple, and LF line ends."},
    {"fog-density", kWarning, "A fog colour has no density",
     "The density is then a blinding 0.3. Write fog_color and fog_density together."},
    {"music-folder", kWarning, "A script's music does not play",
     "The value is a folder from the game root, ending in `/`, that holds a real MP3 as "
     "Music/Main.mp3."},
};

namespace {

using LossReason = ScriptLoss::Reason;

constexpr auto kMissionStats =
    std::to_array<std::string_view>({"world", "objectives", "next", "sector", "mode"});
constexpr auto kObjectiveStats = std::to_array<std::string_view>({"type", "target", "count"});
constexpr auto kZoneKeys = std::to_array<std::string_view>(
    {"fog_color", "fog_density", "ambient_light", "music", "skybox"});
constexpr std::string_view kMusicFile = "Music/Main.mp3";

std::span<const std::string_view> statsOfType(std::string_view type) {
  if (type == "mission") return kMissionStats;
  return type == "objective" ? kObjectiveStats : std::span<const std::string_view>{};
}

void noteBrokenStructure(ScriptFindings& notes, const ScriptLoss& loss) {
  const std::string& bytes = notes.file().bytes;
  const auto say = [&](std::string message) {
    notes.warn(loss.range, "script-lost", std::move(message));
  };
  if (bytes.find('\r') != std::string::npos && bytes.find('\n') == std::string::npos) {
    say("This script's lines end in CR alone, so a comment swallows the rest. Save it with LF");
    notes.rewrite("Convert the line ends to LF", replaceAll(bytes, "\r", "\n"));
  } else if (loss.reason == LossReason::SecondEntity) {
    say(fmt::format(
        "A file holds one entity, so the game never reads {}. Give it a file of its own",
        excerpt(loss.subject)));
  } else if (loss.reason == LossReason::Unclosed) {
    say("This brace is never closed; braces in strings and comments count too");
  } else {
    say("The game loses this script: it must begin entity \"name\" : type {");
  }
}

void noteUnknownKey(ScriptFindings& notes, const ScriptLoss& loss) {
  const std::string& type = notes.script().type;
  std::string_view advice;
  std::optional<std::string_view> meant;
  if (eventOfAction(loss.subject)) {
    advice = ". Put it in actions { }";
  } else if (loss.subject.starts_with("reverb")) {
    advice = ". Reverb is set by the numbers of the zone's line";
  } else {
    meant = nearestName(loss.subject, std::array<std::string_view, 2>{"actions", "stats"});
    if (!meant) meant = nearestName(loss.subject, scriptBodyKeys());
    if (!meant && (!statsOfType(type).empty() || type == "trigger"))
      advice = ". Put it in stats { }";
  }
  if (meant == loss.subject) {
    return notes.warn(loss.range, "script-key",
                      fmt::format("{} needs = and its value, or a block in braces, so the game "
                                  "ignores it",
                                  excerpt(loss.subject)));
  }
  const ByteRange key{loss.range.begin, loss.range.begin + loss.subject.size()};
  notes.warnOfSlip(meant ? key : loss.range, "script-key",
                   fmt::format("The game ignores {} here{}", excerpt(loss.subject), advice), meant);
}

void noteBrokenStat(ScriptFindings& notes, const ScriptLoss& loss) {
  const std::string_view text = notes.text(loss.range);
  notes.warn(
      loss.range, "script-value",
      "A stat is written key = value, with no vec3. The game loses this one and all after it");
  std::string_view value = trim(text.substr(loss.subject.size()));
  for (const std::string_view prefix : {"=", ":", "vec3"}) {
    if (value.starts_with(prefix)) value = trim(value.substr(prefix.size()));
  }
  const std::string mended = fmt::format("{} = {}", loss.subject, value);
  if (!value.empty()) notes.fix("Write " + excerpt(mended), loss.range, mended);
}

// `(0,5, 0,5, 0,6)`, or the numbers without their parentheses.
void noteBrokenTriple(ScriptFindings& notes, const ScriptLoss& loss) {
  const std::string_view bytes = notes.file().bytes;
  ByteRange range = loss.range;
  if (!notes.text(range).starts_with('(')) {
    const std::string_view rest = bytes.substr(range.begin);
    range.end = range.begin + trim(rest.substr(0, rest.find_first_of("\n}"))).size();
  }
  notes.warn(
      range, "script-value",
      fmt::format("{} needs three numbers, as in (0.5, 0.5, 0.5). The game loses it, and older "
                  "builds crash",
                  excerpt(loss.subject)));
  const std::string plain =
      replaceAll(replaceAll(replaceAll(notes.text(range), "(", ""), ")", ""), ", ", " ");
  std::vector<std::string> numbers;
  for (const std::string_view part : splitAtSpaces(plain))
    numbers.push_back(replaceAll(part, ",", "."));
  const auto isNumber = [](const std::string& part) { return exactNumber(part).has_value(); };
  if (numbers.size() != 3 || !std::ranges::all_of(numbers, isNumber)) return;
  const std::string mended = fmt::format("({})", join(numbers, ", "));
  notes.fix("Write " + excerpt(mended), range, mended);
}

void noteStatLoss(ScriptFindings& notes, const ScriptLoss& loss) {
  const std::string_view text = notes.text(loss.range);
  if (loss.reason == LossReason::QuotedStat) {
    notes.warn(loss.range, "script-value",
               fmt::format("In stats the game keeps the quotes of {}, so {} matches nothing",
                           excerpt(text), excerpt(loss.subject)));
    notes.fix("Remove the quotes", loss.range, unquoted(text));
  } else if (!text.starts_with('"')) {
    notes.warn(
        loss.range, "script-value",
        fmt::format("A space ends a value in stats, so the game reads only the start of {} = {}",
                    excerpt(loss.subject), excerpt(text)));
    if (text.find(',') != text.npos)
      notes.fix("Remove the spaces", loss.range, replaceAll(text, " ", ""));
  }
}

void noteLoss(ScriptFindings& notes, const ScriptLoss& loss) {
  const std::string& bytes = notes.file().bytes;
  switch (loss.reason) {
    case LossReason::ByteOrderMark:
      notes.warn(loss.range, "script-lost",
                 "A byte-order mark makes the game lose this script. Save it as UTF-8 without one");
      return notes.fix("Remove the mark", loss.range, "");
    case LossReason::Utf16:
      notes.warn(loss.range, "script-lost",
                 "This script is UTF-16, so the game loses it. Save it as UTF-8");
      return notes.rewrite("Convert it to UTF-8", asUtf8(bytes));
    case LossReason::UnknownType:
      return notes.warnOfSlip(
          loss.range, "script-lost",
          fmt::format("{} is no script type, so the game loses this script", excerpt(loss.subject)),
          loss.subject == "zone" ? "skyzone" : nearestName(loss.subject, scriptTypes()));
    case LossReason::NoEntity:
    case LossReason::Unclosed:
    case LossReason::SecondEntity:
      return noteBrokenStructure(notes, loss);
    case LossReason::UnknownKey:
      return noteUnknownKey(notes, loss);
    case LossReason::LooseCommand:
      return notes.warn(loss.range, "script-event",
                        fmt::format("{} stands in no action, and begins none, so it never runs. An "
                                    "action is written on_enter {{ ... }}",
                                    excerpt(loss.subject)));
    case LossReason::QuotedStat:
    case LossReason::CutStat:
      return noteStatLoss(notes, loss);
    case LossReason::BrokenStat:
      return noteBrokenStat(notes, loss);
    case LossReason::BrokenTriple:
      return noteBrokenTriple(notes, loss);
    case LossReason::WordForNumber:
      return notes.warn(loss.range, "script-value",
                        fmt::format("{} needs a number. The game loses it and the keys after it",
                                    excerpt(loss.subject)));
    case LossReason::CarriageReturn:
      notes.warn(
          loss.range, "script-value",
          "On Linux the CR of each line end stays in a stats value, so names miss and numbers "
          "are text. Save the script with LF");
      return notes.rewrite("Convert the line ends to LF", replaceAll(bytes, "\r\n", "\n"));
    case LossReason::TooMuch:
      return notes.warn(loss.range, "check-incomplete",
                        "This script is too long or too damaged to check to its end");
  }
}

void checkDecimalComma(ScriptFindings& notes, const ScriptValue& value) {
  const std::string mended = replaceAll(value.text, ",", ".");
  if (mended == value.text || !exactNumber(mended)) return;
  notes.warnOfSlip(value.valueRange, "script-value",
                   fmt::format("The game does not read the decimal comma of {}", value.text),
                   mended);
}

void checkScriptedFog(ScriptFindings& notes) {
  const Script& script = notes.script();
  const ScriptValue* colour = script.field("fog_color");
  const ScriptValue* density = script.field("fog_density");
  if ((colour == nullptr) == (density == nullptr) || notes.warnings() > 0) return;
  const Program* enter = notes.file().program("on_enter");
  const bool isOverruled =
      enter && std::ranges::count(enter->instructions, Verb::SetFog, &Instruction::verb) > 0;
  if (density) {
    return notes.add(density->keyRange, "fog-density", warningIf(!isOverruled),
                     "fog_density counts only beside fog_color. Add that");
  }
  notes.add(colour->keyRange, "fog-density", warningIf(!isOverruled),
            "Without fog_density this fog has a blinding density of 0.3");
  const std::size_t end = colour->valueRange.end;
  notes.fix("Add fog_density = 0.004", {end, end}, notes.newLineAt(end) + "fog_density = 0.004");
}

void checkMusic(ScriptFindings& notes, const ScriptValue& music) {
  const std::string_view value = music.text;
  if (value.empty()) return;
  if (!value.ends_with('/')) {
    notes.warn(
        music.valueRange, "music-folder",
        fmt::format("music names a folder, to which the game adds {}. With this it plays the "
                    "shared ambience",
                    kMusicFile));
    const bool isTrack = value.ends_with(kMusicFile);
    if (!isTrack && pathFromText(value).has_extension()) return;
    const std::string mended =
        isTrack ? fmt::format("\"{}\"", value.substr(0, value.size() - kMusicFile.size()))
                : fmt::format("\"{}/\"", value);
    return notes.fix("Write " + excerpt(mended), music.valueRange, mended);
  }
  checkScriptPath(notes, music.valueRange, value, kMusicFile);
  const std::optional<Path> file =
      fileFromRoot(notes.assets(), std::string{value}.append(kMusicFile));
  const auto isOtherFormat = [&] {
    const std::string bytes = notes.assets().read(*file).value_or("");
    return bytes.starts_with("RIFF") || bytes.starts_with("OggS");
  };
  if (file && notes.assets().remember<bool>("check:no mp3:" + pathText(*file), isOtherFormat))
    notes.warn(music.valueRange, "music-folder",
               "Its Main.mp3 is a renamed WAV or Ogg file, which does not play");
}

void checkField(ScriptFindings& notes, const ScriptValue& field) {
  constexpr float kBrightest = 4;
  const Script& script = notes.script();
  if (isAmong(kZoneKeys, field.key) &&
      (script.type == "trigger" || !statsOfType(script.type).empty())) {
    return notes.warn(field.keyRange, "script-key",
                      fmt::format("Only a skyzone script's {} has an effect", field.key));
  }
  checkDecimalComma(notes, field);
  if (field.key == "music") checkMusic(notes, field);
  if (field.key == "skybox" || (field.key == "icon" && notes.file().inWorldFolder))
    checkScriptPath(notes, field.valueRange, field.text);
  if (field.triple && glm::any(glm::greaterThan(*field.triple, Vec3{kBrightest}))) {
    const Vec3 colour = *field.triple / 255.0F;
    notes.warnOfSlip(
        field.valueRange, "script-value", "A script's colours run from 0 to 1, so this is white",
        fmt::format("({}, {}, {})", measure(colour.r), measure(colour.g), measure(colour.b)));
  }
}

void checkStat(ScriptFindings& notes, const ScriptValue& stat) {
  constexpr auto kSlots = std::to_array<std::string_view>(
      {"armor", "helmet", "boots", "legs", "jewelry1", "jewelry2", "accessory1", "accessory2"});
  const Script& script = notes.script();
  checkDecimalComma(notes, stat);
  const auto meant = nearestName(stat.key, statsOfType(script.type));
  if (meant && !script.stat(*meant)) {
    notes.warnOfSlip(stat.keyRange, "script-key", fmt::format("The game ignores {}", stat.key),
                     meant);
  } else if (script.type == "skyzone" && isAmong(kZoneKeys, stat.key)) {
    notes.warn(stat.keyRange, "script-key", fmt::format("{} counts only outside stats", stat.key));
  } else if (script.type == "pawn" && &stat == script.stats.data()) {
    notes.add(stat.keyRange, "script-key", warningIf(notes.file().inWorldFolder),
              "A pawn script's stats are unused. An NPC's numbers are in its .cfg file");
  } else if (script.type == "objective" && stat.key == "count" &&
             !leadingNumber(unquoted(stat.text))) {
    notes.warn(stat.valueRange, "script-value", "count needs a number, so the game takes 1");
  } else if (script.type == "weapon" && stat.key == "range") {
    notes.info(stat.keyRange, "script-key",
               "range does nothing. A shot goes as far as its speed and lifetime take it");
  } else if (stat.key == "equip_slot" && !isAmong(kSlots, stat.text)) {
    notes.warnOfSlip(
        stat.valueRange, "script-value",
        fmt::format("{} is no slot, so the item goes to the hotbar", excerpt(stat.text)),
        nearestName(stat.text, kSlots));
  }
}

}  // namespace

void checkReading(ScriptFindings& notes) {
  bool saidCarriageReturn = false;
  for (const ScriptLoss& loss : notes.script().losses) {
    if (loss.reason != LossReason::CarriageReturn || !std::exchange(saidCarriageReturn, true))
      noteLoss(notes, loss);
  }
}

void checkScriptValues(ScriptFindings& notes) {
  const Script& script = notes.script();
  if (script.type == "skyzone") checkScriptedFog(notes);
  for (const ScriptValue& field : script.fields) {
    if (!notes.isFull()) checkField(notes, field);
  }
  for (const ScriptValue& stat : script.stats) {
    if (!notes.isFull()) checkStat(notes, stat);
  }
  if (script.type == "pickup" && !script.field("mesh") && !script.field("icon")) {
    notes.info(script.nameRange, "script-key",
               "With neither a mesh nor an icon, the game draws an image named like the type, or "
               "else a magenta placeholder");
  }
}

}  // namespace oz::check
