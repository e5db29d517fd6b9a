// Whether the game ever runs an action, and whether it ever stops.

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/files/asset_paths.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "format/ozls/interpreter.hpp"
#include "world/atmosphere.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::check {

const Rules kScriptEventRules{
    {"script-name", kWarning, "No event reaches a script",
     "Events go by the name inside the file, in its exact letter case. Of two scripts with one "
     "name, "
     "either may win. One that this world merely does not use is an info."},
    {"script-event", kWarning, "An action never runs, or runs twice",
     "It must be named after an event of what the script belongs to. The long name beats the short "
     "one, and a pickup's or NPC's short action alone runs twice."},
    {"script-exit", kWarning, "A zone's on_exit does not run",
     "Stepping from a zone into a sky or sound zone raises no exit, and coming back no entry. Use "
     "a "
     "trigger."},
    {"script-tick", kWarning, "on_tick never starts, or never stops",
     "It starts with the script's first event, and then runs every frame, everywhere, until the "
     "session ends. Guard it with a flag that on_enter sets and on_exit clears."},
};

namespace {

using Users = std::span<const Item* const>;
using Roles = std::set<ScriptRole>;

template <typename Body>
bool isUsedBy(Users users) {
  return std::ranges::any_of(users, [](const Item* item) { return item->as<Body>() != nullptr; });
}

// What the script is named like; where this world does not show that, what its type suggests.
Roles rolesOf(const ScriptFindings& notes, Users users) {
  const Script& script = notes.script();
  const std::string& type = script.type;
  const WorldPlace& place = notes.assets().place();
  const bool isItem = hasOwnInstance(script) && type != "pawn";
  const std::array<std::pair<ScriptRole, bool>, 11> holds{{
      {ScriptRole::Zone, isUsedBy<Zone>(users) || (users.empty() && type == "skyzone")},
      {ScriptRole::Trigger, isUsedBy<Trigger>(users) || (users.empty() && type == "trigger")},
      {ScriptRole::World,
       script.name == place.name() || (place.root && worldExists(notes.assets(), script.name))},
      {ScriptRole::Mission, type == "mission"},
      {ScriptRole::Objective, type == "objective"},
      {ScriptRole::Pickup, isUsedBy<Pickup>(users) || type == "pickup" || isItem},
      {ScriptRole::Npc, isUsedBy<Npc>(users) || type == "pawn"},
      {ScriptRole::Player, script.name == "Player"},
      {ScriptRole::HeldItem, isItem},
      {ScriptRole::Spell, type == "spell"},
      {ScriptRole::Skill, type == "skill"},
  }};
  Roles roles;
  for (const auto& [role, has] : holds) {
    if (has) roles.insert(role);
  }
  return roles;
}

// Without a role, all of them.
std::vector<const EventSpec*> eventsOf(const Roles& roles) {
  std::vector<const EventSpec*> events;
  for (const EventSpec& event : eventTable()) {
    if (roles.empty() || event.role == ScriptRole::Any || roles.contains(event.role))
      events.push_back(&event);
  }
  return events;
}

// It does something that the player would notice twice, or would miss.
bool hasEffect(const Instruction& instruction) {
  constexpr std::array kQuiet{Verb::Say,        Verb::Var,      Verb::WriteFlag,
                              Verb::ToggleFlag, Verb::ReadFlag, Verb::GetWorldFlag};
  return instruction.op == Instruction::Op::Command &&
         std::ranges::count(kQuiet, instruction.verb) == 0;
}

bool addsUp(const Instruction& instruction) {
  constexpr std::array kAdding{Verb::Heal,       Verb::Damage,          Verb::GrantItem,
                               Verb::GiveXp,     Verb::SpawnPawn,       Verb::SpawnPickup,
                               Verb::AreaDamage, Verb::SpawnProjectile, Verb::ToggleFlag};
  return std::ranges::count(kAdding, instruction.verb) > 0 || instruction.how != Arithmetic::Set;
}

void noteUnreached(ScriptFindings& notes, const ScriptAction& action,
                   std::span<const EventSpec* const> events) {
  std::vector<std::string_view> names;
  std::vector<std::string> listed;
  for (const EventSpec* event : events) {
    names.insert(names.end(), {event->shortName, event->longName});
    listed.emplace_back(event->shortName);
  }
  const EventSpec* other = eventOfAction(action.name);
  std::optional<std::string_view> meant =
      other ? std::optional{other->shortName} : nearestName(action.name, names);
  if (action.name == "on_leave") meant = "on_exit";
  if (!meant) meant = nearestName("on_" + action.name, names);
  if (meant && (!isAmong(names, *meant) || notes.script().action(*meant))) meant.reset();
  std::string message = fmt::format("No event runs {} in this script", excerpt(action.name));
  if (!meant && events.size() < eventTable().size()) message += ". It gets " + join(listed, ", ");
  if (!meant && other && other->event == ScriptEvent::WorldLoad)
    message += "; that needs a script named like the world";
  notes.warnOfSlip(action.nameRange(), "script-event", message, meant);
}

void checkMissionEvent(ScriptFindings& notes, const ScriptAction& action, ScriptEvent event) {
  const Script& script = notes.script();
  const auto doesMore = [](const Instruction& each) {
    return hasEffect(each) && each.verb != Verb::Msg;
  };
  const Severity severity =
      warningIf(std::ranges::any_of(notes.file().program(action.name)->instructions, doesMore));
  const auto leadsHere = [&](const ScriptFile* file) {
    return file->script.statText("next") == script.name;
  };
  if (event == ScriptEvent::MissionComplete && script.statText("next").empty()) {
    notes.add(action.nameRange(), "script-event", severity,
              "A mission without next never completes, so this never runs");
  } else if (event == ScriptEvent::MissionStart &&
             std::ranges::any_of(scriptsOf(notes.assets()).ofType("mission"), leadsHere)) {
    notes.add(
        action.nameRange(), "script-event", severity,
        "This does not run for a player who comes by the last mission's exit. on_world_load, in a "
        "script named like the world, runs on every load");
  }
}

void checkAction(ScriptFindings& notes, const ScriptAction& action,
                 std::span<const EventSpec* const> events) {
  const Script& script = notes.script();
  const auto found = std::ranges::find_if(events, [&](const EventSpec* each) {
    return action.name == each->longName || action.name == each->shortName;
  });
  if (found == events.end()) return noteUnreached(notes, action, events);
  if (script.action(action.name) != &action)
    return notes.warn(action.nameRange(), "script-event",
                      "Of two actions with one name, only the last runs");
  const EventSpec& event = **found;
  const bool isShort = action.name == event.shortName && !event.longName.empty();
  const bool hasLong = isShort && script.action(event.longName);
  if (hasLong && !event.isCalledDirectly) {
    notes.warn(action.nameRange(), "script-event",
               fmt::format("{} runs in place of this", event.longName));
  } else if (isShort && !hasLong && event.isCalledDirectly &&
             std::ranges::any_of(notes.file().program(action.name)->instructions, addsUp)) {
    notes.warnOfSlip(action.nameRange(), "script-event",
                     fmt::format("The game runs {} twice each time", action.name), event.longName);
  } else if (script.type == "mission") {
    checkMissionEvent(notes, action, event.event);
  }
}

// What the script's name was meant to be: its file's, or a slip away from one that has no script.
std::optional<std::string> nameMeantFor(const ScriptFindings& notes) {
  const World& world = notes.world();
  const Script& script = notes.script();
  const std::string stem = pathText(notes.file().path.stem());
  for (const Kind kind : {Kind::Zone, Kind::Trigger, Kind::Pickup, Kind::Npc}) {
    for (const ItemId id : world.ids(kind)) {
      const Statement& statement = world.find(id)->statement();
      const std::string_view name =
          kind == Kind::Zone ? statement.fields.text(Key::Name) : statement.word(0);
      // A zone or a trigger that is a slip away has a finding of its own.
      const bool isType = kind == Kind::Pickup || kind == Kind::Npc;
      const bool isSlip = equalsIgnoringCase(name, script.name);
      const bool fits = isType ? isSlip || name == stem : name == stem && !isSlip;
      if (fits && !scriptsOf(world.assets()).find(name)) return std::string{name};
    }
  }
  const std::string own = world.assets().place().name();
  if (script.name != own && equalsIgnoringCase(script.name, own) && script.type != "mission")
    return own;
  return std::nullopt;
}

void checkScriptName(ScriptFindings& notes, Users users) {
  const Script& script = notes.script();
  for (const ScriptFile& other : scriptsOf(notes.assets()).files()) {
    if (other.path == notes.file().path || !other.script.loads ||
        other.script.name != script.name || other.bytes == notes.file().bytes)
      continue;
    const Path top = notes.assets().place().root.value_or(notes.assets().place().folder);
    return notes.warn(script.nameRange, "script-name",
                      fmt::format("{} has this name too, and the game may take either",
                                  excerpt(pathText(other.path.lexically_relative(top)))));
  }
  if (!users.empty() || (script.actions.empty() && script.fields.empty())) return;
  if (const std::optional<std::string> meant = nameMeantFor(notes)) {
    notes.warnOfSlip(
        script.nameRange, "script-name",
        fmt::format("Events go by the name in the script, letter for letter, so none reaches {}",
                    excerpt(script.name)),
        *meant);
  } else if (script.type == "skyzone" && notes.file().inWorldFolder &&
             script.name != notes.assets().place().name()) {
    notes.info(script.nameRange, "script-name",
               fmt::format("No zone that raises events is named {}", excerpt(script.name)));
  }
}

const ScriptAction* actionOf(const ScriptFile& file, ScriptEvent event) {
  const std::vector<ScriptCall> calls = callsOf(&file, event);
  return calls.empty() ? nullptr : file.script.action(calls.front().program->action);
}

// The sky or sound zone that a player who leaves the zone steps into.
const Item* zoneThatHidesExit(const World& world, const Item& item) {
  const Zone* zone = item.as<Zone>();
  if (!zone || zone->type == ZoneType::Sky) return nullptr;
  const Item* smallest = nullptr;
  for (const Item* other : world.itemsTouching(zone->box)) {
    const Zone* outer = other->as<Zone>();
    if (!outer || other == &item || contains(zone->box, outer->box)) continue;
    const bool hides = outer->type == ZoneType::Sky || outer->type == ZoneType::Sound;
    if (!hides && !contains(outer->box, zone->box)) continue;
    if (!smallest || outer->box.volume() < smallest->as<Zone>()->box.volume()) smallest = other;
  }
  const ZoneType type = smallest ? smallest->as<Zone>()->type : ZoneType::Water;
  return type == ZoneType::Sky || type == ZoneType::Sound ? smallest : nullptr;
}

// The trigger takes the zone's script, and holds the eye wherever the body touches the zone.
void offerTrigger(ScriptFindings& notes, const Item& item) {
  const Script& script = notes.script();
  const Profile& profile = notes.world().profile();
  const Aabb& box = item.as<Zone>()->box;
  const std::string name = script.name + "_trigger";
  if (!script.fields.empty() || !notes.file().inWorldFolder ||
      scriptsOf(notes.assets()).find(name) || script.action("on_zone_enter") ||
      script.action("on_zone_exit"))
    return;
  const std::string line =
      fmt::format("trigger {} {} {} {} {} {} {}", name, measure(box.min.x), measure(box.min.y),
                  measure(box.min.z - (profile.bodyHeight - profile.eyeHeight)), measure(box.max.x),
                  measure(box.max.y), measure(box.max.z + profile.eyeHeight));
  const std::string& bytes = notes.file().bytes;
  const Path file = Path{notes.file().path}.replace_extension().concat("_trigger.ozls");
  const std::string moved =
      std::string{bytes}.replace(script.nameRange.begin, script.name.size(), name);
  const std::string emptied = fmt::format("entity \"{}\" : skyzone {{\n}}\n", script.name);
  notes.offer(
      {"Move the script to a trigger",
       {{insertAfter(item.line, line), edit::RewriteFile{file, {nullptr, sharedBytes(moved)}},
         edit::RewriteFile{notes.file().path, {sharedBytes(bytes), sharedBytes(emptied)}}}}});
}

void checkExit(ScriptFindings& notes, Users users) {
  const auto matters = [](const Instruction& each) { return each.verb != Verb::Say; };
  for (const Item* item : users) {
    const Trigger* trigger = item->as<Trigger>();
    const ScriptAction* action =
        actionOf(notes.file(), trigger ? ScriptEvent::TriggerExit : ScriptEvent::ZoneExit);
    if (!action || action->commands.empty()) continue;
    const std::vector<Instruction>& instructions = notes.file().program(action->name)->instructions;
    if (trigger && trigger->once && std::ranges::any_of(instructions, hasEffect)) {
      return notes.add(action->nameRange(), "script-event",
                       warningIf(std::ranges::any_of(instructions, addsUp)),
                       "A once trigger is entered once, but this runs at every exit");
    }
    const Item* outer = zoneThatHidesExit(notes.world(), *item);
    if (!outer) continue;
    notes.add(
        action->nameRange(), "script-exit", warningIf(std::ranges::any_of(instructions, matters)),
        fmt::format("Stepping out into the {} zone {} raises no exit, so this does not run{}. Use "
                    "a trigger",
                    excerpt(outer->statement().word(0)), excerpt(notes.world().zoneName(*outer)),
                    notes.script().action("on_tick") ? ", and on_tick goes on" : ""));
    return offerTrigger(notes, *item);
  }
}

void checkOnce(ScriptFindings& notes, Users users) {
  const auto isOnce = [](const Item* item) {
    return item->as<Trigger>() && item->as<Trigger>()->once;
  };
  const ScriptAction* enter = actionOf(notes.file(), ScriptEvent::TriggerEnter);
  if (!enter || std::ranges::none_of(users, isOnce)) return;
  for (const ScriptLine& line : linesOf(notes.file(), *enter)) {
    if (line.instruction.verb != Verb::GetWorldFlag) continue;
    return notes.info(line.command.range, "script-event",
                      "This trigger is once, so a player who comes before the flag is set never "
                      "gets another turn");
  }
}

// Leaving a sky zone is leaving the map, where the light no longer matters.
void checkRestoredLight(ScriptFindings& notes, Users users) {
  const World& world = notes.world();
  for (const ScriptLine& line : linesOf(notes.file())) {
    if (line.instruction.verb != Verb::RestoreAmbient || users.empty()) continue;
    const Item& user = *users.front();
    const Item* sky = skyZoneAt(world, user.bounds->centre());
    const ScriptFile* file = sky && !(user.as<Zone>() && user.as<Zone>()->type == ZoneType::Sky)
                                 ? handlerOf(world, *sky)
                                 : nullptr;
    const ScriptValue* light = file ? file->script.field("ambient_light") : nullptr;
    if (!light || zoneThatHidesExit(world, user)) return;
    return notes.warnOfSlip(
        line.command.range, "environment-reset",
        "This sets the ambient light to a dark 0.1, and not back to the sky's",
        fmt::format("set_ambient {} {} {}", formatNumber(light->triple->r),
                    formatNumber(light->triple->g), formatNumber(light->triple->b)));
  }
}

// The first effect that on_tick still has a minute after the last of the events.
std::optional<std::size_t> lastingEffect(const ScriptFile& file,
                                         std::span<const ScriptEvent> events) {
  constexpr int kTicksBetweenEvents = 5;
  constexpr int kTicksToSettle = 3600;
  constexpr int kTicksWatched = 600;
  const Program& tick = *file.program("on_tick");
  ScriptMemory memory;
  WorldFlags flags;
  const auto run = [&](const Program& program, int limit) {
    Effects effects = runProgram(program, memory, {&flags}, limit);
    for (const auto& [name, value] : effects.worldFlags) flags[name] = value;
    return effects;
  };
  for (const ScriptEvent event : events) {
    for (const ScriptCall& call : callsOf(&file, event)) run(*call.program, call.lineLimit);
    for (int count = 0; count < kTicksBetweenEvents; ++count) run(tick, kDirectLineLimit);
  }
  for (int count = 0; count < kTicksToSettle + kTicksWatched; ++count) {
    const std::pair before{memory, flags};
    const Effects effects = run(tick, kDirectLineLimit);
    const bool isSteady = before.first == memory && before.second == flags;
    const auto effect = std::ranges::find_if(effects.ran, [&](std::size_t place) {
      return hasEffect(tick.instructions[place]) &&
             tick.instructions[place].verb != Verb::SetWorldFlag;
    });
    if (effect != effects.ran.end() && (isSteady || count >= kTicksToSettle)) return *effect;
    if (isSteady) break;
  }
  return std::nullopt;
}

// Then something other than this script may stop it.
bool looksOutside(const ScriptFindings& notes, const Program& tick) {
  const ScriptFacts& facts = scriptFacts(notes.assets());
  const std::vector<ScriptLine> lines = linesOf(notes.file());
  const auto setsItself = [&](const std::string& flag) {
    return std::ranges::any_of(lines, [&](const ScriptLine& line) {
      return line.instruction.verb == Verb::SetWorldFlag && line.instruction.text == flag;
    });
  };
  const auto isStat = [&](const Operand* operand) { return facts.stats.contains(operand->name); };
  // It runs far fewer, so a longer one has a finding already.
  constexpr std::size_t kMostLines = 500;
  const std::size_t count = std::min(tick.instructions.size(), kMostLines);
  return std::ranges::any_of(std::span{tick.instructions}.first(count),
                             [&](const Instruction& each) {
                               return (each.verb == Verb::GetWorldFlag && !setsItself(each.text)) ||
                                      std::ranges::any_of(operandsOf(each), isStat);
                             });
}

bool holdsPortal(const World& world, const Item& item) {
  const auto isPortal = [&](const Item* other) {
    return other->as<Portal>() && overlaps(*other->bounds, *item.bounds);
  };
  return (item.as<Trigger>() || item.as<Zone>()) &&
         std::ranges::any_of(world.itemsTouching(*item.bounds), isPortal);
}

}  // namespace

