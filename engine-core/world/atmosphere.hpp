#pragma once

#include <optional>
#include <string>

#include "format/ozls/interpreter.hpp"
#include "world/world.hpp"

namespace oz {

// The fog, ambient light and sky that zones and scripts have set. By default, the game's at start.
struct Atmosphere {
  Fog fog;
  Vec3 ambient{0.1F};
  bool inSkyZone = false;
  std::string zoneSky;      // the active sky zone's image
  std::string scriptedSky;  // from a set_skybox outside any sky zone; it replaces the cap

  // What restore_fog and restore_skybox go back to.
  std::optional<Fog> firstFog;
  std::string firstZoneSky;

  bool operator==(const Atmosphere&) const = default;
};

// set_fog, set_ambient, set_skybox and their restore_ forms.
void applyEffects(Atmosphere& atmosphere, const AirEffects& effects);
// The fog_color, fog_density and ambient_light of a skyzone script, as any zone's entry applies
// them.
void applyZoneFields(Atmosphere& atmosphere, const Script& script);

// The first in the file that holds the eye.
const Item* skyZoneAt(const World& world, Vec3 eye);

// What the game does beside the zone's actions: before on_enter, and after on_exit.
void enterSkyZone(Atmosphere& atmosphere, const World& world, const Item& zone);
void leaveSkyZone(Atmosphere& atmosphere);

// With the fog and ambient of the zone lines round the eye, which hold only while it is inside.
// The renderer does this to any atmosphere that it is given.
Atmosphere withZoneLines(Atmosphere atmosphere, const World& world, Vec3 eye);

// As a player who starts with the eye there would see it. The first call reads the scripts.
Atmosphere atmosphereAt(const World& world, Vec3 eye);

// The sky's images, of those that exist.
struct SkyFiles {
  std::optional<Path> cap;
  std::optional<Path> side;
};
SkyFiles skyFiles(const World& world, const Atmosphere& atmosphere);

// The light, after the script that it names has had its say.
Light scriptedLight(const Item& light, const Assets& assets);

}  // namespace oz
