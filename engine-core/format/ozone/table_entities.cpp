// The statement table's rows for entities and for the level's settings.

#include "format/ozone/table_rows.hpp"

namespace oz::rows {
namespace {

using namespace std::string_view_literals;

constexpr std::array kZoneTypes{"water"sv,          "ladder"sv, "sky"sv,     "reverb"sv, "sound"sv,
                                "gameplay_sound"sv, "portal"sv, "gravity"sv, "crt"sv};
constexpr std::array kLightTypes{"point"sv, "spot"sv, "directional"sv};
constexpr std::array kLightEffects{"none"sv, "watery"sv, "torch"sv, "fire"sv, "lamp"sv};
constexpr std::array kWeathers{"none"sv, "snow"sv, "rain"sv, "void"sv, "psychic"sv};
constexpr std::array kGameTypes{"singleplayer"sv,    "coop"sv,       "etheral_match"sv,
                                "angel_team_game"sv, "angel_run"sv,  "capture_the_orb"sv,
                                "time_shift"sv,      "deathmatch"sv, "ctf"sv,
                                "campaign"sv,        "cooperative"sv};
constexpr std::array kNpcTypes{"Walker"sv, "Brute"sv, "Skaarj"sv, "Floater"sv};
constexpr std::array kPickupTypes{
    "HealthVial"sv,    "Medkit"sv,    "ManaVial"sv,     "ManaTonic"sv,
    "EnergyCrystal"sv, "Key"sv,       "Coin"sv,         "Powerup"sv,
    "Ammo"sv,          "pistol_01"sv, "rifle_01"sv,     "shotgun_01"sv,
    "etheral_waver"sv, "automag"sv,   "flux_carbine"sv, "selenite_blade"sv};
constexpr std::array kEmitterTypes{"sound"sv, "music"sv};

std::vector<StatementSpec> actorRows() {
  return {
      {.kind = Kind::PlayerStart,
       .keyword = "playerstart",
       .label = "Player start",
       .numbers =
           positionAnd("The feet", {{"yaw", Unit::Degrees, 0, "0 looks along -y, 90 along +x"}}),
       .leastNumbers = 3,
       .example = "playerstart 0 0 0 0"},
      {.kind = Kind::Pickup,
       .keyword = "pickup",
       .label = "Pickup",
       .words = {{"type", Refers::Nothing, kPickupTypes}},
       .numbers = positionAnd(
           "The centre", {{"respawn", Unit::Seconds, 30, "Seconds until it returns; 0 is never"}}),
       .leastNumbers = 3,
       .example = "pickup HealthVial 0 0 0.7 30"},
      {.kind = Kind::Npc,
       .keyword = "npc",
       .label = "NPC",
       .words = {{"type", Refers::Nothing, kNpcTypes}},
       .numbers = positionAnd("The feet", {}),
       .leastNumbers = 3,
       .example = "npc Walker 0 0 0"},
      {.kind = Kind::Emitter,
       .keyword = "emitter",
       .label = "Sound emitter",
       .words = {{"type", Refers::Nothing, kEmitterTypes}},
       .numbers = positionAnd("The source", {}),
       .leastNumbers = 3,
       .example = "emitter sound 0 0 1"},
      {.kind = Kind::PathNode,
       .keyword = "PathNode",
       .label = "Path node",
       .words = {{"name"}},
       .numbers = positionAnd("Where NPCs head for",
                              {{"radius", Unit::Length, 1, "How near counts as arrived"}}),
       .leastNumbers = 3,
       .keys = {joining(3, numberKey(Key::Radius, "radius", 1, "How near counts as arrived")),
                textKey(Key::Next, "next", "The nodes to go on to, with commas", Refers::PathNodes),
                {Key::Loop, "loop", "", ValueType::Switch, 0,
                 "Without a next node, go back to the first"}},
       .example = "PathNode node 0 0 0.5 radius=2"},
  };
}

StatementSpec lightRow(std::string_view variant, std::string_view label, const Numbers& numbers,
                       std::size_t least, std::string_view example) {
  const Numbers sprites{{"flare", Unit::Switch, 0, "Draws a glare at the light"},
                        {"corona", Unit::Switch, 0, "Draws a wide halo"}};
  return {.kind = Kind::Light,
          .keyword = "light",
          .variant = variant,
          .label = label,
          .words = {{"type", Refers::Nothing, kLightTypes, true}},
          .numbers = joined({numbers, sprites}),
          .leastNumbers = least,
          .keys = {{Key::Effect, "effect", "", ValueType::Integer, -1, "How it flickers",
                    Refers::Nothing, kLightEffects},
                   {Key::Flare, "flare", "", ValueType::Integer, -1, "Draws a glare at the light"},
                   {Key::Corona, "corona", "", ValueType::Integer, -1, "Draws a wide halo"},
                   droppingQuotes(textKey(Key::Name, "name", "A light script", Refers::Script))},
          .example = example};
}

std::vector<StatementSpec> lightRows() {
  const Numbers shine = joined({rgb({"r", "g", "b"}, {0, 0, 0}, "Colour"),
                                {{"intensity", Unit::Plain, 0, "Multiplies the colour"}}});
  const Numbers radius{{"radius", Unit::Length, 0, "How far it reaches"}};
  const Numbers effect{{"effect", Unit::Choice, 0, "How it flickers", kLightEffects}};
  constexpr std::string_view kAim = "The game shines a spot away from this point";
  const Numbers aim{
      {"aimX", Unit::X, 0, kAim}, {"aimY", Unit::Y, 0, kAim}, {"aimZ", Unit::Z, 0, kAim}};
  const Numbers cones{{"inner", Unit::Cosine, 0, "Cosine of the bright cone's half-angle"},
                      {"outer", Unit::Cosine, 0, "Cosine of the whole cone's half-angle"}};
  return {
      lightRow("point", "Point light", positionAnd("The source", joined({shine, radius, effect})),
               7, "light point 0 0 3 255 214 170 1 14"),
      lightRow("spot", "Spot light",
               positionAnd("The source", joined({aim, shine, radius, cones, effect})), 12,
               "light spot 0 0 6 0 0 9 255 240 210 2 20 0.95 0.8"),
      lightRow("directional", "Sun", positionAnd("It shines from here towards the origin", shine),
               6, "light directional 40 30 80 255 244 214 0.9"),
  };
}

StatementSpec zoneRow() {
  constexpr std::size_t kEnvironmentNumbers = 17;
  const Numbers fog{{"fogDensity", Unit::Plain, 1, "How fast the fog thickens"},
                    {"fogStart", Unit::Length, 10, "Where the fog begins"},
                    {"fogEnd", Unit::Length, 100, "Where the fog may be total"}};
  const Numbers rest{{"ambientIntensity", Unit::Plain, 0.4F, "Multiplies the ambient colour"},
                     {"reverbMix", Unit::Fraction, 0, "Share of echo"},
                     {"reverbDecay", Unit::Seconds, 0, "Length of the echo"}};
  const Numbers environment =
      joined({rgb({"fogR", "fogG", "fogB"}, {179, 179, 204}, "Fog colour"), fog,
              rgb({"ambientR", "ambientG", "ambientB"}, {180, 180, 200}, "Ambient colour"), rest});
  return {.kind = Kind::Zone,
          .keyword = "zone",
          .label = "Zone",
          .words = {{"type", Refers::Nothing, kZoneTypes, true}},
          .numbers =
              cornersAnd(joined({{{"intensity", Unit::Plain, 1, "Strength of the zone's effect"}},
                                 needing(kEnvironmentNumbers, environment)})),
          .leastNumbers = 6,
          .keys = {textKey(Key::Name, "name", "The zone's name, and its script's", Refers::Script),
                   numberKey(Key::Gravity, "gravity", 18, "Downward acceleration"),
                   numberKey(Key::Jump, "jump", 9, "Upward speed of a jump"),
                   numberKey(Key::Terminal, "terminal", 60, "Fastest fall"),
                   numberKey(Key::WaterGravity, "water_gravity", 8, "Gravity in water"),
                   numberKey(Key::WaterDrag, "water_drag", 0.95F,
                             "Share of vertical speed kept each tick in water"),
                   numberKey(Key::SwimUp, "swim_up", 5, "Upward speed of a stroke"),
                   numberKey(Key::LadderSpeed, "ladder_speed", 6, "Climbing speed"),
                   numberKey(Key::FlyMult, "fly_mult", 1.5F, "Multiplies flying speed"),
                   {Key::GravityVector, "gravity_vector", "", ValueType::Vector, 0,
                    "Gravity in any direction"},
                   {Key::ApplyFog, "applyFog", "", ValueType::Integer, -1,
                    "Turns the line's fog on or off"},
                   {Key::ApplyAmbient, "applyAmbient", "", ValueType::Integer, -1,
                    "Turns the line's ambient light on or off"}},
          .example = "zone water -4 -4 0 4 4 3 1 name=zone"};
}

std::vector<StatementSpec> volumeRows() {
  constexpr std::string_view kArrival = "Where the eye arrives in the other world";
  const Numbers arrival = needing(9, {{"spawnX", Unit::Plain, 0, kArrival},
                                      {"spawnY", Unit::Plain, 0, kArrival},
                                      {"spawnZ", Unit::Plain, 0, kArrival}});
  constexpr std::string_view kBlows = "The way it blows";
  const Numbers wind{{"dirX", Unit::Plain, 0, kBlows},
                     {"dirY", Unit::Plain, 0, kBlows},
                     {"dirZ", Unit::Plain, 0, kBlows},
                     {"strength", Unit::Length, 0, "How far props sway; 0.2 to 0.5 is usual"},
                     {"frequency", Unit::Plain, 1, "How fast props sway"}};
  return {
      zoneRow(),
      {.kind = Kind::Portal,
       .keyword = "portal",
       .label = "Portal",
       .words = {{"world", Refers::World}},
       .numbers = cornersAnd(
           joined({arrival, {{"twoWay", Unit::Switch, 1, "The other world gets a way back"}}})),
       .leastNumbers = 6,
       .keys = {joining(
           9, {Key::Bidir, "bidir", "", ValueType::Switch, 0, "The other world gets a way back"})},
       .example = "portal NextWorld -2 -1 0 2 1 6 0 0 2 bidir"},
      {.kind = Kind::Trigger,
       .keyword = "trigger",
       .label = "Trigger",
       .words = {{"name", Refers::Script}},
       .numbers = cornersAnd({}),
       .leastNumbers = 6,
       .keys = {{Key::Once, "once", "", ValueType::Switch, 0, "Fires on the first entry alone"},
                numberKey(Key::Team, "team", 0, "The team it is for; 0 is all")},
       // The game leaves a solid cube at the first corner, so that corner lies inside the floor.
       .example = "trigger Trigger_EnterVolume -2 -2 -0.6 2 2 6"},
      {.kind = Kind::WindZone,
       .keyword = "WindZone",
       .label = "Wind zone",
       .numbers = cornersAnd(wind),
       .leastNumbers = 10,
       .example = "WindZone -10 -10 0 10 10 10 1 0 0 0.3 1"},
  };
}

StatementSpec meshRow(Kind kind, std::string_view keyword, std::string_view label,
                      std::string_view example) {
  return {.kind = kind,
          .keyword = keyword,
          .label = label,
          .words = {{"model", Refers::Model}},
          .numbers = positionAnd("The model's origin",
                                 {{"yaw", Unit::Degrees, 0, "Turn about the vertical"},
                                  {"scale", Unit::Plain, 1, "Multiplies the size"}}),
          .leastNumbers = 4,
          .keys = {joining(4, numberKey(Key::Scale, "scale", 1, "Multiplies the size")),
                   textKey(Key::Tex, "tex", "Replaces the model's texture", Refers::Texture),
                   textKey(Key::Material, "material", "A material in GameData/Materials",
                           Refers::Material),
                   textKey(Key::Anim, "anim", "The animation to play"),
                   textKey(Key::AnimFile, "animfile", "A file of animations"),
                   numberKey(Key::Speed, "speed", 1, "Multiplies the animation's speed"),
                   {Key::Wind, "wind", "", ValueType::Switch, 0, "Sways in a wind zone"}},
          .example = example};
}

StatementSpec particleEmitterRow() {
  constexpr std::string_view kFlies = "The way particles fly; up is 0 0 1";
  const Numbers settings =
      joined<NumberSpec>({{{"rate", Unit::Plain, 20, "Particles a second"},
                           {"life", Unit::Seconds, 1, "Seconds each lives"},
                           {"speed", Unit::Plain, 2, "Units a second"},
                           {"spread", Unit::Degrees, 12, "Half-angle of the cone"},
                           {"sizeStart", Unit::Length, 0.4F, "Size at birth"},
                           {"sizeEnd", Unit::Length, 0, "Size at death"}},
                          rgb({"r", "g", "b"}, {255, 180, 80}, "Colour at birth"),
                          rgb({"rEnd", "gEnd", "bEnd"}, {60, 20, 10}, "Colour at death"),
                          {{"gravity", Unit::Plain, 0, "Vertical acceleration"},
                           {"radius", Unit::Length, 0, "Radius of the source"},
                           {"dirX", Unit::Plain, 0, kFlies},
                           {"dirY", Unit::Plain, 1, kFlies},
                           {"dirZ", Unit::Plain, 0, kFlies},
                           {"yaw", Unit::Degrees, 0, "Turn about the vertical"}}});
  constexpr std::array kSettingKeys{
      Key::Rate,    Key::Life,   Key::Speed, Key::Spread, Key::SizeStart, Key::SizeEnd,
      Key::Red,     Key::Green,  Key::Blue,  Key::RedEnd, Key::GreenEnd,  Key::BlueEnd,
      Key::Gravity, Key::Radius, Key::DirX,  Key::DirY,   Key::DirZ,      Key::Yaw};
  Keys keys{textKey(Key::Tex, "tex", "The image of a particle", Refers::Texture)};
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const NumberSpec& setting = settings[index];
    keys.push_back(numberKey(kSettingKeys.at(index), setting.name, setting.fallback, setting.help));
  }
  return {
      .kind = Kind::ParticleEmitter,
      .keyword = "ParticleEmitter",
      .label = "Particle emitter",
      .reading = Reading::Settings,
      .words = {{"label"}},
      .numbers = positionAnd("The source", settings),
      .leastNumbers = 3,
      .keys = keys,
      .example = "ParticleEmitter fire 0 0 0.5 20 1 2 12 0.4 0 255 180 80 60 20 10 0 0 0 0 1 0"};
}

std::vector<StatementSpec> propRows() {
  return {
      meshRow(Kind::MeshStatic, "Mesh.Static", "Prop", "Mesh.Static Models/prop.glb 0 0 0 0"),
      meshRow(Kind::MeshSkeletal, "Mesh.Skeletal", "Animated prop",
              "Mesh.Skeletal Models/prop.glb 0 0 0 0"),
      {.kind = Kind::Door,
       .keyword = "door",
       .label = "Door",
       .reading = Reading::Door,
       .words = {{"model", Refers::Model}},
       .numbers =
           positionAnd("The model's origin",
                       {{"yaw", Unit::Degrees, 0, "Turn about the vertical"},
                        {"spare", Unit::Plain, 0, "Unused, but the game reads no key without it"}}),
       .leastNumbers = 4,
       .keys = {textKey(Key::DoorKey, "key", "The item that unlocks it"),
                textKey(Key::Anim, "anim", "The animation that opens it"),
                numberKey(Key::Locked, "locked", 0, "Not 0 is locked")},
       .example = "door Models/door.glb 0 0 -0.5 0 0"},
      particleEmitterRow(),
  };
}

std::vector<StatementSpec> levelRows() {
  const Numbers rules{{"gameType", Unit::Choice, 0, "The kind of game", kGameTypes},
                      {"maxPlayers", Unit::Count, 0, "Most players"},
                      {"respawnSeconds", Unit::Seconds, 0, "Wait after a death"},
                      {"timeLimitOn", Unit::Switch, 0, "The match ends after its minutes"},
                      {"minutes", Unit::Plain, 0, "Length of a match"},
                      {"scoreLimit", Unit::Count, 0, "The score that ends a match"},
                      {"friendlyFire", Unit::Switch, 0, "Team mates can hurt each other"}};
  const Numbers weather = joined<NumberSpec>(
      {{{"type", Unit::Choice, 0, "What falls", kWeathers},
        {"density", Unit::Plain, 0, "How much falls"},
        {"speed", Unit::Plain, 0, "How fast it falls"}},
       rgb({"r", "g", "b"}, {0, 0, 0}, "Colour"),
       {{"windX", Unit::Plain, 0, "Drift along x"}, {"windY", Unit::Plain, 0, "Drift along y"}}});
  return {
      {.kind = Kind::LevelInfo,
       .keyword = "levelinfo",
       .label = "Level info",
       .reading = Reading::Level,
       .words = {{"sky", Refers::SkyTexture}, {"skySides", Refers::SkyTexture}},
       .numbers = rules,
       .keys = {{Key::GameType, "gametype", "", ValueType::Text, 0, "Beats the first number",
                 Refers::Nothing, kGameTypes}},
       .example = "levelinfo 0 8 5 0 10 50 0"},
      {.kind = Kind::Particles,
       .keyword = "particles",
       .label = "Weather",
       .reading = Reading::Weather,
       .numbers = weather,
       .example = "particles 1 120 2 220 230 235 0.3 0.2"},
  };
}

}  // namespace

std::vector<StatementSpec> entityRows() {
  return joined({actorRows(), lightRows(), volumeRows(), propRows(), levelRows()});
}

}  // namespace oz::rows
