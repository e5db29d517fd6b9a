#pragma once

#include <vector>

#include "check/finding.hpp"
#include "nav/reach.hpp"

// The families of rules that read where the player can get.
namespace oz::check {

// `unreachable` and `no-way-back`. `known` are the findings of the earlier passes.
void checkAccess(const nav::Reach& reach, std::span<const FindingPtr> known, nav::Budget& budget,
                 std::vector<Finding>& findings);
// What the proof has found between the player and the end.
void checkProgress(const nav::Reach& reach, std::vector<Finding>& findings);
void checkLeaks(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings);
void checkFloorSlots(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings);
void checkArrivals(const nav::Reach& reach, std::vector<Finding>& findings);
// `terrain-cliff`, `boundary-tall` and `spawn-view`.
void checkOutdoorCraft(const nav::Reach& reach, std::vector<Finding>& findings);
void checkViewCost(const nav::Reach& reach, const std::atomic<bool>& cancelled,
                   std::vector<Finding>& findings);

// Makes the finding an info and says why, if the world's heightmap is not at hand.
void doubtWithoutTerrain(Finding& finding, const Solids& solids);

// Whether somebody who holds forward goes in here and does not get out again.
bool catchesWalker(const play::Course& course, const Aabb& opening);

}  // namespace oz::check
