#include "state/findings/route_ghost.hpp"

#include "nav/route/route.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"

namespace oz::editor {

void seekWay(Editor& editor, const WayGoal& goal) {
  Followers& followers = *editor.followers;
  followers.wayRevision = editor.workspace.revision();
  const auto seek = [solids = currentSolids(editor), goal](JobControl& control) {
    const std::atomic<bool>& cancelled = control.cancelled();
    const nav::ReachPtr reach = nav::computeReach(solids, &cancelled);
    return std::visit(
        Overloaded{[&](WholeMission) { return nav::missionRoute(*reach, &cancelled); },
                   [&](ItemId item) { return nav::routeToItem(*reach, item, &cancelled); },
                   [&](Vec3 point) { return nav::routeToPoint(*reach, point, &cancelled); }},
        goal);
  };
  followers.way.cancel();
  followers.way.add(seek, editor.host.wake);
  say(editor, LogLevel::Note, "Looking for the way…");
}

Result<void> followWay(Editor& editor, bool wait) {
  Followers& followers = *editor.followers;
  std::optional<Result<play::Inputs>> way =
      wait ? followers.way.waitFor() : followers.way.takeIfDone();
  if (!way) return {};
  if (!*way) return way->error();
  if (followers.wayRevision != editor.workspace.revision())
    return Error{"The world changed while the way was sought: ask again"};
  cancelDrag(editor);
  startPlay(editor);
  editor.play->session.playGhost(**std::move(way));
  return {};
}

}  // namespace oz::editor
