// The kits that stand things on the ground: pine and scatter.

#include <algorithm>
#include <cmath>

#include "edit/kits/builder.hpp"
#include "edit/scenery/plant.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::edit {
namespace {

constexpr std::size_t kTriesEach = 30;

// Only the trunk collides: a cone would be a block in the air.
void addTrunk(KitBuilder& builder, DVec3 foot, double height, Range radii, int slices,
              const KitLook& bark) {
  if (builder.cylindersKeepColour()) return builder.addCone(foot, height, radii, slices, 0, bark);
  const double half = (radii.low + radii.high) / 2;
  builder.addBox({foot - DVec3{half, half, 0}, foot + DVec3{half, half, height}}, bark);
}

// Tiers of boughs with ragged, see-through edges.
void addBoughPine(KitBuilder& builder, DVec3 foot, double height) {
  // Shares of the height.
  constexpr double kBareTrunk = 0.13;
  constexpr double kTierSpread = 0.72;
  constexpr double kWidest = 0.26;
  constexpr double kNarrowing = 0.83;
  constexpr double kLongerBelow = 0.3;
  constexpr double kTwist = 25;
  const int tiers = static_cast<int>(builder.number("tiers"));
  if (builder.isOn("trunk")) {
    const double radius = std::clamp(height * 0.04, 0.3, 0.6);
    addTrunk(builder, foot, roundedTo(height / 2, 1), {radius / 2, radius}, 6,
             {builder.text("bark"), 4});
  }
  const auto baseOf = [&](int tier) { return height * (kBareTrunk + kTierSpread * tier / tiers); };
  const double topmost = height - baseOf(tiers - 1);
  for (int tier = 0; tier < tiers; ++tier) {
    const double below = tiers == 1 ? 0 : 1 - static_cast<double>(tier) / (tiers - 1);
    const double radius = height * kWidest * (1 - kNarrowing * tier / tiers);
    builder.addFoliage(foot + DVec3{0, 0, roundedTo(baseOf(tier), 1)},
                       roundedTo(topmost * (1 + kLongerBelow * below), 1),
                       {0, roundedTo(radius, 1)}, kTwist * tier, builder.text("boughs"), 2);
  }
}

// Three plain cones.
void addConePine(KitBuilder& builder, DVec3 foot, double size) {
  constexpr int kTiers = 3;
  constexpr int kSlices = 7;
  const double trunk = 0.4 * size;
  const KitLook bark{builder.text("bark"), 2};
  if (builder.cylindersKeepColour()) {
    builder.addCone(foot, 4.5 * size, {trunk * 0.7, trunk * 1.2}, kSlices, 0, bark);
  } else {
    builder.addBox({foot - DVec3{trunk, trunk, 0}, foot + DVec3{trunk, trunk, 4.5 * size}}, bark);
  }
  for (int tier = 0; tier < kTiers; ++tier) {
    const double radius = (3 - 0.7 * tier) * size * builder.random(0.9, 1.1);
    builder.addCone(foot + DVec3{0, 0, (3 + 2.4 * tier) * size}, (4.8 - 0.3 * tier) * size,
                    {0, radius}, kSlices, builder.random(0, 50),
                    {builder.text("needles"), 3, flag::kNoBspCuts});
  }
}

void addRock(KitBuilder& builder, DVec3 foot, double size) {
  const KitLook rock{builder.text("rock")};
  const double height = std::max(builder.plainLedge(), builder.random(1.3, 2.6) * size);
  const double turn = builder.random(5, 85);
  const auto addStone = [&](DVec3 at, double radius, double tall, double by, const KitLook& look) {
    if (builder.cylindersKeepColour()) {
      builder.addCone(at, tall, {radius * builder.random(0.4, 0.7), radius}, 5, by, look);
    } else {
      const DVec3 half{radius * 0.75, radius * 0.6, 0};
      builder.addBox({at - half, at + half + DVec3{0, 0, tall}}, look, by);
    }
  };
  addStone(foot, 1.4 * size, height, turn, rock);
  addStone(foot + turned(DVec3{1.2 * size, 0, 0}, builder.random(0, 360)), 0.9 * size,
           height * 0.45, turn + 30, {rock.texture, 4, flag::kNoBspCuts});
}

void addScattered(KitBuilder& builder, DVec3 foot, double size) {
  constexpr double kUsualPine = 12;
  if (builder.text("of") == "rocks") return addRock(builder, foot, size);
  if (builder.text("style") == "cones") return addConePine(builder, foot, size);
  addBoughPine(builder, foot, kUsualPine * size);
}

void addSolid(KitBuilder& builder, const Plant& plant) {
  if (const auto line = solidLineOf(plant, builder.around())) builder.add(*line);
}

bool scattersModels(const KitBuilder& builder) {
  if (builder.text("of") == "pines") return builder.text("style") == "model";
  return builder.text("of") != "rocks" || builder.text("stones") == "model";
}

Result<void> scatterModels(KitBuilder& builder, std::size_t count, bool overNothing) {
  const Extents area = builder.area();
  std::vector<Plant> plants;
  std::vector<Item> drawn;
  for (std::size_t tries = 0; tries < count * kTriesEach && plants.size() < count; ++tries) {
    Plant plant{
        .species = speciesOf(builder.text("of"), builder.random(0, 1)),
        .variant = static_cast<int>(tries % kVariants),
        .foot = {builder.random(area.min.x, area.max.x), builder.random(area.min.y, area.max.y), 0},
        .turn = builder.random(0, 359),
        .size = builder.number("size") * builder.random(0.75, 1.25)};
    if (std::ranges::any_of(plants, [&](const Plant& other) { return crowds(plant, other); }))
      continue;
    const std::optional<double> floor = footingAt(builder.around(), area, plant.foot,
                                                  radiusOf(plant.species, plant.size), overNothing);
    if (!floor) continue;
    plant.foot.z = roundedTo(*floor, 3);
    plants.push_back(plant);
    drawn.push_back(itemFromText(meshLineOf(plant)));
  }
  if (plants.empty()) return Error{"There is no free, level ground there"};
  const Surroundings& around = builder.around();
  Result<MergedModel> model =
      mergeIntoModel(drawn, around.assets(), around.profile(), around.isMirrored());
  if (!model) return model.error();
  builder.addModel(*std::move(model));
  for (const Plant& plant : plants) addSolid(builder, plant);
  return {};
}

}  // namespace

