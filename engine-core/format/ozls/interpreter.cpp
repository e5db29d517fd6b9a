#include "format/ozls/interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr float kSpawnedRespawnSeconds = 30;

template <typename Limit>
double heldWithin(double value) {
  using Limits = std::numeric_limits<Limit>;
  return std::clamp(value, static_cast<double>(Limits::lowest()),
                    static_cast<double>(Limits::max()));
}

ScriptVariable storedAs(double value, bool isFloat) {
  if (!isFloat) return {std::trunc(heldWithin<int>(value)), false};
  return {static_cast<double>(static_cast<float>(value)), true};
}

bool compares(double left, Comparison comparison, double right) {
  switch (comparison) {
    case Comparison::Equal:
      return left == right;
    case Comparison::NotEqual:
      return left != right;
    case Comparison::Less:
      return left < right;
    case Comparison::Greater:
      return left > right;
    case Comparison::AtMost:
      return left <= right;
    case Comparison::AtLeast:
      return left >= right;
  }
  return false;
}

template <typename Map>
std::optional<double> entryOf(const Map* map, std::string_view name) {
  if (!map) return std::nullopt;
  const auto found = map->find(name);
  if (found == map->end()) return std::nullopt;
  return static_cast<double>(found->second);
}

class ProgramRun {
 public:
  ProgramRun(ScriptMemory& memory, const ScriptView& view, Effects& effects)
      : memory_{memory}, view_{view}, effects_{effects} {}

  // Gives the place of the next instruction.
  std::size_t step(const Instruction& instruction, std::size_t place) {
    using Op = Instruction::Op;
    switch (instruction.op) {
      case Op::If:
        return holds(instruction.condition) ? place + 1 : instruction.target;
      case Op::Jump:
        return instruction.target;
      case Op::Pass:
        break;
      case Op::Unknown:
      case Op::BadArguments:
        effects_.skipped.push_back(place);
        break;
      case Op::Crash:
        effects_.crashAt = place;
        break;
      case Op::Assign:
        if (!assign(instruction)) effects_.crashAt = place;
        break;
      case Op::Command:
        if (instruction.verb == Verb::GetWorldFlag) effects_.flagsRead.push_back(place);
        if (changeMemory(instruction)) break;
        askOfSenses(instruction);
        askOfPlayer(instruction);
        askOfWorld(instruction);
        effects_.ran.push_back(place);
        break;
    }
    return place + 1;
  }

 private:
  double valueOf(const Operand& operand) const {
    if (operand.name.empty()) return operand.number;
    const auto own = memory_.variables.find(operand.name);
    if (own != memory_.variables.end()) return own->second.value;
    if (operand.flag) return memory_.flags.at(static_cast<std::size_t>(*operand.flag));
    if (const auto stat = entryOf(view_.playerStats, operand.name)) return *stat;
    return entryOf(view_.heldItemStats, operand.name).value_or(0);
  }

  bool holds(const Condition& condition) const {
    const auto partHolds = [&](const Condition& part) { return holds(part); };
    switch (condition.form) {
      case Condition::Form::Never:
        return false;
      case Condition::Form::Compare:
        return compares(valueOf(condition.left), condition.comparison, valueOf(condition.right));
      case Condition::Form::All:
        return std::ranges::all_of(condition.parts, partHolds);
      case Condition::Form::Any:
        return std::ranges::any_of(condition.parts, partHolds);
    }
    return false;
  }

  // False for a crash: the divisor is tested for 0 before it is cut to an integer.
  bool assign(const Instruction& instruction) {
    double value = valueOf(instruction.left);
    if (instruction.combine)
      value = calculate(value, *instruction.combine, valueOf(instruction.right));
    ScriptVariable& variable =
        memory_.variables.try_emplace(instruction.text, ScriptVariable{0, instruction.makesFloat})
            .first->second;
    const double operand = storedAs(value, variable.isFloat).value;
    if (instruction.how == Arithmetic::Divide && operand == 0 && value != 0) return false;
    variable = storedAs(calculate(variable.value, instruction.how, operand), variable.isFloat);
    return true;
  }

