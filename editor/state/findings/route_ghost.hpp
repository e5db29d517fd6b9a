#pragma once

#include <variant>

#include "state/editor.hpp"

// "Show the way": a route is sought off the UI thread, and a ghost then plays it.
namespace oz::editor {

struct WholeMission {};
struct IntoTrap {
  Vec3 place{0};
};
struct OffEdge {
  Vec3 place{0};
};
using WayGoal = std::variant<WholeMission, ItemId, Vec3, IntoTrap, OffEdge>;

// What a ghost can show of the finding, if anything.
std::optional<WayGoal> witnessOf(const check::Finding& finding);

void seekWay(Editor& editor, const WayGoal& goal);
// Starts the ghost once the route is there, or says why there is none. A script waits for it.
Result<void> followWay(Editor& editor, bool wait);

}  // namespace oz::editor
