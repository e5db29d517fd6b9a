#include "edit/sound/terrain_sounds.hpp"

#include <algorithm>
#include <cmath>

#include "edit/sound/loops.hpp"

namespace oz::terrain {
namespace {

// A box round a longer stretch of a winding river would hold much dry land.
constexpr std::size_t kSoundingStretch = 48;
// The game has room for 512 running scripts, so longer rivers get longer stretches.
constexpr std::size_t kMostStretches = 40;

std::optional<double> hiddenInGround(const Placed& placed, DVec2 place, double highest) {
  constexpr float kUnderThePicture = 1.2F;
  const Ground& ground = placed.land->ground;
  const Cell cell = cellAt(placed.local(place));
  const Window around{cell - 1, cell + 2};
  bool isSolid = true;
  forEachIn(around, [&](Cell at) {
    isSolid = isSolid && ground.footing.holds(at) && ground.footing[at] != Footing::Hole;
  });
  if (!isSolid) return std::nullopt;
  const float lowest = spanOf(ground.heights, {around.begin, around.end + 1}).low;
  // In steps, so that few strokes move it.
  const double z = std::floor(std::min(static_cast<double>(lowest - kUnderThePicture),
                                       highest - placed.site.origin.z) *
                              4) /
                   4;
  return placed.site.origin.z + z;
}

// Round the wet part of some steps of a river.
std::optional<Extents> waterOf(const Placed& placed, std::span<const CourseStep> steps) {
  const Ground& ground = placed.land->ground;
  std::optional<Extents> all;
  for (const CourseStep& step : steps) {
    const Cell cell = cellAt(step.at);
    if (!ground.water.holds(cell) || !ground.isWet(cell)) continue;
    const DVec3 middle{DVec2{step.at}, ground.water[cell]};
    const DVec3 half{step.width / 2, step.width / 2, 1};
    const Extents own{placed.site.origin + glm::floor(middle - half),
                      placed.site.origin + glm::ceil(middle + half)};
    all = merged(all.value_or(own), own);
  }
  return all;
}

}  // namespace

std::vector<std::string> soundLines(const World& world, const Placed& placed) {
  const Source& source = placed.land->source;
  if (!source.sounds) return {};
  const int seed = static_cast<int>(source.seed);
  std::vector<edit::SoundSource> sounds;
  for (const Fall& fall : placed.land->ground.falls) {
    DVec2 half{1};
    half[1 - fall.axis] = std::ceil(static_cast<double>(fall.width) / 2);
    const DVec2 lip{fall.lip};
    const Extents box{placed.site.origin + DVec3{lip - half, std::floor(fall.levels.low)},
                      placed.site.origin + DVec3{lip + half, std::ceil(fall.levels.high)}};
    sounds.push_back(edit::fallSound(box, seed));
  }
  std::vector<Course> rivers;
  std::size_t length = 0;
  for (const Curve& curve : source.curves) {
    if (curve.kind == CurveKind::River) length += rivers.emplace_back(courseOf(curve)).size();
  }
  const std::size_t longest = std::max(kSoundingStretch, length / kMostStretches);
  for (const Course& river : rivers) {
    const std::size_t count = river.size() / longest + 1;
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t begin = river.size() * index / count;
      const auto steps =
          std::span{river}.subspan(begin, river.size() * (index + 1) / count - begin);
      if (const std::optional<Extents> water = waterOf(placed, steps))
        sounds.push_back(edit::riverSound(*water, seed));
    }
  }
  const edit::CubeHider hider = [&](DVec2 place, double highest) {
    return hiddenInGround(placed, place, highest);
  };
  std::vector<std::string> lines;
  for (const edit::SoundSource& sound : sounds)
    std::ranges::move(edit::loopLines(world, sound, hider), std::back_inserter(lines));
  return lines;
}

}  // namespace oz::terrain
