// One line of an action: its command and its arguments.

#include <algorithm>

#include <cctype>
#include <cmath>
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"

namespace oz::check {

const Rules kScriptLineRules{
    {"script-crash", kError, "A script line ends the game",
     "A `*` in msg quits it. rtflag with a word crashes it, and so does dividing an integer by a "
     "fraction."},
    {"script-command", kWarning, "The game skips a script line",
     "It knows no such command. Write one command a line, in lower case, with spaces and no "
     "parentheses."},
    {"script-arguments", kWarning, "A command's arguments are misread",
     "They are literals, parted by spaces: numbers with a decimal point, texts and paths in "
     "quotes, "
     "and names without. A comment needs a line of its own."},
    {"script-say", kWarning, "say is not shown",
     "It writes to the game's log file. msg shows text to the player."},
    {"script-message", kWarning, "A message is cut short",
     "A `/` ends the text. It wraps only once, at 51 bytes; `|` starts a new page."},
    {"script-idle", kWarning, "A command does nothing",
     "No script receives emit_event, a label ends its action, and nothing after a stop runs."},
};

namespace {

using Takes = ArgumentType;

constexpr auto kAssignments = std::to_array<std::string_view>({"=", "+=", "-=", "*=", "/="});

std::optional<std::string_view> commandMeantBy(std::string_view word) {
  static const std::map<std::string_view, std::string_view> otherNames{
      {"print", "msg"},
      {"message", "msg"},
      {"echo", "msg"},
      {"return", "stop"},
      {"hurt", "damage"},
      {"spawn_npc", "spawn_pawn"},
      {"give_item", "grant_item"},
      {"set_flag", "set_worldflag"},
      {"get_flag", "get_worldflag"},
      {"fi", "endif"}};
  if (const auto other = otherNames.find(word); other != otherNames.end()) return other->second;
  std::vector<std::string_view> names;
  for (const CommandSpec& spec : commandTable()) names.push_back(spec.name);
  return nearestName(word, names);
}

// `teleport(1, 2, 3);` as `teleport 1 2 3`.
std::string withoutCallForm(std::string_view name, std::string_view rest) {
  rest = trim(rest.substr(0, rest.find_last_not_of("; ") + 1));
  if (rest.starts_with('(') && rest.ends_with(')')) rest = rest.substr(1, rest.size() - 2);
  std::string line = std::string{name} + ' ';
  bool inQuotes = false;
  for (const char c : rest) {
    inQuotes = inQuotes != (c == '"');
    const bool parts = !inQuotes && (c == ',' || c == ' ');
    if (!parts || line.back() != ' ') line += parts ? ' ' : c;
  }
  return std::string{trim(line)};
}

// `$n+=1` as `$n += 1`. A minus after an operand is taken for a sign only where no space follows.
std::string withSpacedOperators(std::string_view line) {
  std::vector<std::string> words;
  bool wantsOperand = true;
  for (std::string_view rest = trim(line); !rest.empty();) {
    std::size_t length = rest.substr(1).starts_with('=') ? 2 : 1;
    if (wantsOperand) length = std::min(rest.find_first_of(" \t=+-*/", 1), rest.size());
    words.emplace_back(rest.substr(0, length));
    rest = trim(rest.substr(length));
    wantsOperand = !wantsOperand;
  }
  return join(words, " ");
}

bool isOperandWord(std::string_view word) {
  return exactNumber(word) ||
         (word.size() > 1 && word.starts_with('$') && word.find_first_of("+-*/=(),;") == word.npos);
}

void checkUnknownCommand(ScriptFindings& notes, const ScriptCommand& command) {
  constexpr auto kWaits = std::to_array<std::string_view>({"wait", "sleep", "delay"});
  const std::string_view line = notes.text(command.range);
  const std::string_view word = notes.text(command.wordRanges[0]);
  const std::string_view name = word.substr(0, word.find_first_of("(\"{"));
  // These are the branches' concern.
  if (name == "if" || name == "else" || name == "elseif" || name == "elif" || word == "{") return;
  const std::string skips =
      fmt::format("{} is no command, so the game skips this line", excerpt(word));
  if (const std::string plain = withPlainPunctuation(line); plain != line)
    return notes.warnOfSlip(command.range, "script-command", skips, plain);
  if (command.words.size() > 2 && isAmong(kAssignments, command.words[1]))
    return notes.warnOfSlip(command.wordRanges[0], "script-command", skips,
                            fmt::format("${}", word));
  if (isAmong(kWaits, name)) {
    return notes.warn(command.wordRanges[0], "script-command",
                      skips + ". A script cannot wait: count frames in on_tick");
  }
  const std::optional<std::string_view> meant = commandMeantBy(name);
  if (!meant || name == word)
    return notes.warnOfSlip(command.wordRanges[0], "script-command", skips, meant);
  notes.warnOfSlip(command.range, "script-command",
                   "Commands take no parentheses, and a space after "
                   "their name, so the game skips this line",
                   withoutCallForm(*meant, line.substr(name.size())));
}

std::optional<std::string> mendedScriptNumber(std::string_view word) {
  std::string plain{unquoted(withPlainPunctuation(word))};
  std::erase_if(plain, [](char c) { return c == '(' || c == ')' || c == ';'; });
  if (plain.ends_with(',') || plain.ends_with('f')) plain.pop_back();
  if (plain == "true" || plain == "false") return plain == "true" ? "1" : "0";
  plain = replaceAll(plain, ",", ".");
  return exactNumber(plain) ? std::optional{plain} : std::nullopt;
}

void checkAssignment(ScriptFindings& notes, const ScriptCommand& command) {
  constexpr std::size_t kLongestSum = 5;
  const std::vector<std::string>& words = command.words;
  const auto say = [&](ByteRange range, const std::string& message,
                       std::optional<std::string_view> meant) {
    notes.warnOfSlip(range, "script-arguments", message, meant);
  };
  const std::string_view line = notes.text(command.range);
  if (words.size() == 1 && (line.ends_with("++") || line.ends_with("--"))) {
    return say(command.range, "The game has no ++ or --, and skips this line",
               fmt::format("{} {}= 1", line.substr(0, line.size() - 2), line.back()));
  }
  const std::string spaced = withSpacedOperators(line);
  const std::size_t count = splitAtSpaces(spaced).size();
  if (count != words.size() && count % 2 == 1 && count > 1)
    return say(command.range, "The game reads an operator only with a space on each side", spaced);
  if (words.size() < 3 || !isAmong(kAssignments, words[1]))
    return say(command.range, "The game skips this line. An assignment is $name = value",
               std::nullopt);
  if (words.size() > kLongestSum || words.size() == 4 ||
      (words.size() == kLongestSum &&
       (words[3].size() != 1 || words[3].find_first_of("+-*/") != 0))) {
    const std::size_t kept = words.size() > kLongestSum ? kLongestSum : 3;
    return say(
        {command.wordRanges[kept].begin, command.range.end},
        "An assignment takes one of + - * /, and the game drops the rest. Use a line for each step",
        std::nullopt);
  }
  for (std::size_t place = 2; place < words.size(); place += 2) {
    const std::string_view word = notes.text(command.wordRanges[place]);
    if (isOperandWord(word)) continue;
    std::optional<std::string> meant = mendedScriptNumber(word);
    if (!meant && isOperandWord(fmt::format("${}", word)) && !word.starts_with('"'))
      meant = fmt::format("${}", word);
    return say(command.wordRanges[place],
               fmt::format("{} is neither a number nor a $name", excerpt(word)), meant);
  }
}

bool takesNumber(Takes type) {
  return type == Takes::Number || type == Takes::Integer || type == Takes::FlagIndex;
}

// All of the line's numbers are mended at once.
std::optional<std::string> withNumbersMended(const ScriptFindings& notes,
                                             const ScriptCommand& command) {
  const std::span<const ArgumentSpec> arguments = specOf(command).arguments();
  std::vector<std::string> words;
  for (const ByteRange range : command.wordRanges) {
    const std::size_t place = words.size();
    words.emplace_back(notes.text(range));
    if (place == 0 || place > arguments.size() || isOperandWord(words.back())) continue;
    if (!takesNumber(arguments[place - 1].type) && arguments[place - 1].type != Takes::Amount)
      continue;
    const std::optional<std::string> mended = mendedScriptNumber(words.back());
    if (!mended) return std::nullopt;
    words.back() = *mended;
  }
  return join(words, " ");
}

// These return whether they have found a fault.
bool checkNumberWord(ScriptFindings& notes, const ScriptCommand& command, std::size_t place,
                     Takes type) {
  const ByteRange range = command.wordRanges[place];
  const std::string_view word = notes.text(range);
  if (word.starts_with('$')) {
    if (type == Takes::Amount) return false;
    notes.warn(range, "script-arguments",
               fmt::format("{} takes only a written number, so the game skips this line. Only "
                           "assignments, conditions and playerstat read a $name",
                           command.words[0]));
    return true;
  }
  const std::optional<double> exact = exactNumber(word);
  const std::size_t before = notes.warnings();
  if (exact && type == Takes::FlagIndex && (*exact < 0 || *exact >= kScriptFlags)) {
    notes.warn(range, "script-arguments", "A script's flags are numbered from 0 to 63");
  } else if (exact && type != Takes::Number && type != Takes::Amount &&
             *exact != std::trunc(*exact)) {
    notes.warn(range, "script-arguments",
               fmt::format("This is a whole number, so the game cuts {} short", word));
  } else if (!exact) {
    const std::optional<LeadingNumber> read = leadingNumber(word);
    const std::optional<std::string> mended = mendedScriptNumber(word);
    const bool isHarmless = read && mended && leadingNumber(*mended)->value == read->value;
    notes.add(
        range, "script-arguments", warningIf(!isHarmless),
        read ? fmt::format("The game reads {} as {}", excerpt(word), word.substr(0, read->length))
             : fmt::format("{} is no number, so the game skips this line. Write {}", excerpt(word),
                           usageOf(specOf(command))));
    if (const auto line = withNumbersMended(notes, command))
      notes.fix("Write " + excerpt(*line), command.range, *line);
    return !isHarmless;
  }
  return notes.warnings() > before;
}

bool checkArgument(ScriptFindings& notes, const ScriptCommand& command, std::size_t place,
                   Takes type) {
  const ByteRange range = command.wordRanges[place];
  const std::string_view word = notes.text(range);
  const auto say = [&](ByteRange where, const std::string& message,
                       std::optional<std::string_view> meant) {
    notes.warnOfSlip(where, "script-arguments", message, meant);
    return true;
  };
  if (takesNumber(type) || type == Takes::Amount)
    return checkNumberWord(notes, command, place, type);
  if (type == Takes::Equals || type == Takes::Operator || type == Takes::CountOperator) {
    const std::size_t known = type == Takes::Equals ? 1 : (type == Takes::Operator ? 5 : 3);
    if (isAmong(std::span{kAssignments}.first(known), word)) return false;
    const std::string meant = word == "==" ? "=" : fmt::format("{}=", word);
    return say(range,
               fmt::format("{} does not take {}, so the game skips this line", command.words[0],
                           excerpt(word)),
               isAmong(std::span{kAssignments}.first(known), meant)
                   ? std::optional<std::string_view>{meant}
                   : std::nullopt);
  }
  if (!isQuoted(type)) {
    const std::string_view bare = word.starts_with('$') ? word.substr(1) : unquoted(word);
    return bare != word &&
           say(range, fmt::format("The game takes all of {} for the name", excerpt(word)), bare);
  }
  if (word.starts_with('"')) {
    if (word.size() > 1 && word.ends_with('"')) return false;
    return say(range, "This quote is never closed. A } ends the action even within quotes",
               fmt::format("{}\"", trim(word)));
  }
  const ByteRange whole = type == Takes::Text ? ByteRange{range.begin, command.range.end} : range;
  std::string plain = withPlainPunctuation(notes.text(whole));
  if (plain.starts_with('(') && plain.ends_with(')')) plain = plain.substr(1, plain.size() - 2);
  if (plain.size() > 1 && plain.starts_with('\'') && plain.ends_with('\''))
    plain = plain.substr(1, plain.size() - 2);
  if (plain.starts_with('$'))
    return say(whole, "A text is a literal: the game does not read a $name here", std::nullopt);
  const bool isBare = plain == notes.text(whole);
  notes.warnOfSlip(whole, "script-arguments", "This belongs in plain double quotes",
                   fmt::format("\"{}\"", unquoted(plain)), warningIf(!isBare));
  return !isBare || type == Takes::Text;
}

// Commas or missing spaces may have joined the arguments.
void noteTooFew(ScriptFindings& notes, const ScriptCommand& command, std::size_t least) {
  const CommandSpec& spec = specOf(command);
  const std::string_view rest = notes.text({command.wordRanges[0].end, command.range.end});
  notes.warn(
      command.range, "script-arguments",
      fmt::format("An argument is missing, so the game skips this line. Write {}", usageOf(spec)));
  std::vector<std::string> guesses{withoutCallForm(spec.name, rest)};
  if (rest.find('=') != rest.npos)
    guesses.push_back(fmt::format("{} {}", spec.name, withSpacedOperators(rest)));
  if (spec.verb == Verb::SetWorldFlag || spec.verb == Verb::WriteFlag)
    guesses.push_back(guesses[0] + " 1");
  for (const std::string& guess : guesses) {
    if (splitAtSpaces(guess).size() == least + 1)
      return notes.fix("Write " + excerpt(guess), command.range, guess);
  }
}

void checkArguments(ScriptFindings& notes, const ScriptCommand& command) {
  const CommandSpec& spec = specOf(command);
  const std::span<const ArgumentSpec> arguments = spec.arguments();
  const std::size_t given = command.words.size() - 1;
  const auto least =
      static_cast<std::size_t>(std::ranges::count(arguments, false, &ArgumentSpec::isOptional));
  if (given < least) return noteTooFew(notes, command, least);
  if (given > arguments.size() && given > 2 && command.words[2] == "=" &&
      takesNumber(arguments.back().type) && arguments.size() == 2) {
    notes.warn(command.wordRanges[2], "script-arguments",
               fmt::format("{} takes no =, so the game skips this line", spec.name));
    return notes.fix("Remove the =", {command.wordRanges[2].begin, command.wordRanges[3].begin},
                     "");
  }
  for (std::size_t place = 1; place <= std::min(given, arguments.size()); ++place) {
    if (checkArgument(notes, command, place, arguments[place - 1].type)) return;
  }
  if (given <= arguments.size()) return;
  const ByteRange rest{command.wordRanges[arguments.size() + 1].begin, command.range.end};
  const bool isMark =
      notes.text(rest) == ";" || (spec.verb == Verb::GrantItem && notes.text(rest) == "1");
  notes.add(rest, "script-arguments", warningIf(!isMark),
            fmt::format("The game drops this. Write one command a line: {}", usageOf(spec)));
  if (isMark) notes.fix("Remove it", {command.wordRanges[arguments.size()].end, rest.end}, "");
}

void checkMessage(ScriptFindings& notes, const ScriptLine& line) {
  constexpr std::size_t kLongestPage = 102;
  const ByteRange range{line.command.wordRanges[1].begin, line.command.range.end};
  const std::string_view written = notes.text(range);
  const std::string_view text = line.instruction.text;
  const ShownMessage shown = shownMessage(text);
  const std::size_t stop = std::min(written.find_first_of("/*"), written.size() - 1);
  const ByteRange mark{range.begin + stop, range.begin + stop + 1};
  if (shown.quitsGame) {
    notes.add(mark, "script-crash", Severity::Error, "A * in a message quits the game");
    return notes.fix("Remove every *", range, replaceAll(written, "*", ""));
  }
  if (shown.text.size() + 1 < text.size()) {
    return notes.warn(
        mark, "script-message",
        fmt::format("A / ends the text, so the player sees only \"{}\"", excerpt(shown.text)));
  }
  if (const std::size_t sign = written.find('$');
      sign != written.npos && sign + 1 < written.size() &&
      std::isalpha(static_cast<unsigned char>(written[sign + 1])) != 0)
    return notes.warn(range, "script-message",
                      "A text is a literal, so the player sees the $name itself");
  const auto isLong = [&](std::string_view page) { return page.size() > kLongestPage; };
  if (std::ranges::any_of(split(text, '|'), isLong))
    notes.info(range, "script-message",
               "A message wraps only once, at 51 bytes, so this may run off the screen. A | starts "
               "a new page");
}

void checkColourScale(ScriptFindings& notes, const ScriptLine& line) {
  constexpr float kBrightest = 4;
  const std::array<float, 4>& numbers = line.instruction.numbers;
  if (std::max({numbers[0], numbers[1], numbers[2]}) <= kBrightest) return;
  notes.warnOfSlip({line.command.wordRanges[1].begin, line.command.wordRanges[3].end},
                   "script-arguments", "A script's colours run from 0 to 1, so this is white",
                   fmt::format("{} {} {}", measure(numbers[0] / 255), measure(numbers[1] / 255),
                               measure(numbers[2] / 255)));
}

void checkEffect(ScriptFindings& notes, const ScriptLine& line) {
  const auto& [action, command, instruction] = line;
  const Verb verb = instruction.verb;
  const ByteRange word = command.wordRanges[0];
  if (verb == Verb::Msg) checkMessage(notes, line);
  if (verb == Verb::SetFog || verb == Verb::SetAmbient) checkColourScale(notes, line);
  if (verb == Verb::Say) {
    notes.warn(word, "script-say",
               "say goes only to the log file, so the player sees nothing. Write msg");
    notes.fix("Write msg", word, "msg");
  } else if (verb == Verb::EmitEvent) {
    notes.warn(word, "script-idle",
               "No script receives an event from emit_event. Set a world flag, and read it there");
  } else if (verb == Verb::Consume && action.name != "on_use") {
    notes.warn(word, "script-idle", "consume works only in a held item's on_use");
  } else if ((verb == Verb::Goto || verb == Verb::Jump) && instruction.text != action.name) {
    notes.warn(
        command.wordRanges[1], "script-idle",
        fmt::format("Only {} {} goes anywhere: any other label ends the action. Use if and endif",
                    command.words[0], excerpt(action.name)));
  }
}

}  // namespace

void checkScriptLine(ScriptFindings& notes, const ScriptLine& line) {
  const auto& [action, command, instruction] = line;
  const Verb verb = instruction.verb;
  const std::size_t before = notes.warnings();
  if (instruction.op == Instruction::Op::Crash) {
    notes.add(command.wordRanges[1], "script-crash", Severity::Error,
              "rtflag takes a number from 0 to 63, and a word crashes the game. A named flag is "
              "read by get_worldflag");
    if (scriptFacts(notes.assets()).flagsSet.contains(command.words[1]))
      notes.fix("Write get_worldflag", command.wordRanges[0], "get_worldflag");
  } else if (instruction.op == Instruction::Op::Unknown) {
    checkUnknownCommand(notes, command);
  } else if (command.words[0].starts_with('$')) {
    checkAssignment(notes, command);
  } else if (verb == Verb::Unknown) {
    notes.warn(command.range, "script-idle", "A label ends its action, so nothing after it runs");
  } else if (verb == Verb::If) {
    checkCondition(notes, line);
  } else if (verb != Verb::Else && (verb != Verb::End || command.words.size() == 1)) {
    checkArguments(notes, command);
    const bool isRead = notes.warnings() == before || verb == Verb::Msg;
    if (isRead && instruction.op != Instruction::Op::BadArguments &&
        command.words.size() > (verb == Verb::Consume ? 0U : 1U))
      checkEffect(notes, line);
  }
  if (!command.remark) return;
  notes.info(
      *command.remark, "script-arguments",
      "The game knows only comments on a line of their own, and takes this for more arguments");
  notes.fix("Move it above the line", {command.range.begin, command.remark->end},
            fmt::format("{}{}{}", notes.text(*command.remark), notes.newLineAt(command.range.begin),
                        notes.text(command.range)));
}

}  // namespace oz::check
