#pragma once

#include "nav/proof/neighbours.hpp"
#include "nav/proof/planner.hpp"
#include "nav/reach.hpp"

// What an explorer's findings mean.
namespace oz::nav {

// Unless an ordinary player does everything without them.
void addLongShotsIfNeeded(Explorer& explorer);

// Fills in who gets where, and where they are held.
void markFloors(Reach& reach, Explorer& explorer, const Planner& planner, Budget& budget);
// Fills in the ruling, and the snags behind it.
void judge(Reach& reach, Explorer& explorer, const Planner& planner, Budget& budget);

// What becomes of a player who comes in by an entry.
enum class Fate : std::uint8_t {
  Fine,
  InRock,
  OverNothing,
  ShutIn,         // where one who starts at the spawn gets on
  WorldIsBroken,  // nobody gets to its exit
};
Fate fateOf(Explorer& explorer, const Planner& planner, std::size_t entry);
// In the world that the way leads to, as it is saved. Fine if that is missing, or too tangled.
Fate fateBeyond(const Assets& assets, const Passageway& way);
// "inside a solid"
std::string_view describe(Fate fate);

// Why nobody gets there: a gate, a portal in the way, or the nearest miss.
struct Excuse {
  std::string text;  // empty if the player gets nowhere near
  std::optional<Aabb> shape;
  ItemId item = ItemId::None;
  bool isMiss = false;
};
Excuse excuseFor(const Reach& reach, const Aabb& goal, Budget& budget);
std::vector<ClosedWay> closedWaysOf(const Reach& reach, Explorer& explorer);

}  // namespace oz::nav
