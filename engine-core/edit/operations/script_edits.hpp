#pragma once

#include <optional>
#include <string>

#include "edit/change.hpp"
#include "world/world.hpp"

// Edits of the .ozls scripts that belong to a world. Each changes only the bytes concerned, and the
// file is written when the world is saved.
namespace oz::edit {

// A script that other maps use is changed only on purpose.
enum class Sharing : std::uint8_t { Refuse, ChangeForAll };

// Their worlds' names.
std::vector<std::string> othersUsingObjective(const Assets& assets, std::string_view name);
const std::vector<std::string>& othersUsingZoneScript(const Assets& assets,
                                                      const std::string& name);
// These give this world a script of its own in the shared one's place.
Result<void> copyObjective(Change& draft, const World& world, std::string_view name);
Result<void> copyZoneScript(Change& draft, const World& world, ItemId zone);

Result<void> checkScriptName(std::string_view name);
// "Hunt_Gorge", cut to the length that the game reads.
std::string objectiveNameFor(std::string_view name, std::string_view owner);
Path freeScriptPath(const Path& folder, std::string_view name,
                    const std::function<bool(const Path&)>& isTaken);

// Makes a script for a new zone unless one has its name: a copy of `model`'s, if that has one.
// A world that was never saved has no folder to hold it.
void provideZoneScript(Change& draft, const World& world, std::string_view name,
                       std::string_view model = {});
// Adds this script to the world's folder under that name, unless one has the name.
void provideScript(Change& draft, const World& world, std::string_view name,
                   std::string_view bytes);
// Names the trigger after its world, since all worlds share their triggers' scripts, and gives it a
// script of its own: a copy of the one that it names if `copies`, or else an empty one.
void giveTriggerOwnScript(Change& draft, const World& world, ItemId trigger, bool copies);
// The name of an existing script makes the trigger share that. Under any other its own script
// follows it, or is copied when another trigger still uses it.
Result<void> renameTrigger(Change& draft, const World& world, ItemId trigger,
                           std::string_view name);
// The zone's script is re-keyed, or copied when another zone still uses it, or else created.
Result<void> renameZone(Change& draft, const World& world, ItemId zone, std::string_view name);

// What a zone's script does to the air on entry. Colours run from 0 to 1.
struct ScriptedFog {
  Vec3 colour{0.7F, 0.76F, 0.8F};
  float density = 0.004F;

  bool operator==(const ScriptedFog&) const = default;
};
struct ZoneAir {
  std::optional<ScriptedFog> fog;
  std::optional<Vec3> ambient;

  bool operator==(const ZoneAir&) const = default;
};
ZoneAir zoneAir(const World& world, const Item& zone);
// Sets both the body's fields and the commands of on_enter, since it is unconfirmed which acts.
Result<void> setZoneAir(Change& draft, const World& world, ItemId zone, const ZoneAir& air,
                        Sharing sharing = Sharing::Refuse);

// The world's mission, made if it has none. Values are single words, as the game reads them.
Result<void> setMissionStat(Change& draft, const World& world, std::string_view key,
                            std::string_view value);
Result<void> setObjectiveStat(Change& draft, const World& world, std::string_view objective,
                              std::string_view key, std::string_view value,
                              Sharing sharing = Sharing::Refuse);
// Adds it to the mission, with a new script unless one has that name. Removing keeps the script.
Result<void> addObjective(Change& draft, const World& world, std::string_view name);
Result<void> removeObjective(Change& draft, const World& world, std::string_view name);

}  // namespace oz::edit
