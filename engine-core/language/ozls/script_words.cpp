// The words of a script: their colours and their meaning.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "format/numbers.hpp"
#include "language/ozls/script_places.hpp"

namespace oz::language::ozls {
namespace {

using Block = ScriptPlace::Block;

constexpr std::string_view kSigns = " \t\r{}()=:,<>!&|+*";

// The line's words, strings and comment. What each is comes from the script as it was read.
std::vector<Span> piecesOf(std::string_view line) {
  std::vector<Span> pieces;
  for (std::size_t at = line.find_first_not_of(kSigns); at != line.npos;) {
    const std::string_view rest = line.substr(at);
    Span piece{at, std::min(line.find_first_of(kSigns, at), line.size())};
    if (rest.starts_with('#') || rest.starts_with("//")) {
      piece = {at, line.size(), Ink::Comment};
    } else if (rest.starts_with('"')) {
      piece = {at, std::min(line.find('"', at + 1), line.size() - 1) + 1, Ink::String};
    } else if (rest.starts_with('$')) {
      piece.ink = Ink::Variable;
    } else if (exactNumber(line.substr(at, piece.end - at))) {
      piece.ink = Ink::Number;
    }
    const std::string_view word = line.substr(at, piece.end - at);
    if (word != "-" && word != "/") pieces.push_back(piece);
    at = line.find_first_not_of(kSigns, piece.end);
  }
  return pieces;
}

Ink inkInCommand(const ScriptCommand& command, std::size_t offset) {
  const CommandSpec& spec = specOf(command);
  if (offset != command.range.begin) return spec.verb == Verb::Var ? Ink::Variable : Ink::Name;
  if (spec.verb == Verb::Unknown) return Ink::Wrong;
  return spec.verb >= Verb::If ? Ink::Keyword : Ink::Command;
}

Ink inkOfWord(const Text& text, std::size_t line, Span piece) {
  const ScriptPlace place = placeOf(text, {line, piece.begin});
  const std::string_view word = text.line(line).substr(piece.begin, piece.end - piece.begin);
  const bool isKey = trim(text.line(line).substr(piece.end)).starts_with('=');
  switch (place.block) {
    case Block::Top:
      return word == "entity" ? Ink::Keyword : Ink::Name;
    case Block::Actions:
      return eventOfAction(word) ? Ink::Event : Ink::Wrong;
    case Block::Action:
      return place.command ? inkInCommand(*place.command, text.offsetOf({line, piece.begin}))
                           : Ink::Name;
    case Block::Stats:
      return isKey ? Ink::Key : Ink::Name;
    default:
      if (!isKey) return word == "stats" || word == "actions" ? Ink::Keyword : Ink::Name;
      return isAmong(scriptBodyKeys(), word) ? Ink::Key : Ink::Ignored;
  }
}

std::string_view helpOfVariable(const Text& text, std::string_view name) {
  const Script& script = text.script()->script;
  if (name == "result") return "What the last get_worldflag or rtflag read";
  if (name.starts_with("flag") && leadingInteger(name.substr(4)))
    return "One of this script's 64 flags, which wtflag sets";
  if (check::scriptFacts(text.world().assets()).stats.contains(name))
    return "A stat of the player, or of the held item";
  return script.action("on_tick") || check::hasOwnInstance(script)
             ? "A variable of this script, kept from its first event on"
             : "A variable of this script. Without on_tick, it is 0 again at each event";
}

std::optional<Help> commandHelp(const Text& text, const ScriptCommand& command, Point point) {
  const CommandSpec& spec = specOf(command);
  const std::size_t place = wordAtCaret(command, text.offsetOf(point));
  if (spec.verb == Verb::Unknown || place >= command.words.size()) return std::nullopt;
  const Range range = text.rangeOf(command.wordRanges[place]);
  if (place == 0) return Help{range, usageOf(spec), std::string{spec.help}};
  if (place > spec.arguments().size()) return Help{range, "The game drops this"};
  const ArgumentSpec& argument = spec.arguments()[place - 1];
  const std::string_view own = helpOfArgument(argument);
  return Help{range, fmt::format("{}: {}", argument.name, placeAmong(place - 1, "argument")),
              std::string{own.empty() ? spec.help : own}};
}

// Of the events with this action, the one that suits the script.
const EventSpec* eventIn(const Script& script, std::string_view action) {
  const ScriptRole role = script.type == "trigger" ? ScriptRole::Trigger : ScriptRole::Objective;
  const bool prefers = script.type == "trigger" || script.type == "objective";
  for (const EventSpec& event : eventTable()) {
    if (prefers && event.role == role && event.shortName == action) return &event;
  }
  return eventOfAction(action);
}

std::optional<Named> namedBy(ArgumentType type) {
  switch (type) {
    case ArgumentType::Variable:
      return Named::Variable;
    case ArgumentType::WorldFlag:
      return Named::WorldFlag;
    case ArgumentType::Objective:
    case ArgumentType::PickupType:
    case ArgumentType::Item:
      return Named::Script;
    case ArgumentType::Sound:
    case ArgumentType::Image:
      return Named::File;
    case ArgumentType::World:
      return Named::World;
    case ArgumentType::NpcType:
      return Named::NpcType;
    default:
      return std::nullopt;
  }
}

class MentionList {
 public:
  explicit MentionList(const Text& text) : text_{text}, file_{*text.script()} {}

