#include "world/atmosphere.hpp"

#include <algorithm>
#include <cmath>

#include "assets/scripts.hpp"
#include "format/numbers.hpp"
#include "format/ozls/commands.hpp"

namespace oz {
namespace {

Vec3 commandColour(const ScriptCommand& command, Vec3 fallback) {
  return {numberIn(command, 1).value_or(fallback.r), numberIn(command, 2).value_or(fallback.g),
          numberIn(command, 3).value_or(fallback.b)};
}

void setFog(Atmosphere& atmosphere, Vec3 colour, float density) {
  atmosphere.fog.colour = colour;
  atmosphere.fog.density = density;
  if (!atmosphere.firstFog) atmosphere.firstFog = atmosphere.fog;
}

const Script* zoneScript(const World& world, const Item& zone) {
  const ScriptFile* file = scriptsOf(world.assets()).find(world.zoneName(zone));
  return file != nullptr ? &file->script : nullptr;
}

std::string skyboxField(const Script* script) {
  const ScriptValue* value = script != nullptr ? script->field("skybox") : nullptr;
  return value != nullptr ? value->text : std::string{};
}

std::string firstSkyOfZone(const Assets& assets, const Script* own) {
  const std::string folder = "Worlds/" + assets.place().name();
  const auto isLocal = [&](const Script* script) {
    return skyboxField(script).find(folder) != std::string::npos;
  };
  if (isLocal(own)) return skyboxField(own);
  const Scripts& scripts = scriptsOf(assets);
  for (const ScriptFile* file : scripts.ofType("skyzone")) {
    if (isLocal(&file->script)) return skyboxField(&file->script);
  }
  for (const ScriptFile& file : scripts.files()) {
    if (file.inWorldFolder && !skyboxField(&file.script).empty()) return skyboxField(&file.script);
  }
  return {};
}

// Commands under a condition are left out: they depend on a game in progress.
void runOnEnter(Atmosphere& atmosphere, const Script* script) {
  const ScriptAction* action = script != nullptr ? script->action("on_enter") : nullptr;
  if (action == nullptr) return;
  for (const ScriptCommand& command : action->commands) {
    if (command.depth == 0) applyCommand(atmosphere, command);
  }
}

// The largest first, so that the smallest has the last word.
std::vector<const Item*> zonesHolding(const World& world, Vec3 eye) {
  std::vector<const Item*> zones = world.itemsTouching({eye, eye});
  std::erase_if(zones, [](const Item* item) { return item->as<Zone>() == nullptr; });
  const auto volume = [](const Item* zone) { return zone->as<Zone>()->box.volume(); };
  std::stable_sort(zones.begin(), zones.end(),
                   [&](const Item* a, const Item* b) { return volume(a) > volume(b); });
  return zones;
}

}  // namespace

bool applyCommand(Atmosphere& atmosphere, const ScriptCommand& command) {
  const Verb verb = specOf(command).verb;
  if (verb == Verb::SetFog) {
    setFog(atmosphere, commandColour(command, atmosphere.fog.colour),
           numberIn(command, 4).value_or(atmosphere.fog.density));
  } else if (verb == Verb::SetAmbient) {
    atmosphere.ambient = commandColour(command, atmosphere.ambient);
  } else if (verb == Verb::SetSkybox) {
    std::string& sky = atmosphere.inSkyZone ? atmosphere.zoneSky : atmosphere.scriptedSky;
    if (command.words.size() > 1) sky = command.words[1];
  } else if (verb == Verb::RestoreFog) {
    atmosphere.fog = atmosphere.firstFog.value_or(Fog{});
  } else if (verb == Verb::RestoreAmbient) {
    atmosphere.ambient = Atmosphere{}.ambient;
  } else if (verb == Verb::RestoreSkybox) {
    atmosphere.zoneSky = atmosphere.firstZoneSky;
    atmosphere.scriptedSky.clear();
  } else {
    return false;
  }
  return true;
}

const Item* skyZoneAt(const World& world, Vec3 eye) {
  for (const Item* item : world.itemsTouching({eye, eye})) {
    const auto* zone = item->as<Zone>();
    if (zone != nullptr && zone->type == ZoneType::Sky) return item;
  }
  return nullptr;
}

void enterSkyZone(Atmosphere& atmosphere, const World& world, const Item& zone) {
  const Script* script = zoneScript(world, zone);
  atmosphere.inSkyZone = true;
  atmosphere.firstZoneSky = firstSkyOfZone(world.assets(), script);
  atmosphere.zoneSky = atmosphere.firstZoneSky;
  if (script == nullptr) return;
  const auto field = [&](std::string_view key) {
    const ScriptValue* value = script->field(key);
    return value != nullptr ? *value : ScriptValue{};
  };
  const std::optional<Vec3> colour = field("fog_color").triple;
  const std::optional<float> density = field("fog_density").number;
  if (colour || density) {
    setFog(atmosphere, colour.value_or(atmosphere.fog.colour),
           density.value_or(atmosphere.fog.density));
  }
  atmosphere.ambient = field("ambient_light").triple.value_or(atmosphere.ambient);
}

void leaveSkyZone(Atmosphere& atmosphere) {
  atmosphere.inSkyZone = false;
  atmosphere.zoneSky.clear();
  atmosphere.firstZoneSky.clear();
}

Atmosphere withZoneLines(Atmosphere atmosphere, const World& world, Vec3 eye) {
  for (const Item* item : zonesHolding(world, eye)) {
    const Zone& zone = *item->as<Zone>();
    atmosphere.fog = zone.fog.value_or(atmosphere.fog);
    atmosphere.ambient = zone.ambient.value_or(atmosphere.ambient);
  }
  return atmosphere;
}

Atmosphere atmosphereAt(const World& world, Vec3 eye) {
  Atmosphere atmosphere;
  if (const Item* sky = skyZoneAt(world, eye)) {
    enterSkyZone(atmosphere, world, *sky);
    runOnEnter(atmosphere, zoneScript(world, *sky));
  }
  const std::vector<const Item*> zones = zonesHolding(world, eye);
  if (!zones.empty()) {
    const ZoneType type = zones.back()->as<Zone>()->type;
    const bool runsScript = type != ZoneType::Sky && type != ZoneType::Sound;
    if (runsScript) runOnEnter(atmosphere, zoneScript(world, *zones.back()));
  }
  return withZoneLines(std::move(atmosphere), world, eye);
}

SkyFiles skyFiles(const World& world, const Atmosphere& atmosphere) {
  const Assets& assets = world.assets();
  const auto find = [&](const std::string& written) {
    return written.empty() ? std::nullopt : assets.resolve(written, PathUse::Sky);
  };
  const Item* item = world.levelInfo();
  const LevelInfo level = item != nullptr ? *item->as<LevelInfo>() : LevelInfo{};
  SkyFiles files{find(atmosphere.scriptedSky), find(level.skySide)};
  if (!files.cap) files.cap = find(level.skyCap);
  const Path own = assets.place().folder / "Models" / "Skybox.png";
  if (!files.cap && !assets.place().folder.empty() && assets.stamp(own)) files.cap = own;
  if (!files.cap) files.cap = find(atmosphere.zoneSky);
  if (!files.side) files.side = files.cap;
  return files;
}

Light scriptedLight(const Item& light, const Assets& assets) {
  Light result = *light.as<Light>();
  if (result.name.empty()) return result;
  const ScriptFile* file = scriptsOf(assets).find(result.name, "light");
  if (file == nullptr) return result;
  const auto stat = [&](std::string_view name, float fallback) {
    const ScriptValue* value = file->script.stat(name);
    return value != nullptr ? value->number.value_or(fallback) : fallback;
  };
  const auto unlessKeyed = [&](Key key, std::string_view name, int fallback) {
    const bool keyed = light.statement().fields.integer(key, -1) >= 0;
    return keyed ? fallback : truncated(stat(name, static_cast<float>(fallback)));
  };
  result.effect = unlessKeyed(Key::Effect, "effect", result.effect);
  result.flare = unlessKeyed(Key::Flare, "flare", result.flare ? 1 : 0) != 0;
  result.corona = unlessKeyed(Key::Corona, "corona", result.corona ? 1 : 0) != 0;
  result.innerCone = stat("inner_cone", result.innerCone);
  result.outerCone = stat("outer_cone", result.outerCone);
  return result;
}

}  // namespace oz