  bool changeMemory(const Instruction& instruction) {
    const int index = truncated(instruction.numbers[0]);
    int outOfRange = 0;
    int& flag = index >= 0 && index < kScriptFlags
                    ? memory_.flags.at(static_cast<std::size_t>(index))
                    : outOfRange;
    switch (instruction.verb) {
      case Verb::Var:
        memory_.variables[instruction.text] =
            storedAs(static_cast<double>(instruction.numbers[0]), instruction.makesFloat);
        return true;
      case Verb::WriteFlag:
        flag = truncated(instruction.numbers[1]);
        return true;
      case Verb::ToggleFlag:
        flag = flag == 0 ? 1 : 0;
        return true;
      case Verb::ReadFlag:
        memory_.variables["result"] = storedAs(flag, false);
        return true;
      case Verb::GetWorldFlag:
        memory_.variables["result"] =
            storedAs(entryOf(view_.worldFlags, instruction.text).value_or(0), false);
        return true;
      default:
        return false;
    }
  }

  void askOfSenses(const Instruction& instruction) {
    const auto& [r, g, b, density] = instruction.numbers;
    const Verb verb = instruction.verb;
    AirEffects& air = effects_.air;
    if (verb == Verb::Msg) effects_.message = instruction.text;
    if (verb == Verb::PlaySound) effects_.sound = instruction.text;
    if (verb == Verb::SetFog) air.fog = Vec4{r, g, b, density};
    if (verb == Verb::SetAmbient) air.ambient = Vec3{r, g, b};
    if (verb == Verb::SetSkybox) air.skybox = instruction.text;
    if (verb == Verb::RestoreFog) air.restoresFog = true;
    if (verb == Verb::RestoreAmbient) air.restoresAmbient = true;
    if (verb == Verb::RestoreSkybox) air.restoresSkybox = true;
  }

  void askOfPlayer(const Instruction& instruction) {
    const float amount = instruction.numbers[0];
    const Verb verb = instruction.verb;
    std::vector<NamedChange>& stats = effects_.stats;
    if (verb == Verb::Heal) stats.push_back({"health", Arithmetic::Add, amount});
    if (verb == Verb::Damage) {
      stats.push_back({"health", Arithmetic::Subtract, amount});
      effects_.damage += amount;
    }
    if (verb == Verb::PlayerStat) {
      stats.push_back(
          {instruction.text, instruction.how, static_cast<float>(valueOf(instruction.left))});
    }
    if (verb == Verb::GiveXp) stats.push_back({"xp", Arithmetic::Add, std::trunc(amount)});
    if (verb == Verb::GrantItem) effects_.grants.push_back(instruction.text);
    if (verb == Verb::Teleport) effects_.teleport = instruction.point();
    if (verb == Verb::Consume) effects_.consumes = true;
    if (verb == Verb::SetCooldown) effects_.cooldown = amount;
  }

  void askOfWorld(const Instruction& instruction) {
    const std::array<float, 4>& numbers = instruction.numbers;
    const std::string& name = instruction.text;
    const Verb verb = instruction.verb;
    if (verb == Verb::SetWorldFlag) effects_.worldFlags[name] = truncated(numbers[0]);
    if (verb == Verb::Objective)
      effects_.objectives.push_back({name, instruction.how, std::trunc(numbers[0])});
    if (verb == Verb::SpawnPawn) effects_.npc = ScriptSpawn{name, instruction.point()};
    if (verb == Verb::SpawnPickup) {
      const bool isTimed = instruction.numberCount == numbers.size();
      effects_.pickup =
          ScriptSpawn{name, instruction.point(), isTimed ? numbers[3] : kSpawnedRespawnSeconds};
    }
    if (verb == Verb::ChangeWorld) effects_.world = name;
    if (verb == Verb::AreaDamage) effects_.areaDamage.push_back({numbers[0], numbers[1]});
    if (verb == Verb::SpawnProjectile)
      effects_.shots.push_back({numbers[0], numbers[1], numbers[2]});
  }

  ScriptMemory& memory_;
  const ScriptView& view_;
  Effects& effects_;
};

}  // namespace

double calculate(double left, Arithmetic how, double right) {
  double result = right;
  if (how == Arithmetic::Add) result = left + right;
  if (how == Arithmetic::Subtract) result = left - right;
  if (how == Arithmetic::Multiply) result = left * right;
  if (how == Arithmetic::Divide) result = right == 0 ? 0 : left / right;
  return heldWithin<float>(result);
}

Effects runProgram(const Program& program, ScriptMemory& memory, const ScriptView& view,
                   int lineLimit) {
  Effects effects;
  ProgramRun run{memory, view, effects};
  std::size_t place = 0;
  for (int lines = 0; place < program.instructions.size() && !effects.crashAt; ++lines) {
    if (lines >= lineLimit) {
      effects.cutAt = place;
      break;
    }
    place = run.step(program.instructions[place], place);
  }
  return effects;
}

}  // namespace oz
