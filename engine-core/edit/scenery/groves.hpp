#pragma once

#include <functional>
#include <span>
#include <string>

#include "edit/change.hpp"

// The scenery brush. What it plants lies in groves: baked groups, one for each square of the map.
namespace oz::edit {

struct Plant;

struct SceneryBrush {
  std::string growth = "pines";  // one of kGrowths
  double radius = 12;
  double density = 0.5;  // from 0 to 1
  double size = 1;
  double steepest = 30;  // degrees
};

// `of=`, `density=`, `size=` and `slope=`.
Result<void> setBrushValues(SceneryBrush& brush, std::string_view assignments);

// Each dab is a point on the ground. The same dab adds nothing a second time.
Result<void> paintScenery(Change& draft, const World& world, std::span<const DVec3> dabs,
                          const SceneryBrush& brush);
Result<void> eraseScenery(Change& draft, const World& world, std::span<const DVec3> dabs,
                          double radius);

// Those of the groves, and those that stand alone.
std::vector<Plant> plantsOf(const World& world);

bool isGrove(const Group& group);
// Moves each plant up or down by what `lift` says for its foot.
Result<void> reseatGroves(Change& draft, const World& world,
                          const std::function<double(DVec3)>& lift);

}  // namespace oz::edit
