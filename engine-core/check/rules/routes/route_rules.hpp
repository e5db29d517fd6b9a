#pragma once

#include <vector>

#include "check/finding.hpp"
#include "nav/reach.hpp"

// The families of rules that read where the player can get.
namespace oz::check {

// `unreachable` and `no-way-back`. `known` are the findings of the earlier passes.
void checkAccess(const nav::Reach& reach, std::span<const FindingPtr> known, nav::Budget& budget,
                 std::vector<Finding>& findings);
void checkObjectiveTargets(const nav::Reach& reach, std::vector<Finding>& findings);
void checkLeaks(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings);
void checkFloorSlots(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings);
void checkArrivals(const Solids& solids, std::vector<Finding>& findings);
// `terrain-cliff`, `boundary-tall` and `spawn-view`.
void checkOutdoorCraft(const nav::Reach& reach, std::vector<Finding>& findings);
void checkViewCost(const nav::Reach& reach, const std::atomic<bool>& cancelled,
                   std::vector<Finding>& findings);

// What the world has that can move the player in ways that routes do not follow; empty if nothing.
std::string_view unfollowedMoves(const Solids& solids);

// The world has a heightmap whose image does not load here, though it may in the game.
bool lacksTerrain(const Solids& solids);
inline constexpr std::string_view kLackingTerrain = "heightmap, whose image is not at hand";

// Makes the finding an info and says why, unless `doubt` is empty.
void addDoubt(Finding& finding, std::string_view doubt);

}  // namespace oz::check
