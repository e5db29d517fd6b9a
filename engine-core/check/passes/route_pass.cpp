#include "check/passes/route_pass.hpp"

#include <algorithm>

#include "check/line_findings.hpp"
#include "check/rules/routes/route_rules.hpp"

namespace oz::check {
namespace {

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
  if (nav::lacksTerrain(reach.map.course().solids())) return;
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

std::shared_ptr<const nav::Reach> checkRoutes(const World& world, const Solids& solids,
                                              std::vector<FindingPtr>& findings,
                                              const std::atomic<bool>& cancelled) {
  nav::ReachPtr reach = nav::computeReach(solids, &cancelled);
  if (cancelled) return nullptr;
  std::vector<Finding> added;
  checkArrivals(*reach, added);
  checkViewCost(*reach, cancelled, added);
  if (!reach->complete) {
    LineFindings{world, ItemId::None, added}.warn(
        "check-incomplete",
        "The world has too many floors to work out routes, so nothing is known of what the player "
        "can reach, or of open edges");
  } else {
    checkProgress(*reach, added);
    checkOutdoorCraft(*reach, added);
  }
  // Without a floor under the spawn, that is the one thing to fix.
  if (reach->complete && reach->hasStart) {
    nav::Budget budget{&cancelled, nav::unitsFor(solids)};
    checkLeaks(*reach, budget, added);
    if (budget.isSpent()) {
      LineFindings{world, ItemId::None, added}.warn(
          "check-incomplete", "The world has too many floors to look at all their edges for leaks");
    }
    checkAccess(*reach, findings, budget, added);
    checkFloorSlots(*reach, budget, added);
    if (world.playerStart()) demoteUnmet(*reach, findings);
  }
  for (Finding& finding : added) findings.push_back(std::make_shared<Finding>(std::move(finding)));
  return reach;
}

}  // namespace oz::check
