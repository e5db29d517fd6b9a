#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/ozls/commands.hpp"
#include "play/game/expression.hpp"
#include "play/game/referee.hpp"

namespace oz::play {
namespace {

// Flags are shared by all scripts; other variables belong to one.
std::string variableKey(const ScriptFile& file, std::string_view name) {
  const bool isFlag = name.starts_with("flag") && exactNumber(name.substr(4));
  return isFlag ? std::string{name} : fmt::format("{}/{}", file.script.name, name);
}

std::optional<float> valueIn(const Visit& visit, const ScriptFile& file, std::string_view text) {
  return evaluate(text, [&](std::string_view name) {
    const auto found = visit.variables.find(variableKey(file, name));
    return found == visit.variables.end() ? 0 : found->second;
  });
}

// `left = right`, `left += right` or `left -= right`.
struct Assignment {
  std::vector<std::string_view> left;
  float sign = 0;  // 0 for a plain `=`
  std::string_view right;

  float applied(float old, float value) const { return sign == 0 ? value : old + sign * value; }
};

std::optional<Assignment> readAssignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0) return std::nullopt;
  Assignment result{.right = text.substr(equals + 1)};
  if (text[equals - 1] == '+') result.sign = 1;
  if (text[equals - 1] == '-') result.sign = -1;
  result.left = splitAtSpaces(text.substr(0, result.sign == 0 ? equals : equals - 1));
  return result;
}

// The lines that open and close blocks: `if (x) {`, `} else {`, `} else if (x) {` and `}`.
class Branches {
 public:
  bool isRunning() const { return open_.empty() || open_.back() == State::Running; }

  // Takes the line's block words, and gives what is left of it.
  template <typename Test>
  std::string_view pass(std::string_view line, const Test& test) {
    for (; line.starts_with('}'); line = trim(line.substr(1))) {
      if (open_.empty()) continue;
      closed_ = open_.back();
      open_.pop_back();
    }
    if (!line.ends_with('{')) return line;
    std::string_view head = trim(line.substr(0, line.size() - 1));
    bool allowed = isRunning();
    if (head.starts_with("else")) {
      allowed = allowed && closed_ == State::Passed;
      head = trim(head.substr(4));
    }
    State state = State::Skipped;
    if (allowed) {
      const std::optional<bool> holds = head.empty() ? true : test(head);
      if (holds) state = *holds ? State::Running : State::Passed;
    }
    open_.push_back(state);
    return {};
  }

 private:
  enum class State : std::uint8_t { Running, Passed, Skipped };  // an else runs only after Passed

  std::vector<State> open_;
  State closed_ = State::Skipped;
};

const Zone* zoneWithId(const World& world, ItemId id) {
  const Item* item = world.find(id);
  return item ? item->as<Zone>() : nullptr;
}

}  // namespace

void Referee::updateZones() {
  const World& world = game_.world();
  Visit& visit = game_.visit;
  const Item* sky = skyZoneAt(world, game_.player.eye());
  if (const ItemId id = sky ? sky->id() : ItemId::None; id != visit.skyZone) {
    runZone(visit.skyZone, "on_exit");
    if (visit.skyZone != ItemId::None) leaveSkyZone(visit.atmosphere);
    visit.skyZone = id;
    if (sky) enterSkyZone(visit.atmosphere, world, *sky);
    runZone(id, "on_enter");
  }
  runZone(visit.skyZone, "on_tick");

  const Zone* zone = zoneWithId(world, game_.player.zone.item);
  const bool raises = zone && zone->type != ZoneType::Sky && zone->type != ZoneType::Sound;
  if (const ItemId id = raises ? game_.player.zone.item : ItemId::None; id != visit.zone) {
    runZone(std::exchange(visit.zone, id), "on_exit");
    runZone(id, "on_enter");
  }
  runZone(visit.zone, "on_tick");
}

void Referee::runZone(ItemId zone, std::string_view action) {
  const World& world = game_.world();
  if (!zoneWithId(world, zone)) return;
  const std::string name = world.zoneName(*world.find(zone));
  const ScriptFile* file = scriptsOf(world.assets()).find(name);
  if (action == "on_enter") {
    log({.text = fmt::format("Entered zone {}{}", name, file ? "" : " (no script)"), .item = zone});
  }
  run({file, action, zone});
}

void Referee::updateTriggers() {
  Visit& visit = game_.visit;
  game_.world().forEach<Trigger>(Kind::Trigger, [&](const Item& item, const Trigger& trigger) {
    const auto isIn = [&](const std::vector<ItemId>& ids) {
      return std::find(ids.begin(), ids.end(), item.id()) != ids.end();
    };
    const bool inside = contains(trigger.box, game_.player.eye());
    if (inside == isIn(visit.insideTriggers) || isIn(visit.spentTriggers)) return;
    if (inside) {
      (trigger.once ? visit.spentTriggers : visit.insideTriggers).push_back(item.id());
      runTrigger(item.id(), "on_trigger_enter", "on_enter");
    } else {
      std::erase(visit.insideTriggers, item.id());
      runTrigger(item.id(), "on_trigger_exit", "on_exit");
    }
  });
}

