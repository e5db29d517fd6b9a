// Pickups, and the hotbar.

#include <algorithm>

#include "play/game/referee/referee.hpp"

namespace oz::play {
namespace {

constexpr float kVialAmount = 25;
constexpr float kMedkitAmount = 50;
constexpr float kCrystalEnergy = 111;
constexpr float kFullMana = 100;
constexpr std::size_t kMostWaitingWeapons = 64;

void addMana(NamedStats& stats) {
  stats["mana"] = std::min(stats["mana"] + kVialAmount, kFullMana);
}

}  // namespace

void Referee::updatePickups() {
  for (PickupState& pickup : game_.visit.pickups) {
    if (pickup.respawnTicks > 0 && --pickup.respawnTicks == 0) pickup.present = true;
    if (!pickup.present || !touches(boxAround(pickup.position, kPickupHalfSize), game_.player.body))
      continue;
    pickup.present = false;
    pickup.respawnTicks = ticksIn(pickup.respawnSeconds);
    collect(pickup);
  }
}

void Referee::collect(const PickupState& pickup) {
  Gear& gear = game_.gear;
  const PickupType& type = game_.level->definitions->pickup(pickup.type);
  switch (type.effect) {
    case PickupEffect::Nothing:
      break;
    case PickupEffect::Health:
      changeStat({"health", Arithmetic::Add, kVialAmount});
      break;
    case PickupEffect::Mana:
      addMana(game_.stats);
      break;
    case PickupEffect::Energy:
      changeStat({"psychic_energy", Arithmetic::Add, kCrystalEnergy});
      break;
    case PickupEffect::Coin:
      ++gear.coins;
      break;
    case PickupEffect::Backpack:
      ++gear.backpack[pickup.type];
      break;
    case PickupEffect::Hotbar:
      putInHotbar(pickup.type);
      break;
    case PickupEffect::Equipment:
      gear.defenseBySlot[type.equipSlot] = type.defense;
      break;
  }
  log({.text = "Picked up " + pickup.type, .item = pickup.item});
  show("Collected: " + pickup.type);
  raise({game_.level->scripts->find(pickup.type), pickup.item}, ScriptEvent::PickupCollect);
  countTarget("collect", pickup.type);
}

void Referee::putInHotbar(const std::string& name) {
  Gear& gear = game_.gear;
  const std::optional<WeaponType>& weapon = game_.level->definitions->pickup(name).weapon;
  auto* const slot = std::ranges::find(gear.hotbar, std::string{}, &HotbarSlot::name);
  if (slot != gear.hotbar.end()) {
    *slot = {name, weapon, weapon ? weapon->magazine : 0};
  } else if (weapon && gear.waiting.size() < kMostWaitingWeapons) {
    gear.waiting.push_back(name);
  } else {
    warnOnce({.text = "The hotbar is full, so " + name + " is lost"});
  }
}

bool Referee::raiseInHand(ScriptEvent event) {
  HotbarSlot& slot = game_.gear.hotbar[game_.gear.selected];
  return !slot.name.empty() &&
         raise({game_.level->scripts->find(slot.name), ItemId::None, &slot.instance}, event);
}

void Referee::updateHand(const Controls& controls) {
  Gear& gear = game_.gear;
  const int wanted = std::clamp(controls.slot.value_or(gear.selected), 0, kHotbarSlots - 1);
  if (wanted != gear.selected) {
    raiseInHand(ScriptEvent::Unequip);
    gear.selected = wanted;
    gear.reloadTicks = 0;
    if (const std::optional<WeaponType>& weapon = gear.inHand().weapon)
      playSound(weapon->sounds.equip);
    raiseInHand(ScriptEvent::Equip);
  }
  if (!std::exchange(gear.useHeld, controls.use) && controls.use) useItem();
}

void Referee::useItem() {
  Gear& gear = game_.gear;
  const std::string name = gear.inHand().name;
  // Where the root lacks the game's own scripts, we do what they do.
  const bool isBuiltIn =
      (name == "Medkit" || name == "ManaTonic") && !game_.level->scripts->find(name);
  if (isBuiltIn && name == "Medkit") changeStat({"health", Arithmetic::Add, kMedkitAmount});
  if (isBuiltIn && name == "ManaTonic") addMana(game_.stats);
  if (!isBuiltIn && !raiseInHand(ScriptEvent::Use)) return;
  log({.text = "Used up " + name});
  gear.hotbar[gear.selected] = {};
  if (gear.waiting.empty()) return;
  const std::string next = gear.waiting.front();
  gear.waiting.erase(gear.waiting.begin());
  putInHotbar(next);
}

}  // namespace oz::play
