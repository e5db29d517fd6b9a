// Lines of a world that look like gameplay, and that the game plays otherwise.

#include <algorithm>

#include "check/rules/scripts/script_findings.hpp"
#include "format/ozone/writer.hpp"
#include "world/atmosphere.hpp"
#include "world/scripting/handlers.hpp"
#include "world/scripting/sound_loop.hpp"

namespace oz::check {

const Rules kGameplayRules{
    {"door-idle", kWarning, "A door does nothing",
     "The game draws no model for it, and nothing opens. Use the gate kit: a wall, and a trigger "
     "that teleports past it."},
    {"entity-idle", kInfo, "A line has no effect in the game",
     "An emitter and a sound zone make no sound, and a trigger's team is unused. Use the ambient "
     "sound kit."},
    {"trigger-low", kWarning, "A trigger lies under the player's eye",
     "A trigger tests the eye, which is 2 above the floor. Make it taller."},
    {"sky-script", kWarning, "A sky zone runs another's script",
     "Of two sky zones the first in the file counts, so write a small one above the map's. Once "
     "one script's skybox lies in the world's folder, every sky zone whose own does not runs that "
     "script."},
    {"environment-reset", kWarning, "Leaving a zone loses the map's fog and light",
     "After a zone with fog and ambient numbers on its line, the game goes back to a larger zone's "
     "numbers, or else to its own defaults, and not to the sky script's. Give the sky zone's line "
     "those numbers too. restore_ambient sets 0.1."},
};

namespace {

void checkIdleEntities(const World& world, std::vector<Finding>& findings) {
  world.forEach<Door>(Kind::Door, [&](const Item& item, const Door&) {
    LineFindings{world, item.id(), findings}.warn("door-idle",
                                                  "The game draws no door, and nothing opens or "
                                                  "locks. The gate kit builds a lock that works");
  });
  world.forEach<SoundEmitter>(Kind::Emitter, [&](const Item& item, const SoundEmitter&) {
    LineFindings{world, item.id(), findings}.info("entity-idle",
                                                  "An emitter is a marker, and makes no sound");
  });
  world.forEach<Trigger>(Kind::Trigger, [&](const Item& item, const Trigger&) {
    if (item.statement().keyNumber(Key::Team) != 0)
      LineFindings{world, item.id(), findings}.info(
          "entity-idle", "team is unused: the trigger fires for everyone");
  });
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (zone.type == ZoneType::Sound)
      LineFindings{world, item.id(), findings}.info(
          "entity-idle", "A sound zone plays nothing: no file can name its sound");
  });
}

// A player who walks over the floor in its middle has their eye above it.
void checkTriggerHeight(const Solids& solids, const Item& item, const Trigger& trigger,
                        std::vector<Finding>& findings) {
  constexpr double kRoomOverEye = 1;
  // The middle of a winding river's loop may be a hill.
  if (isSoundLoop(item)) return;
  const Aabb& box = trigger.box;
  const float eyeHeight = solids.world().profile().eyeHeight;
  const std::optional<Support> floor = solids.supportAt(Vec2{box.centre()}, box.max.z);
  if (!floor || floor->item == item.id() || floor->height + eyeHeight <= box.max.z) return;
  LineFindings notes{solids.world(), item.id(), findings};
  notes.warn("trigger-low",
             fmt::format("A trigger tests the eye, and this one ends {} above its floor, so a "
                         "walking player does not fire it",
                         measure(box.max.z - floor->height)));
  constexpr std::size_t kFirstZ = 2;
  constexpr std::size_t kSecondZ = 5;
  const double top = roundedTo(decimal(floor->height) + decimal(eyeHeight) + kRoomOverEye, 2);
  const Statement& statement = item.statement();
  notes.fix(
      "Raise its top to " + formatNumber(top),
      withNumber(item.text(),
                 statement.number(kFirstZ) > statement.number(kSecondZ) ? kFirstZ : kSecondZ, top));
}

void checkSkyScript(const World& world, const Item& item, const Zone& zone,
                    std::vector<Finding>& findings) {
  const ScriptFile* own = scriptsOf(world.assets()).find(zone.name);
  if (!own) return;
  const Item* first = skyZoneAt(world, zone.box.centre());
  if (first && first != &item && contains(first->as<Zone>()->box, zone.box)) {
    LineFindings notes{world, item.id(), findings};
    notes
        .warn("sky-script",
              "The first sky zone in the file that holds the eye counts, and an earlier one holds "
              "all of this one")
        .other = first->id();
    return notes.fix("Move it above that zone",
                     Patch{insertBefore(first->line, item.text()), removeLine(item.line)});
  }
  const ScriptFile* handler = handlerOf(world, item);
  if (handler == own) return;
  LineFindings{world, item.id(), findings}.warn(
      "sky-script",
      fmt::format(
          "This zone runs {}, whose skybox lies in the world's folder, in place of its own script",
          excerpt(handler->script.name)));
}

void checkEnvironment(const World& world, const Item& item, const Zone& zone,
                      std::vector<Finding>& findings) {
  const Item* sky = nullptr;
  for (const Item* other : world.itemsTouching({zone.box.centre(), zone.box.centre()})) {
    const Zone* outer = other->as<Zone>();
    if (!outer || outer->box.volume() <= zone.box.volume()) continue;
    if (outer->fog || outer->ambient) return;
    if (!sky && outer->type == ZoneType::Sky && !outer->name.empty()) sky = other;
  }
  const ScriptFile* file = sky ? handlerOf(world, *sky) : nullptr;
  if (!file) return;
  const auto setsAir = [](const ScriptLine& line) {
    return line.instruction.verb == Verb::SetFog || line.instruction.verb == Verb::SetAmbient;
  };
  if (!file->script.field("fog_color") && !file->script.field("ambient_light") &&
      std::ranges::none_of(linesOf(*file), setsAir))
    return;
  LineFindings{world, item.id(), findings}
      .warn("environment-reset",
            fmt::format("On leaving this zone the ambient light drops to 0.1 and the fog to the "
                        "game's default, not "
                        "to those of {}. Give the sky zone's line its fog and ambient numbers too",
                        excerpt(file->script.name)))
      .other = sky->id();
}

}  // namespace

void checkGameplay(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  checkIdleEntities(world, findings);
  world.forEach<Trigger>(Kind::Trigger, [&](const Item& item, const Trigger& trigger) {
    checkTriggerHeight(solids, item, trigger, findings);
  });
  if (scriptsOf(world.assets()).files().empty()) return;
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (zone.type == ZoneType::Sky) {
      checkSkyScript(world, item, zone, findings);
    } else if (zone.fog || zone.ambient) {
      checkEnvironment(world, item, zone, findings);
    }
  });
}

}  // namespace oz::check