void Referee::runTrigger(ItemId trigger, std::string_view action, std::string_view fallback) {
  const std::string& name = game_.world().find(trigger)->as<Trigger>()->script;
  const ScriptFile* file = scriptsOf(game_.world().assets()).find(name);
  if (file) {
    run({file, file->script.action(action) ? action : fallback, trigger});
  } else {
    warnOnce({.text = fmt::format("The trigger {} has no script", name), .item = trigger});
  }
}

void Referee::run(const Call& call) {
  const ScriptAction* action = call.file ? call.file->script.action(call.action) : nullptr;
  if (!action) return;
  Branches branches;
  for (const ScriptCommand& command : action->commands) {
    const std::string_view source = trim(command.range.in(call.file->bytes));
    const auto event = [&](std::string_view remark) {
      return Event{Event::Kind::Script,
                   fmt::format("{} {}: {}{}", call.file->script.name, call.action, source, remark),
                   call.file->path, command.line, call.cause};
    };
    const auto refuse = [&] { warnOnce(event(" (not understood, so not run)")); };
    const std::string_view rest = branches.pass(source, [&](std::string_view head) {
      const auto value =
          head.starts_with("if") ? valueIn(game_.visit, *call.file, head.substr(2)) : std::nullopt;
      if (!value) refuse();
      return value ? std::optional{*value != 0} : std::nullopt;
    });
    if (rest.empty() || !branches.isRunning()) continue;
    if (!runCommand(call, command)) {
      refuse();
      continue;
    }
    // What runs on every tick is logged once a second, and its bookkeeping not at all.
    Event ran = event("");
    if (call.action == "on_tick") {
      if (source.starts_with('$') || specOf(command).verb == Verb::Var) continue;
      int& last = game_.visit.loggedAt.emplace(ran.text, -kTicksPerSecond).first->second;
      if (game_.visit.ticks - last < kTicksPerSecond) continue;
      last = game_.visit.ticks;
    }
    log(std::move(ran));
  }
}

bool Referee::runCommand(const Call& call, const ScriptCommand& command) {
  const std::vector<std::string>& words = command.words;
  const Verb verb = specOf(command).verb;
  const auto number = [&](std::size_t place) {
    return place < words.size() ? valueIn(game_.visit, *call.file, words[place]) : std::nullopt;
  };
  if ((verb == Verb::Say || verb == Verb::Msg) && words.size() > 1) {
    show(join(std::span{words}.subspan(1), " "));
  } else if (verb == Verb::PlaySound && words.size() > 1) {
    playSound(call, words[1]);
  } else if (verb == Verb::ChangeWorld && words.size() > 1) {
    game_.travel = Travel{words[1]};
  } else if ((verb == Verb::Heal || verb == Verb::Damage) && number(1)) {
    changeHealth(number(1).value_or(0) * (verb == Verb::Heal ? 1.0F : -1.0F));
  } else if (verb == Verb::Teleport && number(1) && number(2) && number(3)) {
    const Vec3 eye{number(1).value_or(0), number(3).value_or(0), number(2).value_or(0)};
    const Vec3 feet = eye - Vec3{0, 0, game_.world().profile().eyeHeight};
    game_.teleport = glm::clamp(feet, -limits::kCoordinate, limits::kCoordinate);
  } else if (verb == Verb::WriteFlag && number(1) && number(2)) {
    game_.visit.variables["flag" + formatNumber(number(1).value_or(0))] = number(2).value_or(0);
  } else {
    return applyCommand(game_.visit.atmosphere, command) || runAssignment(call, command);
  }
  return true;
}

bool Referee::runAssignment(const Call& call, const ScriptCommand& command) {
  const std::optional<Assignment> line = readAssignment(command.range.in(call.file->bytes));
  const auto value = line ? valueIn(game_.visit, *call.file, line->right) : std::nullopt;
  if (!value || line->left.empty() || line->left.size() > 2) return false;
  const Verb verb = line->left.size() == 2 ? specOf(command).verb : Verb::Unknown;
  const std::string_view name = unquoted(line->left.back());

  if (verb == Verb::Var || (line->left.size() == 1 && name.starts_with('$'))) {
    const std::string key = variableKey(*call.file, name.substr(name.starts_with('$') ? 1 : 0));
    float& variable = game_.visit.variables[key];
    variable = line->applied(variable, *value);
    return true;
  }
  if (verb == Verb::PlayerStat && name == "health") {
    changeHealth(line->applied(game_.health, *value) - game_.health);
    return true;
  }
  const std::vector<Progress>& objectives = game_.visit.objectives;
  for (std::size_t place = 0; verb == Verb::Objective && place < objectives.size(); ++place) {
    if (objectives[place].name != name || line->sign <= 0) continue;
    advanceObjective(place, truncated(*value));
    return true;
  }
  return false;
}

void Referee::playSound(const Call& call, const std::string& written) {
  if (const std::optional<Path> file = game_.world().assets().resolve(written, PathUse::Sky)) {
    log({.kind = Event::Kind::Sound, .text = written, .file = *file, .item = call.cause});
  } else {
    warnOnce({.text = fmt::format("The sound {} is missing", written), .item = call.cause});
  }
}

}  // namespace oz::play