void checkEvents(ScriptFindings& notes, Users users) {
  if (!notes.script().loads) return;
  checkScriptName(notes, users);
  const std::vector<const EventSpec*> events = eventsOf(rolesOf(notes, users));
  for (const ScriptAction& action : notes.script().actions) {
    if (!notes.isFull()) checkAction(notes, action, events);
  }
  checkExit(notes, users);
  checkOnce(notes, users);
  checkRestoredLight(notes, users);
}

void checkTicking(ScriptFindings& notes, Users users) {
  const ScriptAction* tick = notes.script().action("on_tick");
  if (!tick || tick->commands.empty() || hasOwnInstance(notes.script()) ||
      notes.script().name == "Player")
    return;
  std::vector<ScriptEvent> events;
  std::vector<ScriptEvent> entries;
  for (const EventSpec* event : eventsOf(rolesOf(notes, users))) {
    if (event->event == ScriptEvent::Tick || callsOf(&notes.file(), event->event).empty()) continue;
    events.push_back(event->event);
    if (event->shortName != "on_exit") entries.push_back(event->event);
  }
  if (events.empty()) {
    return notes.warn(
        tick->nameRange(), "script-tick",
        "on_tick starts only once another action of this script has run, and none does");
  }
  const Program& program = *notes.file().program("on_tick");
  if (notes.warnings() > 0 || looksOutside(notes, program)) return;
  const auto rangeOf = [&](std::size_t place) {
    return tick->commands[program.instructions[place].command].range;
  };
  if (const std::optional<std::size_t> effect = lastingEffect(notes.file(), events)) {
    return notes.warn(
        rangeOf(*effect), "script-tick",
        "Nothing stops this: it goes on wherever the player is, and in later worlds. Guard "
        "it with a flag that on_enter sets and on_exit clears");
  }
  if (std::ranges::none_of(users,
                           [&](const Item* item) { return holdsPortal(notes.world(), *item); }))
    return;
  if (const std::optional<std::size_t> effect = lastingEffect(notes.file(), entries)) {
    notes.warn(rangeOf(*effect), "script-tick",
               "A portal lies inside, and a world load raises no exit, so this follows the player "
               "into the next world");
  }
}

}  // namespace oz::check
