#include "state/route_ghost.hpp"

#include "nav/route/route.hpp"
#include "state/background.hpp"
#include "state/play_test.hpp"

namespace oz::editor {

void seekWay(Editor& editor, const WayGoal& goal) {
  Background& background = *editor.background;
  background.wayRevision = editor.workspace.revision();
  const auto seek = [solids = currentSolids(editor), goal](JobControl& control) {
    const std::atomic<bool>& cancelled = control.cancelled();
    const nav::ReachPtr reach = nav::computeReach(solids, &cancelled);
    const nav::RouteOptions options{.cancelled = &cancelled};
    return std::visit(
        Overloaded{[&](WholeMission) { return nav::missionRoute(*reach, &cancelled); },
                   [&](ItemId item) { return nav::routeToItem(*reach, item, options); },
                   [&](Vec3 point) { return nav::routeToPoint(*reach, point, options); }},
        goal);
  };
  background.way.cancel();
  background.way.add(seek, editor.host.wake);
  say(editor, Level::Note, "Looking for the way…");
}

Result<void> followWay(Editor& editor, bool wait) {
  Background& background = *editor.background;
  std::optional<Result<play::Inputs>> way =
      wait ? background.way.waitFor() : background.way.takeIfDone();
  if (!way) return {};
  if (!*way) return way->error();
  if (background.wayRevision != editor.workspace.revision())
    return Error{"The world changed while the way was sought: ask again"};
  cancelDrag(editor);
  startPlay(editor);
  editor.play->session.playGhost(**std::move(way));
  return {};
}

}  // namespace oz::editor
