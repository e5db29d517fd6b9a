#pragma once

#include <atomic>
#include <string>

#include "nav/reach.hpp"
#include "play/player/inputs.hpp"

// Routes are key presses that have been played on the exact tick. They may take a second on a
// large world, so the editor calls them off its own thread. A failure says why, and where.
namespace oz::nav {

struct RouteOptions {
  std::optional<PlayerStart> from;  // none means the spawn
  bool throughPortals = false;      // for a player whom no portal takes away
  const std::atomic<bool>* cancelled = nullptr;
};

// Until the item is taken, met or entered. For a brush, onto it; for anything else, to its place.
Result<play::Inputs> routeToItem(const Reach& reach, ItemId item, const RouteOptions& options = {});

// To the floor at or under the point.
Result<play::Inputs> routeToPoint(const Reach& reach, Vec3 point, const RouteOptions& options = {});

// From the spawn to as many targets as each objective needs, and then into an exit.
Result<play::Inputs> missionRoute(const Reach& reach, const std::atomic<bool>* cancelled = nullptr);

}  // namespace oz::nav
