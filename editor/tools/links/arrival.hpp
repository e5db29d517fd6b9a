#pragma once

#include "collision/solids.hpp"
#include "state/editor.hpp"

// Choosing where a portal's player arrives, by pointing into the other world.
namespace oz::editor {

struct ArrivalPick {
  Solids other;
  View view;
  std::optional<DVec3> feet;
};

// For the selected portal. It looks at the present arrival, or else at the other world's start.
Result<ArrivalPick> beginArrivalPick(const Editor& editor);
void lookFromAbove(ArrivalPick& pick);

// The floor that is seen at the pixel, as the player's feet meet it.
std::optional<DVec3> floorAtPixel(const ArrivalPick& pick, Vec2 pixel);
// Why a player could not arrive there; empty if they can.
std::string_view faultOfArrival(const ArrivalPick& pick, DVec3 feet);

// On the selected portals.
Result<void> setArrival(Change& draft, const World& world, DVec3 feet);

}  // namespace oz::editor
