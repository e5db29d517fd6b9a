// Instances of scripts, and what their actions do to the game.

#include <fmt/core.h>

#include <algorithm>

#include "play/game/referee/referee.hpp"

namespace oz::play {
namespace {

constexpr std::size_t kMostInstances = 512;
constexpr std::string_view kOnTick = "on_tick";

template <typename T>
void takeIfSet(std::optional<T>& kept, std::optional<T>& given) {
  if (given) kept = std::move(given);
}

// The line of the last command of this kind that ran.
int lineOfLast(const Program& program, const Effects& effects, Verb verb) {
  int line = 0;
  for (const std::size_t place : effects.ran) {
    if (program.instructions[place].verb == verb) line = program.instructions[place].line;
  }
  return line;
}

}  // namespace

bool Referee::raise(const Caller& caller, ScriptEvent event) {
  bool consumes = false;
  for (const ScriptCall& call : callsOf(caller.file, event)) {
    Instance passing;
    Instance* instance = call.isDirect && caller.own ? caller.own : keptInstance(*caller.file);
    consumes = run(caller, call, instance ? *instance : passing) || consumes;
  }
  return consumes;
}

void Referee::raiseByName(std::string_view name, ScriptEvent event) {
  raise({game_.level->scripts->find(name)}, event);
}

Instance* Referee::keptInstance(const ScriptFile& file) {
  const Program* onTick = file.program(kOnTick);
  if (!onTick) return nullptr;
  std::vector<RunningScript>& running = game_.running;
  for (RunningScript& script : running) {
    if (script.file->script.name == file.script.name && script.file->path == file.path)
      return &script.instance;
  }
  if (running.size() == kMostInstances) {
    warnOnce({.text = fmt::format("{} scripts are running, which is all that the game has room for",
                                  kMostInstances)});
    return nullptr;
  }
  running.push_back({game_.world().sharedAssets(), &file, onTick});
  return &running.back().instance;
}

void Referee::tickScripts() {
  // One may start another, which moves them all; that one ticks from the next frame on.
  const std::size_t count = game_.running.size();
  for (std::size_t place = 0; place < count; ++place) {
    RunningScript& script = game_.running[place];
    run({script.file}, {script.onTick, kDirectLineLimit}, script.instance);
  }
  const auto tickOwn = [&](const ScriptFile* file, ItemId cause, Instance& instance) {
    const Program* onTick = file ? file->program(kOnTick) : nullptr;
    if (onTick) run({file, cause}, {onTick, kDirectLineLimit}, instance);
  };
  for (NpcState& npc : game_.visit.npcs) {
    if (npc.mode != NpcMode::Dead) tickOwn(npc.script, npc.item, npc.instance);
  }
  for (HotbarSlot& slot : game_.gear.hotbar) {
    if (!slot.name.empty())
      tickOwn(game_.level->scripts->find(slot.name), ItemId::None, slot.instance);
  }
}

bool Referee::run(const Caller& caller, const ScriptCall& call, Instance& instance) {
  heldStats_["ammo"] = static_cast<float>(game_.gear.inHand().rounds);
  const Program& program = *call.program;
  Effects effects = runProgram(program, instance.memory,
                               {&game_.worldFlags, &game_.stats, &heldStats_}, call.lineLimit);
  if (events_) report(caller, call, effects, instance);
  const Path& file = caller.file->path;
  if (effects.crashAt) {
    noteEnd(
        "This line crashes the game",
        {.file = file, .line = program.instructions[*effects.crashAt].line, .item = caller.cause});
  }
  if (effects.ran.empty()) return false;
  if (effects.message) {
    message_ = Event{.text = *effects.message,
                     .file = file,
                     .line = lineOfLast(program, effects, Verb::Msg),
                     .item = caller.cause};
  }
  apply(effects, caller.cause);
  return effects.consumes;
}

void Referee::report(const Caller& caller, const ScriptCall& call, const Effects& effects,
                     Instance& instance) {
  const ScriptFile& file = *caller.file;
  const Program& program = *call.program;
  const ScriptAction& action =
      file.script.actions[static_cast<std::size_t>(&program - file.programs.data())];
  const auto eventAt = [&](std::size_t place, std::string_view remark) {
    const ScriptCommand& command = action.commands[program.instructions[place].command];
    return Event{Event::Kind::Script,
                 fmt::format("{} {}: {}{}", file.script.name, action.name,
                             command.range.in(file.bytes), remark),
                 file.path, command.line, caller.cause};
  };
  const bool isTick = action.name == kOnTick;
  // A line that runs on every tick is told of once a second.
  const auto isDue = [&](std::size_t place) {
    if (!isTick) return true;
    int& last = instance.loggedAt.try_emplace(place, -kTicksPerSecond).first->second;
    if (game_.ticks - last < kTicksPerSecond) return false;
    last = game_.ticks;
    return true;
  };
  if (!isTick)
    log({Event::Kind::Action, file.script.name + " " + action.name, file.path, action.line,
         caller.cause});
  for (const std::size_t place : effects.ran) {
    if (isDue(place))
      log(eventAt(place, program.instructions[place].verb == Verb::Say
                             ? " (the player sees nothing)"
                             : ""));
  }
  for (const std::size_t place : effects.skipped) {
    if (isDue(place)) warnOnce(eventAt(place, " (not understood, so the game skips it)"));
  }
  if (effects.cutAt && isDue(program.instructions.size())) {
    warnOnce(eventAt(
        *effects.cutAt,
        fmt::format(" (past the limit of {} lines, so the game drops the rest)", call.lineLimit)));
  }
}

void Referee::apply(Effects& effects, ItemId cause) {
  for (const auto& [name, value] : effects.worldFlags) game_.worldFlags[name] = value;
  for (const NamedChange& change : effects.stats) changeStat(change);
  if (effects.damage > 0) hurtPlayer();
  if (effects.sound) playSound(*effects.sound, cause);
  for (const std::string& name : effects.grants) putInHotbar(name);
  if (effects.cooldown) game_.gear.cooldownTicks = ticksIn(*effects.cooldown);

  takeIfSet(air_.fog, effects.air.fog);
  takeIfSet(air_.ambient, effects.air.ambient);
  takeIfSet(air_.skybox, effects.air.skybox);
  air_.restoresFog |= effects.air.restoresFog;
  air_.restoresAmbient |= effects.air.restoresAmbient;
  air_.restoresSkybox |= effects.air.restoresSkybox;
  takeIfSet(teleport_, effects.teleport);
  if (effects.world) travel_ = Travel{*effects.world};
  if (effects.npc) newNpcs_.push_back(*effects.npc);
  if (effects.pickup) newPickups_.push_back(*effects.pickup);
  blasts_.insert(blasts_.end(), effects.areaDamage.begin(), effects.areaDamage.end());
  newShots_.insert(newShots_.end(), effects.shots.begin(), effects.shots.end());
  for (const NamedChange& change : effects.objectives) changeObjective(change, cause);
}

}  // namespace oz::play
