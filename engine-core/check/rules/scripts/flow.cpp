// What the lines of an action come to together, and what a script remembers.

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "format/ozls/interpreter.hpp"

namespace oz::check {

const Rules kScriptFlowRules{
    {"script-overridden", kWarning, "A later line undoes this one",
     "Of each of msg, play_sound, set_fog, set_ambient, set_skybox, spawn_pawn, spawn_pickup and "
     "teleport, only the last in one run counts. Effects come after the action, so it cannot read "
     "its own set_worldflag."},
    {"script-limit", kWarning, "An action is cut short",
     "An event runs 50 lines at most, and on_tick and direct calls 30. Split the work."},
    {"script-variable", kWarning, "A variable does not hold what was meant",
     "Variables and numbered flags are one script's own, and start at 0 on each event unless the "
     "script has on_tick. Share and keep values in world flags. `var n = 0` is an integer."},
};

namespace {

using FlowOp = Instruction::Op;

constexpr auto kPlayerStats =
    std::to_array<std::string_view>({"health", "max_health", "mana", "psychic_energy", "xp"});

// The ways through one action. They all lead forward: a goto to its start counts as its end.
class Flow {
 public:
  Flow(ScriptFindings& notes, const ScriptAction& action)
      : notes_{notes}, action_{action}, lines_{linesOf(notes.file(), action)}, end_{lines_.size()} {
    distance_.assign(end_ + 1, kNever);
    distance_[0] = 0;
    for (std::size_t place = 0; place < end_; ++place) {
      for (const std::size_t next : after(place)) {
        if (distance_[place] != kNever)
          distance_[next] = std::min(distance_[next], distance_[place] + 1);
      }
    }
  }

  void checkOverriding() {
    for (const CommandSpec& spec : commandTable()) {
      if (spec.onlyLastCounts) checkOnlyLast(spec);
    }
    checkRestore(Verb::RestoreFog, Verb::SetFog);
    checkRestore(Verb::RestoreAmbient, Verb::SetAmbient);
    checkRestore(Verb::RestoreSkybox, Verb::SetSkybox);
    checkOwnFlags();
  }

  void checkDeadLines() {
    for (std::size_t place = 1; place < end_; ++place) {
      if (distance_[place] != kNever || isIdle(place)) continue;
      // A label and a goto have findings of their own.
      const Verb before = at(place - 1).verb;
      if (before == Verb::Stop || before == Verb::End)
        notes_.warn(lines_[place].command.range, "script-idle",
                    "The action has always ended before this line");
      return;
    }
  }

  // Only where a line cannot run without the action being cut, since the longest way through many
  // ifs is seldom one that is taken.
  void checkLimit(int limit) {
    const auto most = static_cast<std::size_t>(limit);
    std::vector<std::size_t> left(end_ + 1);
    const auto shorterWay = [&](std::size_t place) {
      const auto [first, second] = after(place);
      return left[first] <= left[second] ? first : second;
    };
    for (std::size_t place = end_; place-- > 0;) {
      const std::size_t rest = left[shorterWay(place)];
      left[place] = rest == 0 && isIdle(place) ? 0 : rest + 1;
    }
    for (std::size_t place = 0; place < end_; ++place) {
      if (distance_[place] == kNever || left[place] == 0 || distance_[place] + left[place] <= most)
        continue;
      std::size_t cut = place;
      for (std::size_t run = distance_[place]; run < most; ++run) cut = shorterWay(cut);
      return noteCut(cut, limit);
    }
    ScriptMemory memory;
    const auto restarts = [](const ScriptLine& line) {
      return line.instruction.op == FlowOp::Jump && line.instruction.target == 0;
    };
    if (std::ranges::none_of(lines_, restarts)) return;
    if (const auto cut = runProgram(*notes_.file().program(action_.name), memory, {}, limit).cutAt)
      noteCut(*cut, limit);
  }

 private:
  static constexpr std::size_t kNever = std::numeric_limits<std::size_t>::max();

  const Instruction& at(std::size_t place) const { return lines_[place].instruction; }
  bool runs(std::size_t place, Verb verb) const {
    return at(place).op == FlowOp::Command && at(place).verb == verb;
  }
  bool isIdle(std::size_t place) const {
    return at(place).op == FlowOp::Pass || at(place).op == FlowOp::Jump;
  }

  std::array<std::size_t, 2> after(std::size_t place) const {
    const std::size_t target = at(place).target > place ? at(place).target : end_;
    if (at(place).op == FlowOp::Jump) return {target, target};
    return {place + 1, at(place).op == FlowOp::If ? target : place + 1};
  }

