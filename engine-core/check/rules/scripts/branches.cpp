// if, else and endif, and their conditions.

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"

namespace oz::check {

const Rules kScriptBranchRules{
    {"script-branch", kWarning, "A branch does not run as it reads",
     "The game drops closing braces, skips `if(`, and ignores the condition of an `else if`. Write "
     "`if (...)`, `else` and `endif`, each on its own line."},
    {"script-condition", kWarning, "A condition is misread",
     "It compares two plain values with == != < > <= or >=, and may join such comparisons. It has "
     "no "
     "arithmetic and no `!`, and a lone value is false."},
};

namespace {

// A line taken apart as its author meant it: `} else if (a) {`, or `if (a) { heal 5 }`.
struct BranchLine {
  bool closes = false;  // by a brace
  bool isElse = false;
  bool isIf = false;
  bool isEnd = false;  // endif, or `end if`
  bool opens = false;  // by a brace
  std::string_view condition;
  std::string_view body;  // on the same line, with its closing brace

  bool isPlain() const { return !closes && !isElse && !isIf && !isEnd && !opens; }
};

bool takeBranchWord(std::string_view& text, std::string_view word) {
  const std::string_view rest = text.substr(std::min(word.size(), text.size()));
  if (!text.starts_with(word) ||
      !(rest.empty() || isSpace(rest[0]) || rest[0] == '(' || rest[0] == '{'))
    return false;
  text = trim(rest);
  return true;
}

BranchLine branchLineOf(std::string_view text) {
  BranchLine line{.closes = text.starts_with('}'), .isEnd = text == "endif" || text == "end if"};
  if (line.closes) text = trim(text.substr(1));
  line.isIf = takeBranchWord(text, "elseif") || takeBranchWord(text, "elif");
  line.isElse = line.isIf || takeBranchWord(text, "else");
  line.isIf = line.isIf || takeBranchWord(text, "if");
  if (line.isPlain() && text != "{") return line;
  const std::size_t brace = text.find('{');
  line.opens = brace != text.npos;
  line.condition = line.isEnd ? "" : trim(text.substr(0, brace));
  if (line.opens) line.body = trim(text.substr(brace + 1));
  return line;
}

// Writes an action again with if, else and endif.
class BranchMender {
 public:
  BranchMender(const ScriptFindings& notes, const ScriptAction& action)
      : notes_{notes}, action_{action} {}

  // None where the meaning is not plain.
  std::optional<std::string> mended(std::span<const BranchLine> lines) && {
    for (std::size_t place = 0; place < lines.size(); ++place) {
      if (lines[place].isPlain()) continue;
      const bool elseFollows =
          place + 1 < lines.size() && lines[place + 1].isElse && !lines[place + 1].closes;
      const std::optional<std::vector<std::string>> words = soundForm(lines[place], elseFollows);
      if (!words) return std::nullopt;
      ByteRange range = action_.commands[place].range;
      const std::string newLine = notes_.newLineAt(range.begin);
      const bool standsAlone = notes_.text({copied_, range.begin}).ends_with(newLine);
      if (words->empty() && standsAlone) range.begin -= newLine.size();
      bytes_.append(notes_.text({copied_, range.begin})).append(join(*words, newLine));
      copied_ = range.end;
    }
    if (!open_.empty()) return std::nullopt;
    return bytes_.append(notes_.text({copied_, notes_.file().bytes.size()}));
  }

 private:
  std::optional<std::vector<std::string>> soundForm(const BranchLine& line, bool elseFollows) {
    std::vector<std::string> words;
    const bool needsOpenIf = line.closes || line.isElse || line.isEnd;
    if ((needsOpenIf && open_.empty()) || (!line.isIf && !line.condition.empty()))
      return std::nullopt;
    if (line.isElse) words.emplace_back("else");
    if (line.isIf) {
      words.push_back(fmt::format("if {}", line.condition));
      if (!line.isElse) open_.push_back(0);
      ++open_.back();
    }
    const bool hasBody = !line.body.empty();
    if (hasBody && (open_.empty() || line.body.find_first_of("{}") != line.body.size() - 1))
      return std::nullopt;
    if (hasBody)
      words.push_back(fmt::format("    {}", trim(line.body.substr(0, line.body.size() - 1))));
    if (line.isEnd || ((hasBody || (line.closes && !line.isElse)) && !elseFollows)) {
      words.insert(words.end(), open_.back(), "endif");
      open_.pop_back();
    }
    return words;
  }

