#include "format/ozls/program.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

using Labels = std::set<std::string_view>;

// In the order of Arithmetic.
constexpr auto kAssigningSigns = std::to_array<std::string_view>({"=", "+=", "-=", "*=", "/="});
constexpr auto kCombiningSigns = std::to_array<std::string_view>({"", "+", "-", "*", "/"});

std::optional<Arithmetic> arithmeticAmong(std::span<const std::string_view> signs,
                                          std::string_view word) {
  const auto found = std::ranges::find(signs, word);
  if (word.empty() || found == signs.end()) return std::nullopt;
  return static_cast<Arithmetic>(found - signs.begin());
}

bool isLabelLine(const ScriptCommand& command) {
  return command.words.size() == 1 && command.words.front().ends_with(':');
}

Labels labelsOf(const Script& script) {
  Labels labels;
  for (const ScriptAction& action : script.actions) {
    labels.insert(action.name);
    for (const ScriptCommand& command : action.commands) {
      const std::string_view word = command.words.front();
      if (isLabelLine(command)) labels.insert(word.substr(0, word.size() - 1));
    }
  }
  return labels;
}

// With its remark, which the game reads too.
ByteRange lineFromWord(const ScriptCommand& command, std::size_t place) {
  return {command.wordRanges[place].begin, command.remark.value_or(command.range).end};
}

// False if the word is not of the type.
bool takeArgument(Instruction& instruction, const ScriptCommand& command, std::size_t place,
                  ArgumentType type, std::string_view bytes) {
  const std::string_view written = command.wordRanges[place].in(bytes);
  switch (type) {
    case ArgumentType::Number:
    case ArgumentType::Integer:
    case ArgumentType::FlagIndex: {
      const std::optional<float> number = numberIn(command, place);
      if (!number || written.starts_with('"')) return false;
      instruction.numbers.at(instruction.numberCount++) = *number;
      instruction.makesFloat = written.find('.') != std::string_view::npos;
      return true;
    }
    case ArgumentType::Amount:
      instruction.left = readOperand(bytes, command.wordRanges[place]);
      return written.starts_with('$') || leadingNumber(written);
    case ArgumentType::Equals:
      return written == "=";
    case ArgumentType::Operator:
    case ArgumentType::CountOperator: {
      const std::optional<Arithmetic> how = arithmeticAmong(kAssigningSigns, written);
      instruction.how = how.value_or(Arithmetic::Set);
      return how && (type == ArgumentType::Operator || *how <= Arithmetic::Subtract);
    }
    case ArgumentType::Text:
      instruction.text = written.starts_with('"') ? std::string_view{command.words[place]}
                                                  : lineFromWord(command, place).in(bytes);
      return true;
    case ArgumentType::Condition: {
      ByteRange range{command.wordRanges[place].begin, command.range.end};
      if (range.in(bytes).ends_with('{')) --range.end;
      instruction.condition = readCondition(bytes, range);
      return true;
    }
    default:
      instruction.text = isQuoted(type) ? std::string_view{command.words[place]} : written;
      return true;
  }
}

bool takeArguments(Instruction& instruction, const ScriptCommand& command, std::string_view bytes) {
  std::size_t place = 0;
  for (const ArgumentSpec& argument : specOf(instruction.verb).arguments()) {
    ++place;
    const bool taken = place < command.words.size() &&
                       takeArgument(instruction, command, place, argument.type, bytes);
    if (!taken) return argument.isOptional;
  }
  return true;
}

// $name how left [combine right]. The rest of the line is dropped.
Instruction::Op takeAssignment(Instruction& instruction, const ScriptCommand& command,
                               std::string_view bytes) {
  const std::vector<std::string>& words = command.words;
  const auto how = words.size() > 2 ? arithmeticAmong(kAssigningSigns, words[1]) : std::nullopt;
  if (!how) return Instruction::Op::BadArguments;
  instruction.text = words[0].substr(1);
  instruction.how = *how;
  instruction.left = readOperand(bytes, command.wordRanges[2]);
  if (words.size() > 4) instruction.combine = arithmeticAmong(kCombiningSigns, words[3]);
  if (instruction.combine) instruction.right = readOperand(bytes, command.wordRanges[4]);
  instruction.makesFloat = *how == Arithmetic::Set &&
                           lineFromWord(command, 2).in(bytes).find('.') != std::string_view::npos;
  return Instruction::Op::Assign;
}

Instruction::Op takeLine(Instruction& instruction, const ScriptCommand& command,
                         std::string_view bytes, const Labels& labels) {
  using Op = Instruction::Op;
  if (command.words.front().starts_with('$')) return takeAssignment(instruction, command, bytes);
  if (isLabelLine(command)) return Op::Jump;
  const bool isWhole = takeArguments(instruction, command, bytes);
  switch (instruction.verb) {
    case Verb::Unknown:
      return Op::Unknown;
    case Verb::If:
      return Op::If;
    case Verb::EndIf:
      return Op::Pass;
    case Verb::Else:
    case Verb::Stop:
    case Verb::End:
      return Op::Jump;
    case Verb::Goto:
    case Verb::Jump:
      return labels.contains(instruction.text) ? Op::Jump : Op::Pass;
    default:
      if (isWhole) return Op::Command;
      return instruction.verb == Verb::ReadFlag && command.words.size() > 1 ? Op::Crash
                                                                            : Op::BadArguments;
  }
}

// A branch that nothing closes before a label or the action's end goes to that end.
void linkBranches(Program& program) {
  std::vector<Instruction>& all = program.instructions;
  std::vector<std::vector<std::size_t>> open{{}};  // for each depth, the if and its elses
  for (std::size_t place = 0; place < all.size(); ++place) {
    Instruction& instruction = all[place];
    const Verb verb = instruction.verb;
    const bool restarts =
        (verb == Verb::Goto || verb == Verb::Jump) && instruction.text == program.action;
    instruction.target = restarts ? 0 : all.size();
    if (verb == Verb::Unknown && instruction.op == Instruction::Op::Jump) open = {{}};
    if (verb == Verb::If) open.push_back({place});
    std::vector<std::size_t>& waiting = open.back();
    if (verb == Verb::Else) {
      if (!waiting.empty() && all[waiting.back()].verb == Verb::If) {
        all[waiting.back()].target = place + 1;
        waiting.pop_back();
      }
      waiting.push_back(place);
    } else if (verb == Verb::EndIf) {
      for (const std::size_t from : std::exchange(waiting, {})) all[from].target = place + 1;
      if (open.size() > 1) open.pop_back();
    }
  }
}

}  // namespace

std::vector<Program> compileActions(const Script& script, std::string_view bytes) {
  const Labels labels = labelsOf(script);
  std::vector<Program> programs;
  for (const ScriptAction& action : script.actions) {
    Program program{action.name};
    for (std::size_t place = 0; place < action.commands.size(); ++place) {
      const ScriptCommand& command = action.commands[place];
      if (command.range.in(bytes).starts_with('}')) continue;
      Instruction instruction{.verb = specOf(command).verb, .command = place, .line = command.line};
      instruction.op = takeLine(instruction, command, bytes, labels);
      program.instructions.push_back(std::move(instruction));
    }
    linkBranches(program);
    programs.push_back(std::move(program));
  }
  return programs;
}

ShownMessage shownMessage(std::string_view written) {
  const std::size_t end = written.find_first_of("/*");
  return {replaceAll(written.substr(0, end), "|", "\n"),
          end != std::string_view::npos && written[end] == '*'};
}

}  // namespace oz