  // For each place, whether every way on from there runs such a command.
  std::vector<bool> alwaysRuns(Verb verb) const {
    std::vector<bool> always(end_ + 1);
    for (std::size_t place = end_; place-- > 0;)
      always[place] = runs(place, verb) || (always[after(place)[0]] && always[after(place)[1]]);
    return always;
  }

  void checkOnlyLast(const CommandSpec& spec) {
    const auto isOne = [&](const ScriptLine& line) { return line.instruction.verb == spec.verb; };
    if (std::ranges::count_if(lines_, isOne) < 2) return;
    const std::vector<bool> always = alwaysRuns(spec.verb);
    for (std::size_t place = 0; place < end_; ++place) {
      if (!runs(place, spec.verb) || !always[place + 1]) continue;
      const ScriptCommand& command = lines_[place].command;
      notes_.warn(command.range, "script-overridden",
                  fmt::format("Only the last {} of a run counts, so this one is lost{}", spec.name,
                              spec.verb == Verb::SpawnPawn
                                  ? ". Use a trigger for each, or count frames in on_tick"
                                  : ""));
      if (spec.verb != Verb::Msg || !runs(place + 1, Verb::Msg)) continue;
      notes_.fix("Join the two as pages",
                 {command.range.begin, lines_[place + 1].command.range.end},
                 fmt::format("msg \"{}|{}\"", at(place).text, at(place + 1).text));
    }
  }

  void checkRestore(Verb restore, Verb set) {
    const auto isOne = [&](const ScriptLine& line) { return line.instruction.verb == restore; };
    const auto found = std::ranges::find_if(lines_, isOne);
    if (found == lines_.end() || !alwaysRuns(set)[0]) return;
    notes_.warn(found->command.range, "script-overridden",
                fmt::format("{} beats {} in the same run, in either order", specOf(set).name,
                            specOf(restore).name));
  }

  // Only within one run of lines, where the order is certain.
  void checkOwnFlags() {
    std::set<std::string_view> set;
    for (std::size_t place = 0; place < end_; ++place) {
      if (place + 1 < end_ && runs(place, Verb::GetWorldFlag) &&
          runs(place + 1, Verb::GetWorldFlag)) {
        notes_.warn(lines_[place].command.range, "script-overridden",
                    "The next line replaces this $result. Copy it first, as in $first = $result");
      }
      if (isIdle(place)) set.clear();
      if (runs(place, Verb::SetWorldFlag)) set.insert(at(place).text);
      if (!runs(place, Verb::GetWorldFlag) || !set.contains(at(place).text)) continue;
      notes_.warn(
          lines_[place].command.range, "script-overridden",
          "set_worldflag takes effect after the action, so this reads the value from before it");
    }
  }

  void noteCut(std::size_t place, int limit) {
    notes_.warn(lines_[place].command.range, "script-limit",
                fmt::format("The game stops {} after {} lines, and drops the rest from here",
                            excerpt(action_.name), limit));
  }

  ScriptFindings& notes_;
  const ScriptAction& action_;
  std::vector<ScriptLine> lines_;
  std::size_t end_;
  std::vector<std::size_t> distance_;  // the fewest lines that run before each
};

// Empty for a line that sets none.
std::string variableSetBy(const Instruction& instruction) {
  if (instruction.op == FlowOp::Assign || instruction.verb == Verb::Var) return instruction.text;
  if (instruction.verb == Verb::ReadFlag || instruction.verb == Verb::GetWorldFlag) return "result";
  const bool setsFlag = instruction.verb == Verb::WriteFlag || instruction.verb == Verb::ToggleFlag;
  return setsFlag ? fmt::format("flag{}", truncated(instruction.numbers[0])) : "";
}

class VariableSurvey {
 public:
  explicit VariableSurvey(ScriptFindings& notes)
      : notes_{notes},
        facts_{scriptFacts(notes.assets())},
        remembers_{notes.script().action("on_tick") || hasOwnInstance(notes.script())} {
    for (const ScriptLine& line : linesOf(notes.file())) {
      set_.insert(variableSetBy(line.instruction));
      if (line.instruction.makesFloat && line.instruction.op == FlowOp::Assign)
        mayBeFloat_.insert(line.instruction.text);
      if (line.instruction.verb != Verb::Var) continue;
      declared_.insert(line.instruction.text);
      if (line.instruction.makesFloat) mayBeFloat_.insert(line.instruction.text);
    }
  }

