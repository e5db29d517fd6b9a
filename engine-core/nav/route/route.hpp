#pragma once

#include <atomic>
#include <string>

#include "nav/reach.hpp"
#include "play/player/inputs.hpp"

// Routes are key presses that have been played on the real game. They may take a second on a large
// world, so the editor calls them off its own thread. A failure says why, and where.
namespace oz::nav {

using Cancelled = const std::atomic<bool>*;

// Until the item is taken, met or entered. For a brush, onto it; for anything else, to its place.
Result<play::Inputs> routeToItem(const Reach& reach, ItemId item, Cancelled cancelled = nullptr);

// To the floor at or under the point.
Result<play::Inputs> routeToPoint(const Reach& reach, Vec3 point, Cancelled cancelled = nullptr);

// The same, arriving with no way on: before the lever, say, and not after it.
Result<play::Inputs> routeToTrap(const Reach& reach, Vec3 point, Cancelled cancelled = nullptr);

// To the open edge at the point, and off it.
Result<play::Inputs> routeOffEdge(const Reach& reach, Vec3 point, Cancelled cancelled = nullptr);

// From the spawn through every objective into an exit. There is one if the ruling is finishable.
Result<play::Inputs> missionRoute(const Reach& reach, Cancelled cancelled = nullptr);

}  // namespace oz::nav
