// Whether any view that the player can have is over the game's budget of draw calls.

#include <algorithm>

#include "base/text.hpp"
#include "check/cost/worst_view.hpp"
#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "nav/miss.hpp"

namespace oz::check {

const Rules kViewCostRules{
    {"view-cost", kWarning, "A view needs too many draw calls",
     "The game draws all that is in the picture, even behind walls and fog, and its budget is 500 "
     "calls. A plain brush is one, any other is one a face, and a mesh is one a part. Drop flags "
     "and face keys, or bake scenery into a model."},
};

namespace {

// "Forest (300), Walls (120)"
std::string dearestInView(const WorldCost& cost, const Camera& camera) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::size_t> calls = viewCost(cost, camera).byGroup;
  std::vector<std::string> names;
  while (names.size() < kMostNamed) {
    const auto most = std::ranges::max_element(calls);
    if (*most == 0) break;
    const GroupCost& group = cost.groups[static_cast<std::size_t>(most - calls.begin())];
    names.push_back(fmt::format("{} ({})", excerpt(group.name), std::exchange(*most, 0)));
  }
  return join(names, ", ");
}

}  // namespace

void checkViewCost(const nav::Reach& reach, const std::atomic<bool>& cancelled,
                   std::vector<Finding>& findings) {
  const World& world = reach.map.course().solids().world();
  const WorldCost cost = measureCost(world);
  if (cost.total.calls <= kBudget.calls) return;
  const WorstView worst = worstView(cost, playerEyes(reach, cost), cancelled);
  if (worst.calls <= kBudget.calls) return;
  Finding& finding = LineFindings{world, ItemId::None, findings}.warn(
      "view-cost",
      fmt::format("A view needs {} draw calls, and the budget is {}: from {}, at yaw {}. Most are "
                  "for {}",
                  worst.calls, kBudget.calls, nav::pointText(worst.camera.eye),
                  formatNumber(worst.camera.yaw), dearestInView(cost, worst.camera)));
  finding.label = fmt::format("{} calls", worst.calls);
  finding.at = worst.camera.eye;
  finding.cause = "budget";
}

}  // namespace oz::check
