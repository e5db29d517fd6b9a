#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "check/cost/worst_view.hpp"
#include "commands.hpp"
#include "format/numbers.hpp"

namespace oz::tool {
namespace {

using CostJson = nlohmann::ordered_json;

CostJson figuresOf(const check::Cost& cost) {
  return {{"draw_calls", cost.calls},
          {"lights", cost.lights},
          {"particles", roundedTo(cost.particles, 1)}};
}

CostJson groupsOf(const World& world, const check::WorldCost& cost, const Camera& worst) {
  const check::ViewCost view = check::viewCost(cost, worst);
  CostJson rows = CostJson::array();
  for (std::size_t place = 0; place < cost.groups.size(); ++place) {
    const check::GroupCost& group = cost.groups[place];
    const ItemId first = group.heading == ItemId::None ? group.items.front() : group.heading;
    CostJson row{{"name", group.name}, {"kind", group.kind}, {"line", world.lineNumber(first)}};
    row.update(figuresOf(group.cost));
    row["in_worst_view"] = view.byGroup[place];
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

Result<void> printCost(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  const check::WorldCost cost = check::measureCost(*world);
  const std::vector<Vec3> eyes = check::playerEyes(*nav::computeReach(Solids{*world}), cost);
  const check::WorstView worst = check::worstView(cost, eyes, std::atomic<bool>{false});
  const Vec3 eye = worst.camera.eye;

  const check::PerfFigures estimate = check::measurePerf(world->document());
  CostJson all = figuresOf(cost.total);
  all["worst_view"] = {{"calls", worst.calls},
                       {"at", {decimal(eye.x), decimal(eye.y), decimal(eye.z)}},
                       {"yaw", worst.camera.yaw},
                       {"pitch", worst.camera.pitch}};
  all["budget"] = figuresOf(check::kBudget);
  all["over_budget"] = check::exceededBudgets(cost.total, estimate);
  all["validator_draw_calls"] = estimate.drawCalls;
  all["unread_models"] = cost.unreadModels;
  all["groups"] = groupsOf(*world, cost, worst.camera);
  if (cost.unreadModels > 0) {
    fmt::print(stderr, "oztool: {}: {} counted as one call each, for want of a readable model\n",
               printable(argument.world), counted(cost.unreadModels, "mesh is", "meshes are"));
  }
  fmt::print("{}\n", all.dump(2, ' ', false, CostJson::error_handler_t::replace));
  return {};
}

}  // namespace oz::tool
