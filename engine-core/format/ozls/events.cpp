#include "format/ozls/events.hpp"

#include <array>

namespace oz {
namespace {

constexpr bool kDirectly = true;

constexpr auto kScriptEvents = std::to_array<EventSpec>({
    {ScriptEvent::ZoneEnter, ScriptRole::Zone, "on_zone_enter", "on_enter",
     "The player comes into the zone."},
    {ScriptEvent::ZoneExit, ScriptRole::Zone, "on_zone_exit", "on_exit",
     "The player leaves the zone. An ordinary zone misses this under a sky or sound zone."},
    {ScriptEvent::TriggerEnter, ScriptRole::Trigger, "on_trigger_enter", "on_enter",
     "The player's eye comes into the trigger."},
    {ScriptEvent::TriggerExit, ScriptRole::Trigger, "on_trigger_exit", "on_exit",
     "The player's eye leaves the trigger, but not by a world load."},
    {ScriptEvent::WorldLoad, ScriptRole::World, "on_world_load", "on_load",
     "The world of this script's name has loaded."},
    {ScriptEvent::MissionStart, ScriptRole::Mission, "on_mission_start", "on_start",
     "The mission is launched from the menu, but not reached by an exit."},
    {ScriptEvent::MissionComplete, ScriptRole::Mission, "on_mission_complete", "on_complete",
     "The player takes a portal to the next mission's world."},
    {ScriptEvent::ObjectiveProgress, ScriptRole::Objective, "on_objective_progress", "on_progress",
     "The objective's count has changed."},
    {ScriptEvent::ObjectiveComplete, ScriptRole::Objective, "on_objective_complete", "on_complete",
     "The objective has reached its count."},
    {ScriptEvent::PickupCollect, ScriptRole::Pickup, "on_pickup_collect", "on_collect",
     "A pickup of this type is taken. The short form alone runs twice.", kDirectly},
    {ScriptEvent::NpcDeath, ScriptRole::Npc, "on_entity_death", "on_death",
     "An NPC of this type dies. The short form alone runs twice.", kDirectly},
    {ScriptEvent::NpcChase, ScriptRole::Npc, "on_entity_chase", "on_chase",
     "An NPC of this type starts a chase. The short form alone runs twice.", kDirectly},
    {ScriptEvent::NpcPatrol, ScriptRole::Npc, "on_entity_patrol", "on_patrol",
     "An NPC of this type starts to patrol. The short form alone runs twice.", kDirectly},
    {ScriptEvent::NpcReturn, ScriptRole::Npc, "on_entity_return", "on_return",
     "An NPC of this type gives up a chase. The short form alone runs twice.", kDirectly},
    {ScriptEvent::PlayerHurt, ScriptRole::Player, "on_player_hurt", "on_hurt",
     "The player is hurt. Online only."},
    {ScriptEvent::PlayerDeath, ScriptRole::Player, "on_player_death", "on_death",
     "The player dies. Online only."},
    {ScriptEvent::Use, ScriptRole::HeldItem, "", "on_use",
     "The player presses E with this item in hand.", kDirectly},
    {ScriptEvent::Equip, ScriptRole::HeldItem, "", "on_equip", "The item is taken in hand.",
     kDirectly},
    {ScriptEvent::Unequip, ScriptRole::HeldItem, "", "on_unequip", "The item is put away.",
     kDirectly},
    {ScriptEvent::Fire, ScriptRole::HeldItem, "", "on_fire", "The weapon fires.", kDirectly},
    {ScriptEvent::Reload, ScriptRole::HeldItem, "", "on_reload", "The weapon starts to reload.",
     kDirectly},
    {ScriptEvent::Swing, ScriptRole::HeldItem, "", "on_swing", "The melee weapon is swung.",
     kDirectly},
    {ScriptEvent::Hit, ScriptRole::HeldItem, "", "on_hit", "The melee weapon hits an NPC.",
     kDirectly},
    {ScriptEvent::Cast, ScriptRole::Spell, "", "on_cast", "The spell is cast.", kDirectly},
    {ScriptEvent::Unlock, ScriptRole::Skill, "", "on_unlock", "The skill is unlocked.", kDirectly},
    {ScriptEvent::Tick, ScriptRole::Any, "", "on_tick",
     "Every frame, from the script's first event until the session ends, in any world. Guard it "
     "with a flag.",
     kDirectly},
});

}  // namespace

std::span<const EventSpec> eventTable() {
  return kScriptEvents;
}

const EventSpec& specOf(ScriptEvent event) {
  return kScriptEvents.at(static_cast<std::size_t>(event));
}

const EventSpec* eventOfAction(std::string_view action) {
  for (const EventSpec& spec : kScriptEvents) {
    if (!action.empty() && (action == spec.longName || action == spec.shortName)) return &spec;
  }
  return nullptr;
}

}  // namespace oz
