#include "assets/definitions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "assets/scripts.hpp"
#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr int kMostShotsAtOnce = 64;
constexpr float kPickupModelScale = 1.5F;
constexpr auto kPickupScriptTypes =
    std::to_array<std::string_view>({"pickup", "weapon", "consumable", "armor", "upgrade"});
constexpr auto kEquipSlots = std::to_array<std::string_view>(
    {"armor", "helmet", "boots", "legs", "jewelry1", "jewelry2", "accessory1", "accessory2"});
constexpr auto kNpcNumberKeys = std::to_array<std::string_view>(
    {"speed", "aggroRange", "attackRange", "damage", "maxHealth", "hover_amplitude", "hover_speed",
     "model_scale", "model_y_offset", "anim_speed"});
constexpr auto kYesWords = std::to_array<std::string_view>({"1", "true", "True", "yes"});

// The game's table of items, which no file defines.
struct BuiltInItem {
  std::string_view name;
  PickupEffect effect;
  float respawnSeconds;
};
constexpr std::array kBuiltInItems{BuiltInItem{"HealthVial", PickupEffect::Health, 30},
                                   BuiltInItem{"ManaVial", PickupEffect::Mana, 30},
                                   BuiltInItem{"EnergyCrystal", PickupEffect::Energy, 25},
                                   BuiltInItem{"Coin", PickupEffect::Coin, 0},
                                   BuiltInItem{"Ammo", PickupEffect::Backpack, 20},
                                   BuiltInItem{"Powerup", PickupEffect::Backpack, 60},
                                   BuiltInItem{"Key", PickupEffect::Backpack, 0},
                                   BuiltInItem{"PistonPart", PickupEffect::Backpack, 60}};

std::map<std::string, PickupType, std::less<>> builtInPickups() {
  const auto held = [](const WeaponType& weapon) {
    return PickupType{PickupEffect::Hotbar, {}, weapon};
  };
  const auto blade = [&](float damage, float seconds, float reach, float stamina) {
    return held(
        {.damage = damage, .secondsBetweenUses = seconds, .reach = reach, .staminaCost = stamina});
  };
  std::map<std::string, PickupType, std::less<>> types{
      {"Medkit", {PickupEffect::Hotbar, 30}},
      {"ManaTonic", {PickupEffect::Hotbar, 30}},
      {"pistol_01", held({14, 0.28F, 55, 2, 15, 1.4F, 0.7F})},
      {"rifle_01", held({20, 0.12F, 70, 2.4F, 30, 1.9F, 1.2F})},
      {"shotgun_01", held({9, 0.85F, 55, 1.2F, 6, 1.8F, 2, 8})},
      {"smg_01", held({10, 0.075F, 62, 1.8F, 32, 2.25F, 2.6F})},
      {"automag", held({15, 0.4F, 20, 2, 12, 2, 0})},
      {"flux_carbine", held({18, 0.18F, 24, 2.5F, 24, 1.6F, 2})},
      {"etheral_waver", blade(55, 0.7F, 3.5F, 18)},
      {"selenite_blade", blade(40, 0.8F, 3, 15)}};
  for (const BuiltInItem& item : kBuiltInItems)
    types[std::string{item.name}] = {item.effect, item.respawnSeconds};
  return types;
}

std::optional<float> sensibleNumber(std::string_view text) {
  const std::optional<LeadingNumber> number = leadingNumber(text);
  if (!number || !std::isfinite(number->value)) return std::nullopt;
  return std::clamp(number->value, -limits::kCoordinate, limits::kCoordinate);
}

// As a path from the root: `written` itself, or else the file of that name beside `owner`.
std::string besideOrFromRoot(const Assets& assets, const Path& owner, std::string_view written) {
  written = unquoted(written);
  const std::optional<Path>& root = assets.place().root;
  if (written.empty() || !root || fileFromRoot(assets, written)) return std::string{written};
  const Path beside = (owner.parent_path() / pathFromText(written)).lexically_normal();
  return assets.stamp(beside) ? beside.lexically_relative(*root).generic_string()
                              : std::string{written};
}

std::optional<Path> artFile(const Assets& assets, const Path& owner, std::string_view written) {
  return fileFromRoot(assets, besideOrFromRoot(assets, owner, written));
}

using NpcSettings = std::map<std::string, std::string, std::less<>>;

