#include "check/route_pass.hpp"

#include <algorithm>
#include <array>

#include "check/notes.hpp"
#include "check/route_rules.hpp"
#include "check/rules.hpp"

namespace oz::check {
namespace {

constexpr std::array kRouteRules{
    Rule{"unreachable", Severity::Warning, "Out of the player's reach",
         "No route from the spawn gets to this pickup, NPC, trigger or portal, with any jump that "
         "the game allows. The message says where a route comes nearest, and by how much it "
         "misses."},
    Rule{
        "no-way-back", Severity::Warning, "A place with no way out",
        "The player can get here, and from here cannot reach a portal; in a world without one, the "
        "spawn. Add steps of 0.9 or a ladder zone. Nobody can jump while standing in water."},
    Rule{"world-leak", Severity::Warning, "An open edge",
         "The player can step off here with nothing below, and the game has no kill plane. A "
         "running "
         "jump with a crouch takes 3.89, so make the boundary 4 higher than any floor near it."},
    Rule{"portal-arrival", Severity::Warning, "An arrival in rock or over nothing",
         "A portal's arrival point is the eye, so the feet are 2 lower, and the game does not lift "
         "them out of a solid. Write the floor's height plus 2."},
    Rule{"objective-short", Severity::Warning, "Too few targets for an objective",
         "An objective counts only NPCs or pickups whose type is exactly its target. The world has "
         "fewer within the player's reach than the count. Add some, or lower the count."},
    Rule{
        "terrain-cliff", Severity::Warning, "A cliff in a heightmap",
        "A heightmap holds the player up but has no sides: a steep slope is walked up, and a cliff "
        "is walked through. Keep its relief gentle, and build real height from boxes."},
    Rule{
        "boundary-tall", Severity::Info, "A boundary that hides the sky",
        "A ring of walls more than 24 high turns an outdoor map into a courtyard. A ridge of about "
        "12 holds the player and keeps the sky."},
    Rule{"spawn-view", Severity::Info, "A spawn with nothing to see",
         "A spawn in the middle of a plateau opens on a floor, and one before a wall on the wall. "
         "Put it at the edge of a height, facing the map."},
};

// A rise's shapes are its faces, and a trap's are its spaces: both begin on the floor concerned.
bool isMetByPlayer(const nav::Reach& reach, const Finding& finding) {
  constexpr float kFloorSlack = 0.3F;
  const float margin = finding.rule == "step-rise" ? reach.map.profile().bodyWidth : 0;
  return finding.shapes.empty() ||
         std::any_of(finding.shapes.begin(), finding.shapes.end(), [&](const Aabb& shape) {
           return reach.reaches(nav::footprint(shape).grown(margin).between(
               shape.min.z - kFloorSlack, shape.min.z + reach.map.profile().stepHeight / 2));
         });
}

void demoteUnmet(const nav::Reach& reach, std::vector<FindingPtr>& findings) {
  if (!unfollowedMoves(reach.map.course().solids()).empty()) return;
  for (FindingPtr& finding : findings) {
    const bool onFoot = finding->rule == "step-rise" || finding->rule == "headroom-trap";
    if (!onFoot || finding->severity != Severity::Warning || isMetByPlayer(reach, *finding))
      continue;
    Finding demoted = *finding;
    demoted.severity = Severity::Info;
    demoted.message += ". No player gets here";
    finding = std::make_shared<Finding>(std::move(demoted));
  }
}

}  // namespace

std::span<const Rule> routeRuleTable() {
  return kRouteRules;
}

std::shared_ptr<const nav::Reach> checkRoutes(const World& world, const Solids& solids,
                                              std::vector<FindingPtr>& findings,
                                              const std::atomic<bool>& cancelled) {
  nav::ReachPtr reach = nav::computeReach(solids, &cancelled);
  if (cancelled) return nullptr;
  std::vector<Finding> added;
  checkArrivals(solids, added);
  if (!reach->complete) {
    Notes{world, ItemId::None, added}.warn(
        "check-incomplete",
        "The world has too many floors to work out routes, so nothing is known of what the player "
        "can reach, or of open edges");
  } else {
    checkObjectiveTargets(*reach, added);
    checkOutdoorCraft(*reach, added);
  }
  // Without a floor under the spawn, that is the one thing to fix.
  if (reach->complete && reach->start) {
    nav::Budget budget{&cancelled, nav::unitsFor(solids)};
    checkLeaks(*reach, budget, added);
    if (budget.isSpent()) {
      Notes{world, ItemId::None, added}.warn(
          "check-incomplete", "The world has too many floors to look at all their edges for leaks");
    }
    checkAccess(*reach, findings, budget, added);
    if (world.playerStart()) demoteUnmet(*reach, findings);
  }
  for (Finding& finding : added) findings.push_back(std::make_shared<Finding>(std::move(finding)));
  return reach;
}

}  // namespace oz::check