Result<void> buildPine(KitBuilder& builder) {
  if (builder.text("style") == "boughs") {
    addBoughPine(builder, builder.from(), builder.number("height"));
    return {};
  }
  const Plant pine{.variant = static_cast<int>(builder.number("seed")) % kVariants,
                   .foot = builder.from(),
                   .size = builder.number("height") / kPineHeight};
  builder.add(meshLineOf(pine));
  if (builder.isOn("trunk")) addSolid(builder, pine);
  return {};
}

Result<void> buildScatter(KitBuilder& builder) {
  const Extents area = builder.area();
  const bool pines = builder.text("of") == "pines";
  const auto count = static_cast<std::size_t>(builder.number("count"));
  const bool overNothing =
      builder.around().solidsIn({area.min - 1.0, area.max + DVec3{1, 1, 0}}).empty();
  if (scattersModels(builder)) return scatterModels(builder, count, overNothing);
  std::vector<std::pair<DVec2, double>> taken;
  for (std::size_t tries = 0; tries < count * kTriesEach && taken.size() < count; ++tries) {
    const DVec2 point{builder.random(area.min.x, area.max.x),
                      builder.random(area.min.y, area.max.y)};
    const double size = builder.number("size") * builder.random(0.75, 1.25);
    const double radius = (pines ? 0.9 : 1.9) * size;
    const bool crowded = std::any_of(taken.begin(), taken.end(), [&](const auto& other) {
      const DVec2 apart = glm::abs(point - other.first);
      return std::max(apart.x, apart.y) < radius + other.second + kPassage;
    });
    const auto floor =
        crowded ? std::nullopt : footingAt(builder.around(), area, point, radius, overNothing);
    if (!floor) continue;
    taken.emplace_back(point, radius);
    addScattered(builder, {point, *floor}, size);
  }
  if (taken.empty()) return Error{"There is no free, level ground there"};
  return {};
}

}  // namespace oz::edit