  std::vector<Mention> all() && {
    const Script& script = file_.script;
    if (!script.name.empty()) add(Named::Script, script.nameRange, true);
    for (const ScriptValue& field : script.fields) {
      if (!field.triple && !field.number && field.key != "music")
        add(Named::File, field.valueRange);
    }
    for (const ScriptValue& stat : script.stats) addStat(stat);
    for (const check::ScriptLine& line : check::linesOf(file_)) addLine(line);
    return std::move(found_);
  }

 private:
  void add(Named kind, ByteRange range, bool defines = false) {
    if (unquoted(range.in(file_.bytes)) != range.in(file_.bytes))
      range = {range.begin + 1, range.end - 1};
    const std::string_view name = range.in(file_.bytes);
    found_.push_back({kind, std::string{name.substr(name.starts_with('$') ? 1 : 0)},
                      text_.rangeOf(range), defines});
  }

  void addStat(const ScriptValue& stat) {
    constexpr auto kLists = std::to_array<std::string_view>(
        {"objectives", "next", "sector", "missions", "sectors", "start_sector"});
    if (stat.key == "world") add(Named::World, stat.valueRange);
    if (stat.key == "target")
      add(file_.script.statText("type") == "collect" ? Named::Script : Named::NpcType,
          stat.valueRange);
    if (!isAmong(kLists, stat.key)) return;
    std::size_t begin = stat.valueRange.begin;
    for (const std::string_view name : split(stat.text, ',')) {
      add(Named::Script, {begin, begin + name.size()});
      begin += name.size() + 1;
    }
  }

  void addLine(const check::ScriptLine& line) {
    const auto& [action, command, instruction] = line;
    const Verb verb = instruction.verb;
    if (instruction.op == Instruction::Op::Assign)
      add(Named::Variable, command.wordRanges[0], true);
    if (command.words.size() > 1 && verb != Verb::Unknown) {
      const ArgumentType type = specOf(verb).slots[0].type;
      if (const auto kind = namedBy(type))
        add(*kind, command.wordRanges[1], verb == Verb::Var || verb == Verb::SetWorldFlag);
      if (type == ArgumentType::FlagIndex) {
        add(Named::Variable, command.wordRanges[1], verb != Verb::ReadFlag);
        found_.back().name.insert(0, "flag");
      }
    }
    for (const Operand* operand : check::operandsOf(instruction))
      add(Named::Variable, operand->range);
  }

  const Text& text_;
  const ScriptFile& file_;
  std::vector<Mention> found_;
};

}  // namespace

std::vector<Span> colours(const Text& text, std::size_t line) {
  std::vector<Span> pieces = piecesOf(text.line(line));
  for (Span& piece : pieces) {
    if (piece.ink == Ink::Name) piece.ink = inkOfWord(text, line, piece);
  }
  return pieces;
}

std::optional<Help> help(const Text& text, Point point) {
  const std::vector<Span> pieces = piecesOf(text.line(point.line));
  const auto piece = std::ranges::lower_bound(pieces, point.column, {}, &Span::end);
  if (piece == pieces.end() || piece->begin > point.column || piece->ink == Ink::Comment)
    return std::nullopt;
  const Range range = onLine(point.line, piece->begin, piece->end);
  const std::string word = text.slice(range);
  const Script& script = text.script()->script;
  const ScriptPlace place = placeOf(text, range.begin);
  if (piece->ink == Ink::Variable)
    return Help{range, word, std::string{helpOfVariable(text, word.substr(1))}};
  if (place.command) return commandHelp(text, *place.command, point);
  if (const EventSpec* event = place.block == Block::Actions ? eventIn(script, word) : nullptr)
    return Help{range, word, std::string{event->help}};
  if (place.block == Block::Top) {
    return Help{
        range, "entity \"name\" : type {",
        "Events reach a script by this name, in its letter case. The file's name means nothing"};
  }
  for (const KeyHelp& key : keysOf(script.type, place.block)) {
    if (key.key == word) return Help{range, word, std::string{key.help}};
  }
  return std::nullopt;
}

std::optional<Usage> usage(const Text& text, Point caret) {
  const ScriptCommand* command = placeOf(text, caret).command;
  if (!command || specOf(*command).verb == Verb::Unknown) return std::nullopt;
  const CommandSpec& spec = specOf(*command);
  const std::string written = usageOf(spec);
  const std::vector<std::string_view> parts = splitAtSpaces(written);
  Usage found{{parts.begin(), parts.end()}, wordAtCaret(*command, text.offsetOf(caret))};
  if (found.current > 0 && found.current <= spec.arguments().size())
    found.help = helpOfArgument(spec.arguments()[found.current - 1]);
  if (found.help.empty()) found.help = spec.help;
  return found;
}

std::vector<Mention> mentions(const Text& text) {
  return MentionList{text}.all();
}

std::vector<Heading> outline(const Text& text) {
  const Script& script = text.script()->script;
  if (trim(script.name).empty()) return {};
  Heading whole{script.name, script.type, Ink::Keyword,
                text.rangeOf({script.nameRange.begin, script.body.end})};
  for (const auto* values : {&script.fields, &script.stats}) {
    for (const ScriptValue& value : *values)
      whole.children.push_back({value.key, value.text, Ink::Key,
                                text.rangeOf({value.keyRange.begin, value.valueRange.end})});
  }
  for (const ScriptAction& action : script.actions)
    whole.children.push_back({action.name, counted(action.commands.size(), "line"), Ink::Event,
                              text.rangeOf(action.range)});
  std::ranges::sort(whole.children, {}, [](const Heading& each) { return each.range.begin; });
  return {whole};
}

}  // namespace oz::language::ozls