  const ScriptFindings& notes_;
  const ScriptAction& action_;
  std::string bytes_;
  std::size_t copied_ = 0;
  std::vector<std::size_t> open_;  // for each open if, the endifs that it needs
};

struct BranchFault {
  std::size_t place = 0;
  std::string_view message;
  bool matters = true;
};

// The first that does harm, or else the first.
std::optional<BranchFault> faultOfForm(const ScriptAction& action,
                                       std::span<const BranchLine> lines) {
  std::optional<std::size_t> braced;
  bool hasClosed = false;
  for (std::size_t place = 0; place < lines.size(); ++place) {
    const BranchLine& line = lines[place];
    const Verb verb = specOf(action.commands[place]).verb;
    if (line.isElse && line.closes)
      return BranchFault{place,
                         "The game drops this line, so a true branch runs on into the else, and a "
                         "false one ends the action"};
    if (line.isElse && line.isIf)
      return BranchFault{place, "The game has no else if, and does not test this condition"};
    if (line.isIf && verb != Verb::If)
      return BranchFault{place,
                         "The game skips an if with no space after it, so its lines always run"};
    if (line.isElse && (verb != Verb::Else || !line.condition.empty()))
      return BranchFault{place, "else must stand on a line of its own"};
    if (line.isEnd && verb != Verb::EndIf)
      return BranchFault{place,
                         "end stops the whole action. An if is closed by endif, in one word"};
    if (!line.body.empty())
      return BranchFault{place, "The game reads one command a line, so this one never runs"};
    // An else that follows two closing braces was meant for the outer if.
    const bool isPlainElse = line.isElse && (place < 2 || !lines[place - 2].closes);
    if (hasClosed && !line.closes && !isPlainElse)
      return BranchFault{
          *braced,
          "The game drops closing braces, so when this is false nothing after its } runs either"};
    if (line.opens && !braced) braced = place;
    hasClosed = braced && line.closes;
  }
  if (!braced) return std::nullopt;
  return BranchFault{*braced,
                     "The game drops closing braces, so this branch lasts to the end of the action",
                     false};
}

// The indents show where its author took the branch to end.
void noteUnclosedIf(ScriptFindings& notes, const ScriptAction& action, std::size_t opening) {
  const ScriptCommand& start = action.commands[opening];
  const std::string newLine = notes.newLineAt(start.range.begin);
  const auto depthOf = [&](const ScriptCommand& command) {
    return notes.newLineAt(command.range.begin).size();
  };
  const auto later = std::span{action.commands}.subspan(opening + 1);
  const auto next = std::ranges::find_if(later, [&](const ScriptCommand& command) {
    return depthOf(command) <= newLine.size() && specOf(command).verb != Verb::Else;
  });
  if (next != later.end() && specOf(*next).verb == Verb::End) {
    return notes.warnOfSlip(next->range, "script-branch",
                            "end stops the whole action, and closes no if", "endif",
                            warningIf(std::next(next) != later.end()));
  }
  notes.add(start.wordRanges[0], "script-branch", warningIf(next != later.end()),
            "No endif closes this, so when it is false the rest of the action is skipped");
  if (next == later.begin()) return;
  const ScriptCommand& last = *std::prev(next);
  const std::size_t end = last.remark.value_or(last.range).end;
  notes.fix("Add the endif", {end, end}, newLine + "endif");
}

void checkNesting(ScriptFindings& notes, const ScriptAction& action) {
  std::vector<std::pair<std::size_t, bool>> open;  // each if, and whether it has had its else
  for (std::size_t place = 0; place < action.commands.size(); ++place) {
    const ScriptCommand& command = action.commands[place];
    const Verb verb = specOf(command).verb;
    if (verb == Verb::If) open.emplace_back(place, false);
    if (verb == Verb::Else && (open.empty() || std::exchange(open.back().second, true)))
      return notes.warn(command.range, "script-branch",
                        "This else belongs to no if, so the lines after it never run");
    if (verb != Verb::EndIf) continue;
    if (open.empty()) return notes.warn(command.range, "script-branch", "This endif closes no if");
    open.pop_back();
  }
  if (!open.empty()) noteUnclosedIf(notes, action, open.back().first);
}

bool isScriptName(std::string_view text) {
  const auto fits = [](char c) {
    return !isSpace(c) && std::string_view{"+-*/%=!<>()&|,\"$"}.find(c) == std::string_view::npos;
  };
  return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(text, fits);
}

bool isVariableWord(std::string_view text) {
  return text.starts_with('$') && isScriptName(text.substr(1));
}

void checkOperand(ScriptFindings& notes, const Operand& operand) {
  const std::string_view text = notes.text(operand.range);
  if (exactNumber(text) || isVariableWord(text)) return;
  std::optional<std::string> meant;
  std::string cause =
      "A condition compares plain numbers and $names, with no arithmetic or text. Work it out in a "
      "variable first";
  if (text == "true" || text == "false") {
    meant = text == "true" ? "1" : "0";
    cause = fmt::format("The game reads {} as 0", text);
  } else if (isScriptName(text)) {
    meant = fmt::format("${}", text);
    cause = fmt::format("Without a $, the game reads {} as 0", excerpt(text));
  } else if (const std::string pointed = replaceAll(text, ",", "."); exactNumber(pointed)) {
    meant = pointed;
    cause = fmt::format("The game does not read the decimal comma of {}", text);
  }
  notes.warnOfSlip(operand.range, "script-condition", cause, meant);
}

void noteNeverTrue(ScriptFindings& notes, const Condition& condition) {
  const std::string_view text = notes.text(condition.range);
  std::optional<std::string> meant;
  if (isVariableWord(text)) meant = fmt::format("{} != 0", text);
  if (text.starts_with('!') && isVariableWord(text.substr(1)))
    meant = fmt::format("{} == 0", text.substr(1));
  if (std::ranges::count(text, '=') == 1 && text.find('!') == text.npos)
    meant = replaceAll(text, "=", "==");
  const bool isUneven = std::ranges::count(text, '(') != std::ranges::count(text, ')');
  notes.warnOfSlip(condition.range, "script-condition",
                   isUneven ? "The parentheses do not match, so this is always false"
                            : "This is no comparison that the game reads, so it is always false",
                   isUneven ? std::nullopt : meant);
}

void checkComparisons(ScriptFindings& notes, const Condition& condition) {
  if (condition.form == Condition::Form::Never) noteNeverTrue(notes, condition);
  for (const Condition& part : condition.parts) checkComparisons(notes, part);
  if (condition.form != Condition::Form::Compare) return;
  checkOperand(notes, condition.left);
  checkOperand(notes, condition.right);
}

}  // namespace

void checkBranches(ScriptFindings& notes, const ScriptAction& action) {
  std::vector<BranchLine> lines;
  lines.reserve(action.commands.size());
  for (const ScriptCommand& command : action.commands)
    lines.push_back(branchLineOf(notes.text(command.range)));
  const std::optional<BranchFault> fault = faultOfForm(action, lines);
  if (!fault) return checkNesting(notes, action);
  notes.add(action.commands[fault->place].range, "script-branch", warningIf(fault->matters),
            fmt::format("{}. Write if (...), else and endif", fault->message));
  if (notes.isFull()) return;
  if (std::optional<std::string> mended = BranchMender{notes, action}.mended(lines))
    notes.rewrite("Write it with if, else and endif", *std::move(mended));
}

void checkCondition(ScriptFindings& notes, const ScriptLine& line) {
  constexpr auto kOtherSigns =
      std::to_array<std::pair<std::string_view, std::string_view>>({{" and ", " && "},
                                                                    {" or ", " || "},
                                                                    {" & ", " && "},
                                                                    {" | ", " || "},
                                                                    {"===", "=="},
                                                                    {"!==", "!="},
                                                                    {"<>", "!="},
                                                                    {"=>", ">="},
                                                                    {"=<", "<="},
                                                                    {") then", ")"}});
  const ScriptCommand& command = line.command;
  const BranchLine meant = branchLineOf(notes.text(command.range));
  if (!meant.body.empty()) return;
  if (meant.condition.empty())
    return notes.warn(command.range, "script-condition",
                      "This if has no condition, so it is always false");
  const ByteRange range{command.wordRanges[1].begin,
                        command.wordRanges[1].begin + meant.condition.size()};
  std::string plain{meant.condition};
  for (const auto& [other, sign] : kOtherSigns) plain = replaceAll(plain, other, sign);
  if (plain != meant.condition)
    return notes.warnOfSlip(range, "script-condition", "The game does not know all of these signs",
                            plain);
  checkComparisons(notes, line.instruction.condition);
  if (!plain.starts_with('(')) {
    notes.warnOfSlip(range, "script-condition", "Only a condition in parentheses is known to work",
                     fmt::format("({})", plain), Severity::Info);
  }
}

}  // namespace oz::check