NpcSettings readNpcSettings(const Assets& assets, const Path& file,
                            std::vector<DefinitionFault>& faults) {
  NpcSettings settings;
  const std::string text = asUtf8(assets.read(file).value_or(""));
  for (const NpcSetting& setting : npcSettingsIn(text)) {
    settings[std::string{setting.key}] = setting.value;
    if (setting.crashesGame) faults.push_back({file, setting.line, std::string{setting.key}});
  }
  return settings;
}

// Its sprite and scream are by default files that are named like it.
NpcType withNpcArt(const Assets& assets, NpcType type, NpcSettings& settings) {
  const std::string stem = "GameData/Pawn/Pawns/" + type.name;
  type.look.model = artFile(assets, type.file, settings["model_path"]);
  type.look.texture = artFile(assets, type.file, settings["model_texture"]);
  const std::string& sprite = settings["sprite_path"];
  type.look.image = artFile(assets, type.file, sprite.empty() ? stem + ".png" : sprite);
  type.scream = settings["scream_path"];
  for (const char* extension : {".wav", ".mp3"}) {
    if (type.scream.empty() && fileFromRoot(assets, stem + extension))
      type.scream = stem + extension;
  }
  return type;
}

void readNpcTypes(const Assets& assets, Definitions& definitions) {
  const std::optional<Path>& root = assets.place().root;
  for (const Path& file :
       root ? filesUnder(assets, npcTypesFolderOf(*root), {".cfg"}, 1) : std::vector<Path>{}) {
    NpcSettings settings = readNpcSettings(assets, file, definitions.faults);
    NpcType type{
        .name = settings["name"], .floats = isAmong(kYesWords, settings["hover"]), .file = file};
    if (type.name.empty() || definitions.npc(type.name)) continue;
    const auto take = [&](const char* key, float& value) {
      value = sensibleNumber(settings[key]).value_or(value);
    };
    take("maxHealth", type.health);
    take("speed", type.speed);
    take("aggroRange", type.noticeRange);
    take("attackRange", type.strikeRange);
    take("damage", type.damage);
    take("model_scale", type.look.scale);
    take("model_y_offset", type.look.lift);
    type.health = std::trunc(type.health);
    definitions.npcs.push_back(withNpcArt(assets, std::move(type), settings));
  }
  for (const NpcType& type :
       {NpcType{"Walker", 100, 3.8F, 6, 1.5F, 10}, NpcType{"Skaarj", 150, 5.2F, 10, 2, 20},
        NpcType{"Brute", 250, 2.8F, 4, 1.5F, 30}, NpcType{"Floater", 80, 4.4F, 8, 3, 15, true}}) {
    NpcSettings none;
    if (!definitions.npc(type.name)) definitions.npcs.push_back(withNpcArt(assets, type, none));
  }
}

std::optional<float> statNumber(const Script& script, std::string_view key) {
  const ScriptValue* value = script.stat(key);
  return value && value->number ? sensibleNumber(value->text) : std::nullopt;
}

WeaponType weaponIn(const Assets& assets, const ScriptFile& file) {
  WeaponType weapon;
  const auto take = [&](std::string_view key, float& value) {
    value = statNumber(file.script, key).value_or(value);
  };
  const auto sound = [&](std::string_view key) {
    return besideOrFromRoot(assets, file.path, file.script.statText(key));
  };
  take("damage", weapon.damage);
  take("fire_rate", weapon.secondsBetweenUses);
  take("projectile_speed", weapon.shotSpeed);
  take("projectile_lifetime", weapon.shotSeconds);
  take("reload_time", weapon.reloadSeconds);
  take("spread", weapon.spreadDegrees);
  take("reach", weapon.reach);
  take("stamina_cost", weapon.staminaCost);
  const bool isMelee = weapon.reach > 0;
  if (isMelee) take("swing_speed", weapon.secondsBetweenUses);
  weapon.magazine =
      isMelee ? 0 : std::max(0, truncated(statNumber(file.script, "magazine").value_or(0)));
  weapon.shotCount = std::clamp(truncated(statNumber(file.script, "projectile_count").value_or(1)),
                                1, kMostShotsAtOnce);
  weapon.sounds = {sound(isMelee ? "swing_sound" : "fire_sound"), sound("hit_sound"),
                   sound("reload_sound"), sound("equip_sound")};
  return weapon;
}

