// Zones and triggers.

#include <fmt/core.h>

#include <algorithm>

#include "play/game/referee/referee.hpp"
#include "world/scripting/handlers.hpp"

namespace oz::play {

void Referee::enterZone(const Item& zone) {
  const World& world = game_.world();
  const ScriptFile* file = handlerOf(world, zone);
  if (events_) {
    log({.text = fmt::format("Entered zone {}{}", world.zoneName(zone), file ? "" : " (no script)"),
         .item = zone.id()});
  }
  if (!file) return;
  applyZoneFields(game_.visit.atmosphere, file->script);
  const ScriptValue* music = file->script.type == "skyzone" ? file->script.field("music") : nullptr;
  if (music) playMusicOf(music->text);
  raise({file, zone.id()}, ScriptEvent::ZoneEnter);
}

void Referee::leaveZone(ItemId zone) {
  const Item* item = game_.world().find(zone);
  if (item && item->as<Zone>())
    raise({handlerOf(game_.world(), *item), zone}, ScriptEvent::ZoneExit);
}

void Referee::updateSkyZone() {
  Visit& visit = game_.visit;
  const std::vector<const Item*>& zones = game_.level->skyZones;
  const auto found = std::ranges::find_if(
      zones, [&](const Item* zone) { return contains(zone->as<Zone>()->box, game_.player.eye()); });
  const Item* sky = found == zones.end() ? nullptr : *found;
  const ItemId left = std::exchange(visit.skyZone, sky ? sky->id() : ItemId::None);
  if (left == visit.skyZone) return;
  leaveZone(left);
  leaveSkyZone(visit.atmosphere);
  if (!sky) return;
  enterSkyZone(visit.atmosphere, game_.world(), *sky);
  enterZone(*sky);
}

void Referee::updateZone() {
  const ItemId current = game_.player.zone.item;
  if (current == game_.visit.zone) return;
  const Item* item = game_.world().find(current);
  const Zone* zone = item ? item->as<Zone>() : nullptr;
  // The game takes no note of these, and so none of leaving an ordinary zone for one.
  if (zone && (zone->type == ZoneType::Sky || zone->type == ZoneType::Sound)) return;
  leaveZone(std::exchange(game_.visit.zone, current));
  if (zone) enterZone(*item);
}

// The renderer shows a zone line's own air. On leaving it, the game goes to its defaults.
void Referee::updateZoneAir() {
  Visit& visit = game_.visit;
  bool inFog = false;
  bool inAmbient = false;
  for (const Item* item : game_.level->zonesWithAir) {
    const Zone& zone = *item->as<Zone>();
    if (!contains(zone.box, game_.player.eye())) continue;
    inFog = inFog || zone.fog;
    inAmbient = inAmbient || zone.ambient;
  }
  if (std::exchange(visit.inZoneFog, inFog) && !inFog) visit.atmosphere.fog = Fog{};
  if (std::exchange(visit.inZoneAmbient, inAmbient) && !inAmbient)
    visit.atmosphere.ambient = Atmosphere{}.ambient;
}

void Referee::updateTriggers() {
  Visit& visit = game_.visit;
  for (const Item* item : game_.level->triggers) {
    const Trigger& trigger = *item->as<Trigger>();
    const ItemId id = item->id();
    const bool inside = contains(trigger.box, game_.player.eye());
    if (inside == std::ranges::binary_search(visit.insideTriggers, id)) continue;
    const ScriptFile* file = handlerOf(game_.world(), *item);
    if (!inside) {
      std::erase(visit.insideTriggers, id);
      raise({file, id}, ScriptEvent::TriggerExit);
      continue;
    }
    visit.insideTriggers.insert(std::ranges::lower_bound(visit.insideTriggers, id), id);
    if (trigger.once && std::ranges::count(visit.spentTriggers, id) > 0) continue;
    if (trigger.once) visit.spentTriggers.push_back(id);
    if (!file)
      warnOnce({.text = fmt::format("The trigger {} has no script", trigger.script), .item = id});
    raise({file, id}, ScriptEvent::TriggerEnter);
  }
}

}  // namespace oz::play
