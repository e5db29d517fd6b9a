#include "world/atmosphere.hpp"

#include <algorithm>
#include <cmath>

#include "assets/scripts.hpp"
#include "format/numbers.hpp"
#include "world/scripting/handlers.hpp"

namespace oz {
namespace {

constexpr float kDensityOfBareFogColour = 0.3F;

void setFog(Atmosphere& atmosphere, Vec3 colour, float density) {
  atmosphere.fog.colour = colour;
  atmosphere.fog.density = density;
  if (!atmosphere.firstFog) atmosphere.firstFog = atmosphere.fog;
}

std::string skyboxField(const Script* script) {
  const ScriptValue* value = script != nullptr ? script->field("skybox") : nullptr;
  return value != nullptr ? value->text : std::string{};
}

std::string firstSkyOfZone(const Assets& assets, const ScriptFile* handler) {
  if (hasOwnSky(assets, handler)) return skyboxField(&handler->script);
  for (const ScriptFile& file : scriptsOf(assets).files()) {
    if (file.inWorldFolder && !skyboxField(&file.script).empty()) return skyboxField(&file.script);
  }
  return {};
}

// As for a player who has done nothing yet.
void runOnEnter(Atmosphere& atmosphere, const World& world, const Item& zone) {
  for (const ScriptCall& call : callsOnReaching(world, zone)) {
    ScriptMemory memory;
    applyEffects(atmosphere, runProgram(*call.program, memory, {}, call.lineLimit).air);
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

void applyEffects(Atmosphere& atmosphere, const AirEffects& effects) {
  if (effects.restoresFog) atmosphere.fog = atmosphere.firstFog.value_or(Fog{});
  if (effects.restoresAmbient) atmosphere.ambient = Atmosphere{}.ambient;
  if (effects.restoresSkybox) {
    atmosphere.zoneSky = atmosphere.firstZoneSky;
    atmosphere.scriptedSky.clear();
  }
  if (effects.fog) setFog(atmosphere, Vec3{*effects.fog}, effects.fog->w);
  atmosphere.ambient = effects.ambient.value_or(atmosphere.ambient);
  if (effects.skybox)
    (atmosphere.inSkyZone ? atmosphere.zoneSky : atmosphere.scriptedSky) = *effects.skybox;
}

void applyZoneFields(Atmosphere& atmosphere, const Script& script) {
  if (script.type != "skyzone") return;
  const auto field = [&](std::string_view key) {
    const ScriptValue* value = script.field(key);
    return value != nullptr ? *value : ScriptValue{};
  };
  if (const std::optional<Vec3> colour = field("fog_color").triple) {
    setFog(atmosphere, *colour, field("fog_density").number.value_or(kDensityOfBareFogColour));
  }
  atmosphere.ambient = field("ambient_light").triple.value_or(atmosphere.ambient);
}

const Item* skyZoneAt(const World& world, Vec3 eye) {
  for (const Item* item : world.itemsTouching({eye, eye})) {
    const auto* zone = item->as<Zone>();
    if (zone != nullptr && zone->type == ZoneType::Sky) return item;
  }
  return nullptr;
}

void enterSkyZone(Atmosphere& atmosphere, const World& world, const Item& zone) {
  const ScriptFile* handler = handlerOf(world, zone);
  atmosphere.inSkyZone = true;
  atmosphere.firstZoneSky = firstSkyOfZone(world.assets(), handler);
  atmosphere.zoneSky = atmosphere.firstZoneSky;
  if (handler) applyZoneFields(atmosphere, handler->script);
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
    runOnEnter(atmosphere, world, *sky);
  }
  const std::vector<const Item*> zones = zonesHolding(world, eye);
  const bool isInOrdinaryZone = !zones.empty() && zones.back()->as<Zone>()->type != ZoneType::Sky;
  if (const ScriptFile* handler = isInOrdinaryZone ? handlerOf(world, *zones.back()) : nullptr) {
    applyZoneFields(atmosphere, handler->script);
    runOnEnter(atmosphere, world, *zones.back());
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