  void check(const ScriptAction& action) {
    setHere_.clear();
    for (const ScriptLine& line : linesOf(notes_.file(), action)) {
      if (notes_.isFull()) return;
      const Instruction& instruction = line.instruction;
      for (const Operand* operand : operandsOf(instruction))
        checkRead(operand->name, operand->range);
      const bool isAssignment = instruction.op == FlowOp::Assign;
      if (instruction.verb == Verb::ReadFlag || instruction.verb == Verb::ToggleFlag)
        checkRead(fmt::format("flag{}", truncated(instruction.numbers[0])), line.command.range);
      if (isAssignment) checkAssigned(line);
      if (instruction.verb == Verb::PlayerStat) checkStatName(line);
      setHere_.insert(variableSetBy(instruction));
    }
  }

 private:
  void checkRead(const std::string& name, ByteRange range) {
    if (facts_.stats.contains(name) || setHere_.contains(name) ||
        (remembers_ && set_.contains(name)))
      return;
    setHere_.insert(name);  // once is enough
    if (set_.contains(name)) {
      return notes_.warn(
          range, "script-variable",
          fmt::format("${} is always 0 here: a script without on_tick forgets all after each "
                      "event. Keep it in a world flag",
                      excerpt(name)));
    }
    if (facts_.flagsSet.contains(name)) {
      return notes_.warn(
          range, "script-variable",
          fmt::format("${0} is always 0. The world flag is read by get_worldflag {0}, into $result",
                      excerpt(name)));
    }
    std::vector<std::string_view> names{set_.begin(), set_.end()};
    names.insert(names.end(), facts_.stats.begin(), facts_.stats.end());
    const auto meant =
        notes_.text(range).starts_with('$') ? nearestName(name, names) : std::nullopt;
    notes_.warnOfSlip(
        range, "script-variable",
        fmt::format("Nothing in this script sets ${}, so it is always 0", excerpt(name)),
        meant ? std::optional{fmt::format("${}", *meant)} : std::nullopt);
  }

  void checkStatName(const ScriptLine& line) {
    const std::string& name = line.instruction.text;
    const std::optional<std::string_view> meant =
        name == "hp" ? "health" : nearestName(name, kPlayerStats);
    if (!meant || meant == name) return;
    notes_.warnOfSlip(
        line.command.wordRanges[1], "script-variable",
        fmt::format("This makes a new stat called {}, which the game does not use", excerpt(name)),
        meant);
  }

  void checkAssigned(const ScriptLine& line) {
    const auto& [action, command, instruction] = line;
    const std::string& name = instruction.text;
    if (isAmong(kPlayerStats, name) && !declared_.contains(name)) {
      notes_.warn(
          command.wordRanges[0], "script-variable",
          fmt::format("This makes a variable of the script, and leaves the player's {} as it is",
                      name));
      if (!instruction.combine)
        notes_.fix("Write playerstat", command.wordRanges[0], "playerstat " + name);
      return;
    }
    const double value = instruction.left.number;
    const bool isFraction =
        instruction.left.name.empty() && !instruction.combine && value != std::trunc(value);
    const bool isInteger = !mayBeFloat_.contains(name);
    if (isFraction && isInteger && instruction.how == Arithmetic::Divide && std::abs(value) < 1) {
      notes_.add(
          command.range, "script-crash", Severity::Error,
          fmt::format("${} is an integer, so the game divides it by 0 and crashes", excerpt(name)));
      const std::string times = "*= " + formatRounded(1 / value);
      notes_.fix("Write " + times, {command.wordRanges[1].begin, command.wordRanges[2].end}, times);
    } else if (isFraction && isInteger) {
      notes_.warn(
          command.wordRanges[2], "script-variable",
          fmt::format("${0} is an integer, so the fraction is lost. Begin it with var {0} = 0.0",
                      excerpt(name)));
    } else if (instruction.how != Arithmetic::Set) {
      checkRead(name, command.wordRanges[0]);
    }
  }

  ScriptFindings& notes_;
  const ScriptFacts& facts_;
  bool remembers_;
  std::set<std::string> set_;
  std::set<std::string> setHere_;  // so far in this action
  std::set<std::string> declared_;
  std::set<std::string> mayBeFloat_;
};

}  // namespace

void checkFlow(ScriptFindings& notes, const ScriptAction& action) {
  if (action.commands.size() < 2) return;
  const EventSpec* event = eventOfAction(action.name);
  const bool isDirect = event && event->isCalledDirectly && action.name == event->shortName;
  Flow flow{notes, action};
  flow.checkOverriding();
  flow.checkDeadLines();
  if (event && notes.script().action(action.name) == &action)
    flow.checkLimit(isDirect ? kDirectLineLimit : kEventLineLimit);
}

void checkVariables(ScriptFindings& notes) {
  VariableSurvey survey{notes};
  for (const ScriptAction& action : notes.script().actions) survey.check(action);
}

}  // namespace oz::check
