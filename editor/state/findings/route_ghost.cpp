#include "state/findings/route_ghost.hpp"

#include "nav/route/route.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"

namespace oz::editor {

std::optional<WayGoal> witnessOf(const check::Finding& finding) {
  const std::string_view rule = finding.rule;
  if (rule == "teleport-target" && finding.place.item != ItemId::None) return finding.place.item;
  if (!finding.at) return std::nullopt;
  if (rule == "world-leak") return OffEdge{*finding.at};
  if (rule == "no-way-back" || rule == "softlock") return IntoTrap{*finding.at};
  if (rule == "needs-trick") return WholeMission{};
  if (rule == "floor-slot") return *finding.at;
  return std::nullopt;
}

void seekWay(Editor& editor, const WayGoal& goal) {
  Followers& followers = *editor.followers;
  followers.wayRevision = editor.workspace.revision();
  const auto seek = [solids = currentSolids(editor), goal](JobControl& control) {
    const std::atomic<bool>& cancelled = control.cancelled();
    const nav::ReachPtr reach = nav::computeReach(solids, &cancelled);
    return std::visit(
        Overloaded{[&](WholeMission) { return nav::missionRoute(*reach, &cancelled); },
                   [&](ItemId item) { return nav::routeToItem(*reach, item, &cancelled); },
                   [&](IntoTrap trap) { return nav::routeToTrap(*reach, trap.place, &cancelled); },
                   [&](OffEdge edge) { return nav::routeOffEdge(*reach, edge.place, &cancelled); },
                   [&](Vec3 point) { return nav::routeToPoint(*reach, point, &cancelled); }},
        goal);
  };
  followers.way.cancel();
  followers.way.add(seek, editor.host.wake);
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