PickupEffect effectOfPickup(const Script& script) {
  for (const std::string_view name :
       {std::string_view{script.name}, script.statText("pickup_category")}) {
    for (const BuiltInItem& item : kBuiltInItems) {
      if (equalsIgnoringCase(item.name, name)) return item.effect;
    }
  }
  if (statNumber(script, "item_id").value_or(0) > 0) return PickupEffect::Backpack;
  if (script.type == "pickup") return PickupEffect::Nothing;
  const bool isWorn = script.type == "armor" || script.type == "upgrade";
  return isWorn && isAmong(kEquipSlots, script.statText("equip_slot")) ? PickupEffect::Equipment
                                                                       : PickupEffect::Hotbar;
}

PickupType pickupIn(const Assets& assets, const ScriptFile& file) {
  const Script& script = file.script;
  const auto art = [&](std::string_view key) {
    const ScriptValue* value = script.field(key);
    return value ? artFile(assets, file.path, value->text) : std::nullopt;
  };
  const ScriptValue* icon = script.field("icon");
  return {effectOfPickup(script),
          statNumber(script, "respawn_time"),
          script.type == "weapon" ? std::optional{weaponIn(assets, file)} : std::nullopt,
          std::string{script.statText("equip_slot")},
          statNumber(script, "defense").value_or(0),
          {art("mesh"), art("texture"), icon ? fileFromRoot(assets, icon->text) : std::nullopt,
           kPickupModelScale * statNumber(script, "mesh_scale").value_or(1)}};
}

Definitions readDefinitions(const Assets& assets) {
  Definitions definitions;
  readNpcTypes(assets, definitions);
  const Scripts& scripts = scriptsOf(assets);
  for (const ScriptFile& file : scripts.files()) {
    if (!file.script.loads || !isAmong(kPickupScriptTypes, file.script.type)) continue;
    definitions.pickups.emplace(file.script.name, pickupIn(assets, file));
  }
  definitions.pickups.merge(builtInPickups());
  if (const ScriptFile* player = scripts.find("Player");
      player && player->script.stat("starting_weapon")) {
    definitions.startingWeapon = unquoted(player->script.statText("starting_weapon"));
  }
  return definitions;
}

}  // namespace

std::vector<NpcSetting> npcSettingsIn(std::string_view text) {
  std::vector<NpcSetting> settings;
  int number = 0;
  for (const std::string_view whole : split(text, '\n')) {
    ++number;
    const std::string_view line = trim(whole);
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || line.starts_with('#') || line.starts_with(';'))
      continue;
    NpcSetting setting{trim(line.substr(0, equals)), trim(line.substr(equals + 1)), number};
    setting.wantsNumber = isAmong(kNpcNumberKeys, setting.key);
    setting.crashesGame = setting.wantsNumber && !sensibleNumber(setting.value);
    settings.push_back(setting);
  }
  return settings;
}

const NpcType* Definitions::npc(std::string_view name) const {
  const auto found = std::ranges::find_if(
      npcs, [&](const NpcType& type) { return equalsIgnoringCase(type.name, name); });
  return found == npcs.end() ? nullptr : &*found;
}

const PickupType& Definitions::pickup(std::string_view name) const {
  static const PickupType unknown;
  const auto found = pickups.find(name);
  return found == pickups.end() ? unknown : found->second;
}

const Definitions& definitionsOf(const Assets& assets) {
  return assets.remember<Definitions>("definitions", [&] { return readDefinitions(assets); });
}

std::optional<Path> fileFromRoot(const Assets& assets, std::string_view written) {
  const WorldPlace& place = assets.place();
  if (const std::string own = worldFolderFromRoot(place);
      !place.folder.empty() && written.starts_with(own)) {
    const Path file = (place.folder / pathFromText(written.substr(own.size()))).lexically_normal();
    if (assets.stamp(file)) return file;
  }
  std::optional<Path> file = assets.resolve(written, PathUse::Sky);
  const bool isFromRoot =
      !place.root || file == (*place.root / pathFromText(written)).lexically_normal();
  return isFromRoot ? file : std::nullopt;
}

std::string worldFolderFromRoot(const WorldPlace& place) {
  return "GameData/Worlds/" + place.name() + "/";
}

}  // namespace oz
