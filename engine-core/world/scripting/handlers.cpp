#include "world/scripting/handlers.hpp"

namespace oz {

bool hasOwnSky(const Assets& assets, const ScriptFile* file) {
  const ScriptValue* sky = file ? file->script.field("skybox") : nullptr;
  return sky && sky->text.find("Worlds/" + assets.place().name() + "/") != std::string::npos;
}

const ScriptFile* handlerOf(const World& world, const Item& item) {
  const Scripts& scripts = scriptsOf(world.assets());
  if (const auto* trigger = item.as<Trigger>()) return scripts.find(trigger->script);
  if (const auto* pickup = item.as<Pickup>()) return scripts.find(pickup->type);
  if (const auto* npc = item.as<Npc>()) return scripts.find(npc->type);
  const auto* zone = item.as<Zone>();
  if (!zone || zone->type == ZoneType::Sound) return nullptr;
  const ScriptFile* own = scripts.find(world.zoneName(item));
  if (zone->type != ZoneType::Sky || hasOwnSky(world.assets(), own)) return own;
  for (const ScriptFile* other : scripts.ofType("skyzone")) {
    if (hasOwnSky(world.assets(), other)) return other;
  }
  return own;
}

std::vector<ScriptCall> callsOnReaching(const World& world, const Item& item) {
  ScriptEvent event = ScriptEvent::ZoneEnter;
  if (item.as<Trigger>()) event = ScriptEvent::TriggerEnter;
  if (item.as<Pickup>()) event = ScriptEvent::PickupCollect;
  if (item.as<Npc>()) event = ScriptEvent::NpcDeath;
  return callsOf(handlerOf(world, item), event);
}

std::vector<ScriptCall> callsOnLeaving(const World& world, const Item& item) {
  if (item.as<Trigger>()) return callsOf(handlerOf(world, item), ScriptEvent::TriggerExit);
  if (item.as<Zone>()) return callsOf(handlerOf(world, item), ScriptEvent::ZoneExit);
  return {};
}

}  // namespace oz
