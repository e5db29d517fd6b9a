#pragma once

#include "assets/definitions.hpp"
#include "assets/models/model.hpp"

// Our own shapes for NPCs and pickups, where the game root has no art for them.
namespace oz {

enum class Figure : std::uint8_t {
  // These stand on the origin, and face -y.
  Walker,
  Skaarj,
  Brute,
  Floater,
  Stranger,
  // These are centred on it.
  HealthVial,
  ManaVial,
  Medkit,
  Crystal,
  Coin,
  Key,
  Crate,
  Gun,
  Blade,
  Shield,
  Token,
  Card,  // a unit square that faces -y, for an image
};

Figure figureOf(const NpcType& type);
Figure figureOf(std::string_view name, const PickupType& type);

// A part whose colour is over 1 shines by itself.
Model modelOf(Figure figure);

}  // namespace oz
